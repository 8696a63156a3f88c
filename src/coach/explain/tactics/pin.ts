import { attacks, isDefended, type XRay, xRaysOf } from '../../../chess/attacks.js';
import type { Board } from '../../../chess/board.js';
import { pawnValue } from '../../../chess/material.js';
import { origin, target } from '../../../chess/move.js';
import { type ColourBit, KING, PAWN, ROOK } from '../../../chess/piece.js';
import { captureOf, movedPiece } from '../../../chess/ply.js';
import { type Claim, claim } from '../claim.js';
import { takesPrize, type WinningMove, winsPieceOn } from './combination.js';

/** By that side: the front piece cannot move without losing something dearer behind it. */
export function pinsBy(board: Board, side: ColourBit): XRay[] {
  return xRaysOf(board, side).filter(
    ({ slider, front, behind }) =>
      pawnValue(behind.role) > pawnValue(front.role) &&
      (pawnValue(behind.role) > pawnValue(slider.role) || !isDefended(board, behind.square)) &&
      (behind.role === KING ||
        !attacks(board, front.square, slider.square) ||
        isDefended(board, slider.square)),
  );
}

/** The pinned piece is attacked, and it or the piece behind it falls. */
function winsPinnedPiece(move: WinningMove, { slider, front, behind }: XRay): boolean {
  const { ply, rest } = move;
  const to = target(ply.move);
  const isAttacked = to === slider.square || attacks(ply.after, to, front.square);
  const capture = captureOf(behind.square, rest);
  const losesPieceBehind = takesPrize(move, capture) && origin(capture.move) === slider.square;
  return isAttacked && (winsPieceOn(move, front.square) || losesPieceBehind);
}

/** The move lands where the pinned piece would take it. */
function usesPinnedDefender({ ply, rest }: WinningMove, { slider, front, behind }: XRay): boolean {
  const { role, square } = movedPiece(ply);
  if (square === slider.square || !attacks(ply.after, front.square, square)) return false;
  const reply = rest.at(0);
  if (reply && origin(reply.move) === front.square)
    return captureOf(behind.square, rest) === rest.at(1) && rest.length > 1;
  const wouldWin = pawnValue(role) > pawnValue(front.role) || !isDefended(ply.after, square);
  return wouldWin && !(reply && target(reply.move) === square);
}

/** The targets are the pinned piece and the one behind it. A `pinnedDefender` cannot take the piece that has moved. */
export function pin(move: WinningMove): Claim<'pin' | 'pinnedDefender'> | undefined {
  const { ply } = move;
  const pins = pinsBy(ply.after, ply.before.turn);
  const won = pins.find((each) => each.front.role !== PAWN && winsPinnedPiece(move, each));
  const found = won ?? pins.find((each) => each.behind.role >= ROOK && usesPinnedDefender(move, each));
  return (
    found && {
      ...claim(won ? 'pin' : 'pinnedDefender', ply, [found.front, found.behind]),
      actor: found.slider,
    }
  );
}
