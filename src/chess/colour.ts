export const COLOURS = ['white', 'black'] as const;

export type Colour = (typeof COLOURS)[number];

export type ByColour<T> = Record<Colour, T>;

export function opposite(colour: Colour): Colour {
  return colour === 'white' ? 'black' : 'white';
}

/** Who plays the move at this index, counted from 0. */
export function moverAt(plyIndex: number): Colour {
  return plyIndex % 2 === 0 ? 'white' : 'black';
}

export function byColour<T>(make: (colour: Colour) => T): ByColour<T> {
  return { white: make('white'), black: make('black') };
}
