import { type Colour, moverAt } from '../../../chess/colour.js';
import { capturesOn, exchangeValue, materialToWin } from '../../../chess/exchange.js';
import { legalMoves } from '../../../chess/legalMoves.js';
import { endOf, type Line, type Ply, repeatsPosition } from '../../../chess/line.js';
import { materialLead } from '../../../chess/material.js';
import { target } from '../../../chess/move.js';
import { isCapture } from '../../../chess/ply.js';
import type { CoachedPlayer } from '../../player/coachedPlayer.js';
import { mainReplyTo } from '../lessonLine.js';

/** Past a line's least length: for material to come back, and for the position to settle at all. */
const FURTHER_PLIES = { toRegain: 4, most: 24 };

/** No check is given, nothing can be won by taking, and what has just taken cannot be taken back. */
function isSettled(last: Ply): boolean {
  const { after, move } = last;
  const canTakeBack =
    isCapture(last) && capturesOn(after, target(move)).some((each) => exchangeValue(after, each) >= 0);
  return !after.inCheck && !canTakeBack && materialToWin(after) === 0;
}

/**
 * The line, gone on with until it has `leastPlies` and ends in a move of the player's with no exchange under way.
 * Where the moves give out before that, it ends at the last such place, if it has passed one.
 */
export function playedToEnd(player: CoachedPlayer, colour: Colour, start: Line, leastPlies: number): Line {
  const settled: Line[] = [];
  for (let line = start; ; ) {
    const board = endOf(line);
    if (legalMoves(board).length === 0) return line;
    const isOwnTurn = moverAt(line.length) === colour;
    const next = isOwnTurn ? player.repertoire.plyAfter(line) : mainReplyTo(player, colour, line);
    const further = line.length - leastPlies;
    if (!isOwnTurn && isSettled(line[line.length - 1]) && !(next && isCapture(next))) {
      if (further >= (materialLead(board, colour) >= 0 ? 0 : FURTHER_PLIES.toRegain)) return line;
      settled.push(line);
    }
    if (!next || repeatsPosition(line, next) || further >= FURTHER_PLIES.most)
      return settled.at(-1) ?? (isOwnTurn ? line.slice(0, -1) : line);
    line = [...line, next];
  }
}
