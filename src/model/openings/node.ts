import type { Colour } from '../../chess/colour.js';

/** What the paper calls an opening: an ECO code seen from one colour. White's are 0-499, Black's 500-999. */
export type OpeningNode = number;

export const ECO_COUNT = 500;
export const NODE_COUNT = 2 * ECO_COUNT;

export function nodeOf(eco: string, colour: Colour): OpeningNode {
  return (colour === 'white' ? 0 : ECO_COUNT) + (eco.charCodeAt(0) - 65) * 100 + Number(eco.slice(1));
}

export function nodeColour(node: OpeningNode): Colour {
  return node < ECO_COUNT ? 'white' : 'black';
}

export function nodeEco(node: OpeningNode): string {
  return 'ABCDE'[Math.floor((node % ECO_COUNT) / 100)] + String(node % 100).padStart(2, '0');
}

/** `B20:black`. */
export function nodeLabel(node: OpeningNode): string {
  return `${nodeEco(node)}:${nodeColour(node)}`;
}
