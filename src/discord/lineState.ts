import { Failure } from '../base/problem.js';
import { COLOURS, type Colour, moverAt } from '../chess/colour.js';
import { lineOf } from '../chess/line.js';
import { parseLineCode } from '../chess/lineCode.js';
import type { LineToLearn } from '../coach/repertoire/lineToLearn.js';
import { readTypedLine } from '../games/pgn/typedLine.js';

/** The line in an option. Without a colour, it is for whoever makes its last move. */
export function typedLine(typed: string, colour: Colour | undefined): LineToLearn {
  const { moves, fault } = readTypedLine(typed);
  if (moves.length === 0) throw new Failure({ kind: 'badLine', typed, detail: fault });
  return { colour: colour ?? moverAt(moves.length - 1), line: lineOf(moves), branchPly: 0 };
}

/** The line that a button holds. */
export function lineToLearnIn([side, ply, code = '']: readonly string[]): LineToLearn {
  const colour = COLOURS.find((each) => each === side);
  const branchPly = Number(ply);
  const moves = parseLineCode(code);
  if (!colour || !moves?.length || !(branchPly >= 0 && branchPly <= moves.length))
    throw new Failure({ kind: 'commandGone' });
  return { colour, line: lineOf(moves), branchPly };
}
