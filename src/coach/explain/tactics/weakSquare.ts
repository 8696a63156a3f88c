import { pieceOn } from '../../../chess/attacks.js';
import { target } from '../../../chess/move.js';
import { PAWN, WHITE } from '../../../chess/piece.js';
import { parseSquare } from '../../../chess/square.js';
import { type Claim, claim } from '../claim.js';
import type { WinningMove } from './combination.js';

/** The target is the pawn on f7 or f2, which is taken while the king stands beside it. */
export function attackOnF7({ ply }: Pick<WinningMove, 'ply'>): Claim<'attackOnF7'> | undefined {
  const { before, move, after } = ply;
  const [weak, home] = (after.turn === WHITE ? ['f2', 'e1'] : ['f7', 'e8']).map(parseSquare);
  const pawn = pieceOn(before, weak);
  return target(move) === weak && pawn.role === PAWN && before.kingOf(after.turn) === home
    ? claim('attackOnF7', ply, [pawn])
    : undefined;
}
