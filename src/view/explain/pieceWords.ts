import type { PlacedPiece } from '../../chess/attacks.js';
import { moverAt } from '../../chess/colour.js';
import type { Ply } from '../../chess/line.js';
import { BISHOP, EMPTY, KING, KNIGHT, QUEEN, ROOK, type Role } from '../../chess/piece.js';
import { isPromotion } from '../../chess/ply.js';
import { fileOf, makeSquare } from '../../chess/square.js';
import type { Win } from '../../coach/explain/win.js';
import { countEach } from '../../stats/group.js';
import { listed } from '../words.js';

/** By role. */
export const ROLE_NAMES: readonly string[] = ['', 'pawn', 'knight', 'bishop', 'rook', 'queen', 'king'];
const SMALL_NUMBERS = ['', 'a', 'two', 'three', 'four'];

export function squareName({ square }: PlacedPiece): string {
  return makeSquare(square);
}

export function fileName({ square }: PlacedPiece): string {
  return `${'abcdefgh'[fileOf(square)]}-file`;
}

/** `the knight on f6`, `the queen`, or a square alone. */
export function pieceWords(piece: PlacedPiece): string {
  const { role } = piece;
  if (role === EMPTY) return squareName(piece);
  return role === KING || role === QUEEN
    ? `the ${ROLE_NAMES[role]}`
    : `the ${ROLE_NAMES[role]} on ${squareName(piece)}`;
}

/** For a move whose turn has not come: `d4` or `…d5`. */
export function unnumbered({ san, index }: Ply): string {
  return moverAt(index) === 'white' ? san : `…${san}`;
}

export function rolesWords(roles: readonly Role[]): string {
  return listed(
    Array.from(countEach(roles), ([role, count]) => {
      if (role === QUEEN && count === 1) return 'the queen';
      return `${SMALL_NUMBERS[count] ?? count} ${ROLE_NAMES[role]}${count > 1 ? 's' : ''}`;
    }),
  );
}

/** `a knight for a pawn`. A promotion is counted as a queen won for a pawn, which would be false if it were said. */
export function tradeWords({ won, given, proof }: Pick<Win<string>, 'won' | 'given' | 'proof'>): string {
  if (proof.some(isPromotion)) return 'material, with a promotion';
  const isExchange = `${won}` === `${ROOK}` && [`${KNIGHT}`, `${BISHOP}`].includes(`${given}`);
  if (isExchange) return 'the exchange';
  return given.length > 0 ? `${rolesWords(won)} for ${rolesWords(given)}` : rolesWords(won);
}
