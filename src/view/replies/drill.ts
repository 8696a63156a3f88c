import { type Line, openingNameOf, type Ply } from '../../chess/line.js';
import { numberedMove } from '../../chess/notation.js';
import type { CardSource, Drill } from '../../coach/training/deck.js';
import type { DrillStep, Marked, MarkedMove, Marking, Question } from '../../coach/training/question.js';
import type { Round } from '../../coach/training/round.js';
import { commentParagraphs } from '../bookWords.js';
import { strongWords, verdictWords } from '../judgementWords.js';
import { answerSpan, briefName, joined, moveSpan, movesSpan } from '../lineWords.js';
import { analysisUrl } from '../links.js';
import { reasonText } from '../mistakeWords.js';
import { boardPicture } from '../pictures/board.js';
import { type Button, code, type Embed, link, type Reply, type RichText, rich, strong } from '../reply.js';
import { colourName, counted, duration, STRONG_PLAYERS } from '../words.js';

const PROMPTS: Record<CardSource, string> = {
  homework: 'From your homework. What do you play?',
  week: "From this week's plan. What should you play?",
  goal: 'From your goal. Which move are you learning here?',
  book: 'What does your book have here?',
  lesson: 'From your lesson. What do you play?',
  prep: 'From your preparation. What do you play?',
  mistake: 'You have gone wrong here in a game. What should you play?',
  leak: 'From a line that goes badly for you. What should you play here?',
  gap: 'You have no settled answer here. Which move will be yours?',
};

export function drillButton(label: string, ...state: string[]): Button {
  return { label, command: 'drill', state, isInPlace: true };
}

/** `answers` ties the buttons to this asking, so that a second press cannot count again. */
function questionReply({ drill, options, due }: Question, lead: RichText[] = [], note: string = ''): Reply {
  const { id, answers, source, line, answer } = drill;
  const colour = answer.before.colourToMove;
  const opening = line.length > 0 ? `: ${briefName(openingNameOf(line))}` : '';
  const asking = [String(id), String(answers)];
  return {
    cards: [
      {
        title: `${colourName(colour)} to move${opening}`,
        paragraphs: [...lead, ...(line.length > 0 ? [[movesSpan(line)]] : []), [PROMPTS[source]]],
        picture: boardPicture('drill', line, colour, line.at(-1)),
        footer: `${due > 0 ? `${due} due` : 'Extra practice'}.${note}`,
      },
    ],
    buttons: [
      ...options.map(({ move, san }) => drillButton(san, 'answer', ...asking, String(move))),
      drillButton('Type a move', 'type', ...asking),
      drillButton('Skip', 'skip', ...asking),
    ],
  };
}

function sequelReply(question: Question, { marking, waitMs }: Marked, reply: Ply): Reply {
  const right = rich`Right: ${answerSpan(marking.answer.ply)}. ${colourName(reply.before.colourToMove)} plays ${moveSpan(reply)}.`;
  const note = ` The last position comes back in ${duration(waitMs)}.`;
  return questionReply(question, [right, ...commentParagraphs(marking.comment)], note);
}

function factsOf({ judgement, strong: choice }: MarkedMove): string {
  if (!choice) return `${verdictWords(judgement)}.`;
  return `${verdictWords(judgement)}${judgement.verdict === 'sound' ? ', and' : ';'} ${strongWords(choice)}.`;
}

function reasonParagraphs({ isRight, isUsual, given, answer, mistake, comment }: Marking): RichText[] {
  const isKnown = answer.judgement.verdict !== 'unknown';
  const ofAnswer = [
    ...(isKnown ? [rich`${answerSpan(answer.ply)} ${factsOf(answer)}`] : []),
    ...commentParagraphs(comment),
  ];
  if (isRight) return ofAnswer;
  const ofGiven = rich`${isUsual ? 'Your usual' : 'Your'} ${moveSpan(given.ply)} ${factsOf(given)}`;
  return [mistake ? reasonText(mistake) : ofGiven, ...ofAnswer];
}

function markTitle({ source }: Drill, { isRight, isPassed, given, answer }: Marking): string {
  const right = numberedMove(answer.ply);
  const move = numberedMove(given.ply);
  if (isRight) return `Right: ${right}`;
  if (isPassed) return `${move} is sound too; the move to keep is ${right}`;
  const wanted = source === 'book' ? `your book has ${right}` : `you are learning ${right}`;
  if (given.judgement.verdict === 'sound') return `${move} is good, but ${wanted}`;
  return source === 'book' ? `Your book has ${right}` : `The move is ${right}`;
}

function summaryCard({ asked, missed }: Round, due: number): Embed {
  return {
    title: `Round over: ${asked - missed.length} of ${asked} right`,
    paragraphs: [
      ...(missed.length > 0
        ? [rich`These come back soon: ${joined([...new Set(missed)].map(code), ', ')}.`]
        : []),
      [due > 0 ? `${counted(due, 'position')} still due.` : 'That is all for now.'],
    ],
  };
}

function markedReply({ drill, marking, waitMs }: Marked, due: number, endedRound: Round | undefined): Reply {
  const { answer, given, isPassed } = marking;
  const colour = answer.ply.before.colourToMove;
  const line: Line = [...drill.line, answer.ply];
  const onward = endedRound ? 'Another round' : 'Next';
  return {
    cards: [
      {
        title: markTitle(drill, marking),
        paragraphs: [...reasonParagraphs(marking), [link('Open on Lichess', analysisUrl(line, colour))]],
        picture: isPassed
          ? boardPicture('drill', line, colour, answer.ply)
          : boardPicture('drill', drill.line, colour, answer.ply, given.ply),
        footer: `This position comes back in ${duration(waitMs)}.${answer.strong ? ` ${STRONG_PLAYERS}` : ''}`,
      },
      ...(endedRound ? [summaryCard(endedRound, due)] : []),
    ],
    buttons: [
      due > 0 ? drillButton(`${onward} (${due} due)`, 'next') : drillButton('Practise more', 'extra'),
    ],
  };
}

function stepReply(step: DrillStep): Reply {
  switch (step.kind) {
    case 'empty':
      return {
        text: rich`There is nothing to practise yet. Start a ${code('/book')}, press ${strong('Make it my goal')} under ${code('/suggest')}, or ${code('/link')} your account so that your mistakes can be found.`,
      };
    case 'resting':
      return {
        text: rich`Nothing is due. The next of your ${counted(step.positions, 'position')} comes in ${duration(step.waitMs)}.`,
        buttons: [drillButton('Practise anyway', 'extra')],
      };
    case 'question':
      return questionReply(step);
    case 'sequel':
      return sequelReply(step, step.marked, step.reply);
    case 'marked':
      return markedReply(step, step.due, step.endedRound);
  }
}

export function drillReply(step: DrillStep): Reply {
  const reply = stepReply(step);
  const text = step.followsClosed ? rich`That question is closed. ${reply.text ?? ''}` : reply.text;
  return { ...reply, text, isPrivate: true };
}
