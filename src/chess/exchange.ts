import { sum } from '../stats/describe.js';
import { rankBy } from '../stats/group.js';
import type { Board } from './board.js';
import type { Colour } from './colour.js';
import { legalMoves } from './legalMoves.js';
import { capturedRole, movedRole, pawnValue } from './material.js';
import { type Move, target } from './move.js';
import { EMPTY, roleOf, sideOf } from './piece.js';

/** In pawns: how far that colour is ahead. */
export function materialLead(board: Board, colour: Colour): number {
  const ofMover = sum(
    Array.from(board.squares, (piece) =>
      piece === EMPTY ? 0 : pawnValue(roleOf(piece)) * (sideOf(piece) === board.turn ? 1 : -1),
    ),
  );
  return colour === board.colourToMove ? ofMover : 0 - ofMover;
}

function takenBy(board: Board, move: Move): number {
  return pawnValue(capturedRole(board, move) ?? EMPTY);
}

/** Static exchange evaluation: what the move wins, if both sides go on taking on its square while that pays. */
function exchangeValue(board: Board, move: Move): number {
  const after = board.after(move);
  const recaptures = legalMoves(after).filter((each) => target(each) === target(move));
  const cheapest = rankBy(recaptures, (each) => -pawnValue(movedRole(after, each))).at(0);
  return takenBy(board, move) - (cheapest === undefined ? 0 : Math.max(0, exchangeValue(after, cheapest)));
}

/** In pawns: the most that the side to move wins by an exchange on one square. */
export function materialToWin(board: Board): number {
  const captures = legalMoves(board).filter((move) => takenBy(board, move) > 0);
  return Math.max(0, ...captures.map((move) => exchangeValue(board, move)));
}

/** It puts a man where that is taken at a loss, as in a gambit. */
export function isSacrifice(board: Board, move: Move): boolean {
  return exchangeValue(board, move) < 0;
}
