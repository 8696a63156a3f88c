import type { Game } from './game.js';

/** Turns text into games, however the text is cut into pieces. */
export interface GameParser {
  push(text: string): Game[];
  /** Call only after a clean end: what a cut leaves behind is not a game. */
  end(): Game[];
}

/** A hundred times the longest annotated game. It bounds memory on input that is not games. */
export const MAX_GAME_CHARACTERS = 4_000_000;

export class OversizedGame extends Error {}
