import {
  attacks,
  isDefended,
  type PlacedPiece,
  pieceOn,
  squaresOf,
  targetsOf,
} from '../../../chess/attacks.js';
import type { Ply } from '../../../chess/line.js';
import { pawnValue } from '../../../chess/material.js';
import { origin, target } from '../../../chess/move.js';
import { KING, PAWN, ROOK } from '../../../chess/piece.js';
import { captureOf, isCastling } from '../../../chess/ply.js';
import { rankBy } from '../../../stats/group.js';
import { type Claim, claim } from '../claim.js';
import { takesPrize, type WinningMove, winsPieceOn } from './combination.js';
import { hitBy } from './fork.js';

/** The attacks that the move uncovers, on the dearest piece first. */
function uncoveredBy(ply: Ply): { actor: PlacedPiece; victim: PlacedPiece }[] {
  const { before, move, after } = ply;
  const found = squaresOf(after, before.turn)
    .filter((from) => from !== target(move) && !isCastling(ply))
    .flatMap((from) =>
      targetsOf(after, from)
        .filter((to) => !attacks(before, from, to))
        .map((to) => ({ actor: pieceOn(after, from), victim: pieceOn(after, to) })),
    );
  return rankBy(found, ({ victim }) => victim.role);
}

/** The actor is the piece that is uncovered, and the target what it attacks. */
export function discovery(move: WinningMove): Claim<'discoveredAttack' | 'discoveredCheck'> | undefined {
  const { ply, rest, isForPawns } = move;
  const moverWins = takesPrize(move, ply) || hitBy(ply).some(({ square }) => winsPieceOn(move, square));
  const found = uncoveredBy(ply).find(({ actor, victim }) => {
    const capture = captureOf(victim.square, rest);
    if (victim.role === KING) return true;
    if (takesPrize(move, capture) && origin(capture.move) === actor.square) return true;
    const isThreat = pawnValue(victim.role) > pawnValue(actor.role) || !isDefended(ply.after, victim.square);
    return (
      isThreat &&
      (moverWins || takesPrize(move, capture)) &&
      (!isForPawns || victim.role >= ROOK) &&
      victim.role !== PAWN
    );
  });
  const kind = found?.victim.role === KING ? 'discoveredCheck' : 'discoveredAttack';
  return found && { ...claim(kind, ply, [found.victim]), actor: found.actor };
}
