import type { Board } from '../../../chess/board.js';
import { exchangeValue } from '../../../chess/exchange.js';
import { legalMoves } from '../../../chess/legalMoves.js';
import { origin } from '../../../chess/move.js';
import { KING, PAWN } from '../../../chess/piece.js';
import type { Square } from '../../../chess/square.js';
import { type Claim, claim } from '../claim.js';
import { threatsMadeBy } from '../threats.js';
import { type WinningMove, winsPieceOn } from './combination.js';
import { pinsBy } from './pin.js';

function hasSafeMove(board: Board, square: Square): boolean {
  return legalMoves(board).some((move) => origin(move) === square && exchangeValue(board, move) >= 0);
}

/** The target is attacked, and is lost wherever it goes. */
export function trappedPiece(move: WinningMove): Claim<'trappedPiece'> | undefined {
  const { ply } = move;
  const isPinned = (square: Square): boolean =>
    pinsBy(ply.after, ply.before.turn).some(
      ({ front, behind }) => front.square === square && behind.role === KING,
    );
  const threat = threatsMadeBy(ply).find(
    ({ kind, targets: [{ role, square }] }) =>
      kind === 'capture' &&
      role !== PAWN &&
      winsPieceOn(move, square) &&
      !hasSafeMove(ply.after, square) &&
      !isPinned(square),
  );
  return threat && { ...claim('trappedPiece', ply, threat.targets), actor: threat.actor };
}
