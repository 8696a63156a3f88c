import type { Game } from '../game.js';

const RESULT = /(1\/2|½|0[.,]5|1|0)(?: ?[\p{Pd}−:] ?(1\/2|½|0[.,]5|1|0))?(?![\d\p{Pd}])/uy;

/** A result in any of its spellings: `1-0`, `0 – 1`, `1:0`, `½-½`, `0.5-0.5`, `1/2`. */
export function resultAt(text: string, start: number): { result: Game['result']; end: number } | undefined {
  RESULT.lastIndex = start;
  const match = RESULT.exec(text);
  const white = match?.[1];
  const black = match?.[2];
  const end = RESULT.lastIndex;
  if (white === '1') return black === '0' ? { result: 'white', end } : undefined;
  if (white === '0') return black === '1' ? { result: 'black', end } : undefined;
  return white !== undefined && white === (black ?? white) ? { result: 'draw', end } : undefined;
}
