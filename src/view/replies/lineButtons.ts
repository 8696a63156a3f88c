import { type Line, movesOf, type Ply } from '../../chess/line.js';
import { makeLineCode } from '../../chess/lineCode.js';
import { numberedMove } from '../../chess/notation.js';
import type { Correction } from '../../coach/repertoire/correction.js';
import { type LineToLearn, toLearn } from '../../coach/repertoire/lineToLearn.js';
import type { Button } from '../reply.js';
import { playButtons } from './sparringButtons.js';

/** The first word of a button of `/book` that holds a line. Old messages keep their buttons, so these never change. */
export const LINE_ACTIONS = {
  lesson: 'l',
  addLine: 'a',
  addLesson: 'A',
  drillLesson: 'd',
  deliberate: 'p',
  remove: 'x',
  off: 'o',
} as const;

/** What fits in a button's id beside its owner. */
export const MAX_BUTTON_PLIES = 24;

/** `make` gets the line as two words of a button's state. None if the move to learn lies too deep for a button's id. */
export function buttonsHolding(
  { line, branchPly }: LineToLearn,
  make: (words: string[]) => Button,
): Button[] {
  const moves = makeLineCode(movesOf(line.slice(0, MAX_BUTTON_PLIES)));
  return branchPly < MAX_BUTTON_PLIES ? [make([String(branchPly), moves])] : [];
}

/** `detail` is a lesson's step, or how a clash ends. */
export function lineButtons(
  label: string,
  action: keyof typeof LINE_ACTIONS,
  subject: LineToLearn,
  { detail = '', isInPlace = false }: { readonly detail?: string; readonly isInPlace?: boolean } = {},
): Button[] {
  return buttonsHolding(subject, (words) => ({
    label,
    after: subject.line.slice(0, subject.branchPly).map(({ san, index }) => ({ san, index })),
    command: 'book',
    state: [LINE_ACTIONS[action], subject.colour[0], ...words, detail],
    isInPlace,
  }));
}

/** For any screen that recommends a move. */
export function learningButtons(subject: LineToLearn): Button[] {
  return [...lineButtons('Show me', 'lesson', subject), ...lineButtons('Add to my book', 'addLine', subject)];
}

/** Where the book has a mistake: to take the better move, or to stand by it. */
export function changeButtons({ line, played, better }: Correction): Button[] {
  return [
    ...lineButtons(`Change my book to ${numberedMove(better)}`, 'addLine', toLearn(line, better), {
      detail: 'l',
    }),
    ...lineButtons(`I play ${numberedMove(played)} on purpose`, 'deliberate', toLearn(line, played)),
  ];
}

export function correctionButtons(correction: Correction): Button[] {
  const subject = toLearn(correction.line, correction.better);
  const play = playButtons('Play from here', subject.colour, subject.line);
  if (!correction.isInBook) return [...learningButtons(subject), ...play];
  return [...lineButtons('Show me', 'lesson', subject), ...changeButtons(correction).slice(0, 1), ...play];
}

/** For a screen that recommends several moves. `line` reaches at least the answer's position. */
export function lessonButtons(line: Line, answer: Ply | undefined): Button[] {
  return answer ? lineButtons(`Show me ${numberedMove(answer)}`, 'lesson', toLearn(line, answer)) : [];
}
