import { COLOURS } from '../chess/colour.js';
import { lineOf } from '../chess/line.js';
import { parseLineCode } from '../chess/lineCode.js';
import type { GoalLine } from '../coach/training/goal.js';
import { Failure } from '../problem.js';

/** The line that a button holds. */
export function goalLineIn([side, ply, code = '']: readonly string[]): GoalLine {
  const colour = COLOURS.find((each) => each === side);
  const branchPly = Number(ply);
  const moves = parseLineCode(code);
  if (!colour || moves?.[branchPly] === undefined) throw new Failure({ kind: 'commandGone' });
  return { colour, line: lineOf(moves), branchPly };
}
