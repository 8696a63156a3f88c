import { numberedMove } from '../../chess/notation.js';
import { makePositionCode } from '../../chess/positionCode.js';
import type { ExplainedMistake } from '../../coach/explain/judged.js';
import type { Attempt, Tried } from '../../coach/training/attempt.js';
import { mistakeMarks } from '../explain/claimMarks.js';
import { itText, mistakeWords, whyOf } from '../explain/why.js';
import { answerSpan, moveSpan } from '../lineWords.js';
import { boardPicture } from '../pictures/board.js';
import { MARKS_LEGEND } from '../pictures/marks.js';
import { type Button, type Embed, type Reply, type RichText, rich } from '../reply.js';
import { colourName } from '../words.js';
import { moveMenus } from './moveMenus.js';

/** The first word of a button of `/drill` that holds a mistake. Old messages keep their buttons, so these never change. */
export const ATTEMPT_ACTIONS = { try: 't', type: 'T', playOut: 'o' } as const;

export function mistakeButton(
  label: string,
  action: keyof typeof ATTEMPT_ACTIONS,
  { engineLines: { previous }, played, better }: ExplainedMistake,
  ...words: string[]
): Button {
  const state = [ATTEMPT_ACTIONS[action], makePositionCode({ previous, played, better }), ...words];
  // The first press leaves the explanation where it is.
  return { label, command: 'drill', state, isInPlace: words.length > 0 };
}

export function playOutButtons(mistake: ExplainedMistake): Button[] {
  return mistake.engineLines.played.length > 1 ? [mistakeButton('Play it out', 'playOut', mistake)] : [];
}

/** `unseen` is another example of the same mistake, whose answer the screen has not shown. */
export function attemptButtons(shown: ExplainedMistake, unseen: ExplainedMistake = shown): Button[] {
  return [mistakeButton('Try it', 'try', unseen), ...playOutButtons(shown)];
}

function markText({ given, answer, isPassed, merits, objection }: Tried): RichText {
  if (given === answer) return rich`Right: ${answerSpan(given)}.`;
  if (isPassed) return rich`${moveSpan(given)} is good too.${itText(merits)}`;
  return objection
    ? rich`Not ${moveSpan(given)}, which ${mistakeWords(objection)}.`
    : rich`Stockfish has not been able to judge ${moveSpan(given)}.`;
}

function questionEmbed(
  { mistake, tried }: Attempt,
  { stage, previous, answer }: NonNullable<Attempt['question']>,
): Embed {
  const { before } = answer;
  const played = moveSpan(mistake.played);
  const mover = colourName(mistake.played.before.colourToMove);
  const isPunishing = stage === 'punish';
  return {
    title: `${colourName(before.colourToMove)} to move: ${isPunishing ? 'punish the mistake' : 'find the better move'}`,
    paragraphs: [
      ...(tried ? [rich`${markText(tried)} ${whyOf(mistake).reason}`] : []),
      isPunishing
        ? rich`${mover} has just played ${played}. What is wrong with it?`
        : rich`${tried ? 'Now take it back. ' : ''}What should ${mover} play instead of ${played}?`,
    ],
    picture: boardPicture('attempt', previous ? [previous] : [], before.colourToMove, [], before),
  };
}

function endEmbed({ mistake, tried }: Attempt): Embed {
  const { played, better, engineLines } = mistake;
  const { reason, advice } = whyOf(mistake);
  const line = engineLines.previous ? [engineLines.previous] : [];
  return {
    title: tried?.isPassed ? `Found: ${numberedMove(tried.given)}` : `The move is ${numberedMove(better)}`,
    paragraphs: [...(tried && tried.given !== better ? [markText(tried)] : []), reason, advice],
    picture: boardPicture('attempt', line, played.before.colourToMove, mistakeMarks(mistake), played.before),
    footer: MARKS_LEGEND,
  };
}

export function attemptReply(attempt: Attempt): Reply {
  const { mistake, question } = attempt;
  if (!question)
    return {
      isPrivate: true,
      embeds: [endEmbed(attempt)],
      buttons: playOutButtons(mistake).map((button) => ({ ...button, isInPlace: true })),
    };
  return {
    isPrivate: true,
    embeds: [questionEmbed(attempt, question)],
    menus: moveMenus(question.answer.before, mistakeButton('', 'try', mistake, question.stage)),
    buttons: [mistakeButton('Type a move', 'type', mistake, question.stage)],
  };
}
