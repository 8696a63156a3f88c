import type { Board } from '../../../chess/board.js';
import { exchangeValue } from '../../../chess/exchange.js';
import { legalMoves } from '../../../chess/legalMoves.js';
import { origin, target } from '../../../chess/move.js';
import { KING, PAWN } from '../../../chess/piece.js';
import type { Square } from '../../../chess/square.js';
import { type Claim, claim } from '../claim.js';
import { type Threat, threatsMadeBy } from '../threats.js';
import { type WinningMove, winsPieceOn } from './combination.js';
import { pinsBy } from './pin.js';

function hasSafeMove(board: Board, square: Square): boolean {
  return legalMoves(board).some((move) => origin(move) === square && exchangeValue(board, move) >= 0);
}

/** The target is attacked, and is lost wherever it goes. */
export function trappedPiece(move: WinningMove): Claim<'trappedPiece'> | undefined {
  const { ply, rest } = move;
  const reply = rest.at(0)?.move;
  // If another piece takes the attacker, the target is won in some other way.
  const isRescued = ({ actor, targets }: Threat): boolean =>
    reply !== undefined && target(reply) === actor.square && origin(reply) !== targets[0].square;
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
  return threat && !isRescued(threat)
    ? { ...claim('trappedPiece', ply, threat.targets), actor: threat.actor }
    : undefined;
}
