import { type Line, openingNameOf, type Ply } from '../../chess/line.js';
import { numberedMove } from '../../chess/notation.js';
import type { CardSource, Drill } from '../../coach/training/deck.js';
import type { DrillStep, MarkedMove, Marking } from '../../coach/training/question.js';
import { strongWords, verdictWords } from '../judgementWords.js';
import { answerSpan, briefName, moveSpan, movesSpan } from '../lineWords.js';
import { analysisUrl } from '../links.js';
import { boardPicture } from '../pictures/board.js';
import { type Button, code, link, type Reply, type RichText, rich, strong } from '../reply.js';
import { colourName, counted, duration, STRONG_PLAYERS } from '../words.js';

const PROMPTS: Record<CardSource, string> = {
  goal: 'From your goal. Which move are you learning here?',
  leak: 'From a line that goes badly for you. What should you play here?',
  gap: 'You have no settled answer here. Which move will be yours?',
};

export function drillButton(label: string, ...state: string[]): Button {
  return { label, command: 'drill', state, isInPlace: true };
}

/** `answers` ties the buttons to this asking, so that a second press cannot count again. */
function questionReply(
  { id, answers, source, line, answer }: Drill,
  options: readonly Ply[],
  due: number,
): Reply {
  const colour = answer.before.colourToMove;
  const opening = line.length > 0 ? `: ${briefName(openingNameOf(line))}` : '';
  return {
    cards: [
      {
        title: `${colourName(colour)} to move${opening}`,
        paragraphs: [...(line.length > 0 ? [[movesSpan(line)]] : []), [PROMPTS[source]]],
        picture: boardPicture('drill', line, colour, line.at(-1)),
        footer: `${due > 0 ? `${due} due` : 'Extra practice'}. Press a move, or type one with /drill move.`,
      },
    ],
    buttons: options.map(({ move, san }) =>
      drillButton(san, 'answer', String(id), String(answers), String(move)),
    ),
  };
}

function factsOf({ judgement, strong: choice }: MarkedMove): string {
  if (!choice) return `${verdictWords(judgement)}.`;
  return `${verdictWords(judgement)}${judgement.verdict === 'sound' ? ', and' : ';'} ${strongWords(choice)}.`;
}

function reasonParagraphs({ isRight, isUsual, given, answer }: Marking): RichText[] {
  const reason = rich`${answerSpan(answer.ply)} ${factsOf(answer)}`;
  return isRight
    ? [reason]
    : [reason, rich`${isUsual ? 'Your usual' : 'Your'} ${moveSpan(given.ply)} ${factsOf(given)}`];
}

function markTitle({ isRight, isPassed, given, answer }: Marking): string {
  const right = numberedMove(answer.ply);
  if (isRight) return `Right: ${right}`;
  if (isPassed) return `${numberedMove(given.ply)} is sound too; the move to keep is ${right}`;
  return given.judgement.verdict === 'sound'
    ? `${numberedMove(given.ply)} is sound, but you are learning ${right}`
    : `The move is ${right}`;
}

function markedReply({ line: before, answer }: Drill, marking: Marking, waitMs: number, due: number): Reply {
  const line: Line = [...before, answer];
  const colour = answer.before.colourToMove;
  const ending = due > 0 ? '' : ' That is all for now.';
  return {
    cards: [
      {
        title: markTitle(marking),
        paragraphs: [...reasonParagraphs(marking), [link('Open on Lichess', analysisUrl(line, colour))]],
        picture: boardPicture('drill', line, colour, answer),
        footer: `This position comes back in ${duration(waitMs)}.${ending}${marking.answer.strong ? ` ${STRONG_PLAYERS}` : ''}`,
      },
    ],
    buttons: [due > 0 ? drillButton(`Next (${due} due)`, 'next') : drillButton('Practise more', 'extra')],
  };
}

function stepReply(step: DrillStep): Reply {
  switch (step.kind) {
    case 'empty':
      return {
        text: rich`There is nothing to practise yet. Press ${strong('Make it my goal')} under ${code('/suggest')}, or ${code('/link')} your account so that your weak lines can be found.`,
      };
    case 'resting':
      return {
        text: rich`Nothing is due. The first of your ${counted(step.positions, 'position')} comes back in ${duration(step.waitMs)}.`,
        buttons: [drillButton('Practise anyway', 'extra')],
      };
    case 'question':
      return questionReply(step.drill, step.options, step.due);
    case 'marked':
      return markedReply(step.drill, step.marking, step.waitMs, step.due);
  }
}

export function drillReply(step: DrillStep): Reply {
  const reply = stepReply(step);
  const text = step.followsClosed ? rich`That question is closed. ${reply.text ?? ''}` : reply.text;
  return { ...reply, text, isPrivate: true };
}
