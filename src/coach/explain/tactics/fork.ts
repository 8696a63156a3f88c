import { attackersOf, isDefended, type PlacedPiece, pieceOn, targetsOf } from '../../../chess/attacks.js';
import { gainOn } from '../../../chess/exchange.js';
import type { Ply } from '../../../chess/line.js';
import { pawnValue } from '../../../chess/material.js';
import { origin, target } from '../../../chess/move.js';
import { PAWN } from '../../../chess/piece.js';
import { captureOf } from '../../../chess/ply.js';
import { rankBy } from '../../../stats/group.js';
import { type Claim, claim } from '../claim.js';
import { takesPrize, type WinningMove, winsPieceOn } from './combination.js';

/** What the moved piece attacks that cannot simply stay, the dearest first. */
export function hitBy({ before, move, after }: Pick<Ply, 'before' | 'move' | 'after'>): PlacedPiece[] {
  const value = pawnValue(pieceOn(after, target(move)).role);
  const isOutnumbered = (square: number): boolean =>
    attackersOf(after, square, before.turn).length > attackersOf(after, square, after.turn).length;
  const pieces = targetsOf(after, target(move))
    .map((square) => pieceOn(after, square))
    .filter(
      ({ role, square }) => pawnValue(role) > value || !isDefended(after, square) || isOutnumbered(square),
    );
  return rankBy(pieces, ({ role }) => role);
}

/** The same, if they are two or more and not all pawns. */
export function forkedBy(ply: Pick<Ply, 'before' | 'move' | 'after'>): PlacedPiece[] {
  const pieces = hitBy(ply);
  return pieces.length >= 2 && pieces[0].role !== PAWN ? pieces : [];
}

/** The targets are the forked pieces. One of them falls, or the loser at once gives up as much to save them. */
export function fork(move: WinningMove): Claim<'fork'> | undefined {
  const { ply, rest, isForPawns } = move;
  const forked = hitBy(ply).filter(({ role }) => role !== PAWN || isForPawns);
  if (forked.length < 2 || forked[0].role === PAWN || rest.length === 0) return undefined;
  const captures = forked
    .map(({ square }) => captureOf(square, rest))
    .filter((each) => takesPrize(move, each));
  const isSafe = gainOn(ply.after, target(ply.move)) === 0;
  const isWon = isSafe
    ? captures.length > 0 || takesPrize(move, rest.at(1))
    : captures.some((capture) => origin(capture.move) === target(ply.move));
  const [dearest, ...others] = forked;
  const second = others.find(({ square }) => winsPieceOn(move, square)) ?? others[0];
  return isWon ? claim('fork', ply, [dearest, second]) : undefined;
}
