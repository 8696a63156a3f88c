import { readFileSync } from 'node:fs';
import { packagePath } from '../base/package.js';
import type { Board, PositionKey } from './board.js';
import { KeyIndex } from './keyIndex.js';

export interface Opening {
  readonly eco: string;
  /** `Family: Variation, Subvariation`. */
  readonly name: string;
}

// Lichess names a game by the last named position within these limits.
export const LAST_NAMED_PLY = 40;
const FEWEST_NAMED_PIECES = 20;

let names: { readonly index: KeyIndex; readonly openings: readonly Opening[] } | undefined;

/** `epd` is the first four fields of a FEN. */
export type NamedPosition = [epd: string, opening: Opening, key: PositionKey];

/** The build writes it, from Lichess's table. */
export const NAMES_PATH: string = packagePath('dist', 'openingNames.json');

export function namedPositions(): NamedPosition[] {
  return JSON.parse(readFileSync(NAMES_PATH, 'utf8'));
}

function loadNames(): NonNullable<typeof names> {
  const index = new KeyIndex();
  const openings: Opening[] = [];
  for (const [, opening, key] of namedPositions()) openings[index.add(key)] = opening;
  return { index, openings };
}

export function openingAt(board: Board): Opening | undefined {
  names ??= loadNames();
  const index = board.pieceCount >= FEWEST_NAMED_PIECES ? names.index.indexOf(board.key()) : -1;
  return index < 0 ? undefined : names.openings[index];
}

export function isEco(text: string): boolean {
  return /^[A-E]\d\d$/.test(text);
}

export function familyOf(name: string): string {
  return name.split(/[:,]/)[0];
}
