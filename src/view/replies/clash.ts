import type { Ply } from '../../chess/line.js';
import type { ChosenSource, Clash } from '../../coach/repertoire/chosenMoves.js';
import type { LineToLearn } from '../../coach/repertoire/lineToLearn.js';
import type { Answer } from '../../coach/repertoire/repertoire.js';
import { joined, moveSpan } from '../lineWords.js';
import { type Button, code, type Reply, type RichText, rich } from '../reply.js';
import { counted } from '../words.js';
import { bookButton } from './bookHistory.js';
import { lineButtons, MAX_BUTTON_PLIES } from './lineButtons.js';

const NAMED_CLASHES = 3;

const HOLDERS: Record<Answer['source'], string> = {
  homework: 'your homework has',
  goal: 'your goal has',
  deliberate: 'you have chosen',
  book: 'your book has',
  lesson: 'your lesson has',
  task: 'your week has',
  gambit: 'you usually play',
  habit: 'you usually play',
  theory: 'the easiest good move for you is',
  engine: 'Stockfish plays',
};

const CONSEQUENCES: Partial<Record<ChosenSource, string>> = {
  homework: 'Drills ask for the homework until it ends.',
  goal: 'Taking the new move sets your goal aside.',
};

/** `your book has 4. d3`. */
export function heldText(source: Answer['source'], plies: readonly Ply[]): RichText {
  return rich`${HOLDERS[source]} ${joined(plies.map(moveSpan), ' or ')}`;
}

/** `Where this has 4. c3, your book has 4. d3.` */
export function clashesText(clashes: readonly Clash[]): RichText {
  const more = clashes.length - NAMED_CLASHES;
  const named = clashes
    .slice(0, NAMED_CLASHES)
    .map(
      ({ added, source, present }) => rich`Where this has ${moveSpan(added)}, ${heldText(source, present)}.`,
    );
  return joined(
    [...named, ...(more > 0 ? [rich`They differ in ${counted(more, 'more position')}.`] : [])],
    ' ',
  );
}

/** It asks whoever has caused the clash. Without buttons, the line is too long for one. */
export function clashReply(clashes: readonly Clash[], buttons: readonly Button[]): Reply {
  const notes = new Set(clashes.flatMap(({ source }) => CONSEQUENCES[source] ?? []));
  const how =
    buttons.length > 0 ? 'Nothing has changed yet.' : rich`To add it, give the ${code('clash')} option too.`;
  const keep = { ...bookButton('Keep mine', 'show', clashes[0].added.before.colourToMove), isInPlace: true };
  return {
    isPrivate: true,
    text: rich`${clashesText(clashes)} ${[...notes, ''].join(' ')}${how}`,
    buttons: buttons.length > 0 ? [...buttons, keep] : [],
  };
}

export function bookClashReply(
  subject: LineToLearn,
  action: 'addLine' | 'addLesson',
  clashes: readonly Clash[],
): Reply {
  const choice = (label: string, detail: string): Button[] =>
    lineButtons(label, action, subject, { detail, isInPlace: true });
  const canKeepBoth = clashes.every(({ source }) => source === 'book');
  const buttons = [...choice('Take the new move', 'r'), ...(canKeepBoth ? choice('Keep both', 'b') : [])];
  return clashReply(clashes, subject.line.length <= MAX_BUTTON_PLIES ? buttons : []);
}
