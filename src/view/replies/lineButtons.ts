import { type Line, movesOf, type Ply } from '../../chess/line.js';
import { makeLineCode } from '../../chess/lineCode.js';
import { numberedMove } from '../../chess/notation.js';
import type { Mistake } from '../../coach/repertoire/correction.js';
import type { LineToLearn } from '../../coach/training/goal.js';
import type { Button } from '../reply.js';

/** The first word of a button of `/book` that holds a line. Old messages keep their buttons, so these never change. */
export const LINE_ACTIONS = { lesson: 'l', addLine: 'a', addLesson: 'A', drillLesson: 'd' } as const;

/** What fits in a button's id beside its owner. */
export const MAX_BUTTON_PLIES = 24;

/** None if the move to learn lies too deep for a button's id. `detail` is a lesson's step, or how a clash ends. */
export function lineButtons(
  label: string,
  action: keyof typeof LINE_ACTIONS,
  { colour, line, branchPly }: LineToLearn,
  { detail = '', isInPlace = false }: { readonly detail?: string; readonly isInPlace?: boolean } = {},
): Button[] {
  const state = [
    LINE_ACTIONS[action],
    colour[0],
    String(branchPly),
    makeLineCode(movesOf(line.slice(0, MAX_BUTTON_PLIES))),
    detail,
  ];
  return branchPly < MAX_BUTTON_PLIES ? [{ label, command: 'book', state, isInPlace }] : [];
}

/** For any screen that recommends a move. */
export function learningButtons(subject: LineToLearn): Button[] {
  return [...lineButtons('Show me', 'lesson', subject), ...lineButtons('Add to my book', 'addLine', subject)];
}

export function subjectOf({ line, better }: Mistake): LineToLearn {
  return { colour: better.before.colourToMove, line: [...line, better], branchPly: line.length };
}

/** For a screen that recommends several moves. `line` reaches at least the answer's position. */
export function lessonButtons(line: Line, answer: Ply | undefined): Button[] {
  if (!answer) return [];
  const subject = {
    colour: answer.before.colourToMove,
    line: [...line.slice(0, answer.index), answer],
    branchPly: answer.index,
  };
  return lineButtons(`Show me ${numberedMove(answer)}`, 'lesson', subject);
}
