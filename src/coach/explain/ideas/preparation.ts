import { afterPass, attackersOf, attacks, bearersOn, pieceOn } from '../../../chess/attacks.js';
import type { Board } from '../../../chess/board.js';
import { exchangeValue } from '../../../chess/exchange.js';
import { legalMoves } from '../../../chess/legalMoves.js';
import { makePly, type Ply } from '../../../chess/line.js';
import { movedRole } from '../../../chess/material.js';
import { origin, target } from '../../../chess/move.js';
import { EMPTY, KNIGHT, PAWN, pawnStep, QUEEN, ROOK, roleOf } from '../../../chess/piece.js';
import { CENTRE, filesFromCentre, rankFor, squareFor } from '../../../chess/placement.js';
import { isCapture, isPawnMove } from '../../../chess/ply.js';
import { castlingMove } from '../../../chess/rules.js';
import { fileOf } from '../../../chess/square.js';
import { type Claim, claim, followUps, lineUpTo, type MoveInLine } from '../claim.js';
import { pinsBy } from '../tactics/pin.js';
import { isPawnPush, pawnPush } from './centre.js';

/** About another move, `other`, whose square is the target. */
interface OfMove<Kind extends string> extends Claim<Kind> {
  readonly other: Ply;
}

function about<const Kind extends string>(
  kind: Kind,
  ply: Ply,
  other: Ply,
  proof?: readonly Ply[],
): OfMove<Kind> {
  return { ...claim(kind, ply, [{ role: EMPTY, square: target(other.move) }], proof), other };
}

/** The line goes on with a pawn's push that this move supports, or clears the way for. */
export function preparesBreak(move: MoveInLine): OfMove<'preparesBreak'> | undefined {
  const { ply } = move;
  const { before, after } = ply;
  const push = followUps(move, 3).find((later) => {
    const [from, to] = [origin(later.move), target(later.move)];
    if (!pawnPush({ ply: later }) || from === target(ply.move) || filesFromCentre(to) > 1) return false;
    // A piece behind the pawn supports it as soon as it has moved.
    const supporters = (board: Board): number =>
      bearersOn(board, to, before.turn).length +
      attackersOf(board, from, before.turn).filter(
        (each) =>
          board.isClear(from, to) &&
          fileOf(each) === fileOf(from) &&
          [ROOK, QUEEN].includes(roleOf(board.squares[each])),
      ).length;
    const isSupported = supporters(after) > supporters(before);
    return isSupported || origin(ply.move) === from + pawnStep(before.turn);
  });
  return push && about('preparesBreak', ply, push, lineUpTo(move, push));
}

/** The opponent's moves onto squares that the moved piece now covers, which were safe before and now lose material. */
function movesStoppedBy(ply: Ply): Ply[] {
  const passed = afterPass(ply.before);
  if (!passed || ply.after.inCheck) return [];
  const now = legalMoves(ply.after);
  return legalMoves(passed)
    .filter(
      (move) =>
        passed.squares[target(move)] === EMPTY &&
        attacks(ply.after, target(ply.move), target(move)) &&
        now.includes(move) &&
        exchangeValue(passed, move) >= 0 &&
        exchangeValue(ply.after, move) < 0,
    )
    .map((move) => makePly(passed, ply.index + 1, move));
}

function makesPin({ before, move, after }: Ply): boolean {
  return pinsBy(after, before.turn).some(
    ({ slider, front }) => slider.square === target(move) && front.role === KNIGHT,
  );
}

/** A break or a pin that the opponent had, or a knight's jump into the mover's half, would now cost material. */
export function prevents({ ply }: MoveInLine): OfMove<'stopsBreak' | 'stopsPin' | 'stopsJump'> | undefined {
  if (isCapture(ply)) return undefined;
  const stopped = movesStoppedBy(ply);
  const push = stopped.find(
    (other) =>
      isPawnPush(other) &&
      CENTRE.includes(target(other.move)) &&
      rankFor(other.before.turn, target(other.move)) === 4,
  );
  if (push) return about('stopsBreak', ply, push);
  if (!isPawnMove(ply)) return undefined;
  const pin = stopped.find(makesPin);
  if (pin) return about('stopsPin', ply, pin);
  const jump = stopped.find(
    ({ before, move }) => movedRole(before, move) === KNIGHT && rankFor(before.turn, target(move)) >= 5,
  );
  return jump && about('stopsJump', ply, jump);
}

/** The target is the square that the enemy king would have to cross to castle short. */
export function stopsCastling({ ply }: MoveInLine): Claim<'stopsCastling'> | undefined {
  const { before, move, after } = ply;
  const crossed = squareFor(after.turn, 'f1');
  const passed = afterPass(before);
  const isStopped =
    !after.inCheck &&
    passed !== undefined &&
    castlingMove(passed, 'kingside') !== undefined &&
    attacks(after, target(move), crossed) &&
    exchangeValue(before, move) >= 0;
  return isStopped ? claim('stopsCastling', ply, [pieceOn(after, crossed)]) : undefined;
}

/** A rook's pawn covers the target, the square to which the enemy's knight's pawn could advance two steps. */
export function restrains({ ply }: MoveInLine): OfMove<'restrains'> | undefined {
  const { move, after } = ply;
  if (!isPawnPush(ply) || filesFromCentre(target(move)) < 3) return undefined;
  const push = legalMoves(after).find(
    (other) =>
      movedRole(after, other) === PAWN &&
      after.squares[target(other)] === EMPTY &&
      rankFor(after.turn, target(other)) >= 4 &&
      attacks(after, target(move), target(other)),
  );
  return push === undefined ? undefined : about('restrains', ply, makePly(after, ply.index + 1, push));
}
