import { moverAt } from '../../chess/colour.js';
import { endOf, type Line, openingNameOf, type Ply } from '../../chess/line.js';
import { numberedMove } from '../../chess/notation.js';
import { isError } from '../../coach/judge.js';
import type { Narrowing } from '../../coach/training/narrowing.js';
import type { DrillStep, Marked, MarkedMove, Marking, Question } from '../../coach/training/question.js';
import type { Round } from '../../coach/training/round.js';
import { commentParagraphs } from '../bookWords.js';
import { meritMarks, mistakeMarks } from '../explain/claimMarks.js';
import { chancesSentence } from '../explain/mistakeView.js';
import { itText, praiseText, WHY_LENGTHS, whyOf } from '../explain/why.js';
import { strongSentence, strongWords, verdictWords } from '../judgementWords.js';
import { answerSpan, briefName, joined, moveSpan, movesSpan } from '../lineWords.js';
import { analysisUrl } from '../links.js';
import { boardPicture } from '../pictures/board.js';
import { drawingsIn, type Mark, moveMark } from '../pictures/marks.js';
import {
  type Button,
  code,
  type Embed,
  link,
  type Reply,
  type RichText,
  rich,
  strong,
  withMain,
} from '../reply.js';
import { firstWithin, WORD_LIMITS } from '../wordLimits.js';
import { colourName, counted, duration } from '../words.js';
import { playOutButtons } from './attempt.js';
import { changeButtons } from './lineButtons.js';
import { moveMenus } from './moveMenus.js';
import { playButtons } from './sparringButtons.js';
import { TODAY_BUTTON } from './weekButtons.js';

const PROMPTS: Record<Question['source'], string> = {
  homework: 'From your homework. Which move does it teach here?',
  task: 'From your week. What should you play?',
  goal: 'From your goal. Which move are you learning here?',
  deliberate: 'What do you play here?',
  book: 'From your book. What do you play?',
  practised: 'You have practised this before. What do you play?',
  sparring: 'You went wrong here while sparring. What should you play?',
  lesson: 'From your lesson. What do you play?',
  prep: 'From your preparation. What do you play?',
  mistake: 'You have gone wrong here in a game. What should you play?',
  leak: 'From a line that goes badly for you. What should you play here?',
  gap: 'You have no settled answer here. Which move will be yours?',
};

export function cardPrompt({ source }: Question): string {
  return PROMPTS[source];
}

export function drillButton(label: string, ...state: string[]): Button {
  return { label, command: 'drill', state, isInPlace: true };
}

/** `answers` ties the buttons to this asking, so that a second press cannot count again. */
function questionReply(
  { drill, source, options, due }: Question,
  lead: RichText[] = [],
  note: string = '',
): Reply {
  const { id, answers, line } = drill;
  const colour = moverAt(line.length);
  const opening = line.length > 0 ? `: ${briefName(openingNameOf(line))}` : '';
  const asking = [String(id), String(answers)];
  return {
    embeds: [
      {
        title: `${colourName(colour)} to move${opening}`,
        paragraphs: [...lead, ...(line.length > 0 ? [[movesSpan(line)]] : []), [PROMPTS[source]]],
        picture: boardPicture('drill', line, colour),
        footer: `${due > 0 ? `${due} due` : 'Extra practice'}.${note}`,
      },
    ],
    menus: options.length > 0 ? [] : moveMenus(endOf(line), drillButton('', 'answer', ...asking)),
    buttons: [
      ...options.map(({ move, san }) => drillButton(san, 'answer', ...asking, String(move))),
      drillButton('Type a move', 'type', ...asking),
      drillButton('Skip', 'skip', ...asking),
    ],
  };
}

function nextInLineReply(question: Question, { marking, waitMs }: Marked, reply: Ply): Reply {
  const { ply, merits, comment } = marking.answer;
  const right = rich`Right: ${answerSpan(ply)}.`;
  const note = ` The last is due again in ${duration(waitMs)}.`;
  const ofBook = commentParagraphs(comment);
  return firstWithin(WORD_LIMITS.drill, [merits, merits.slice(0, 1), []], (told) =>
    questionReply(
      question,
      [
        ...(ofBook.length > 0 ? [right, ...ofBook] : [rich`${right}${itText(told)}`]),
        rich`${colourName(reply.before.colourToMove)} plays ${moveSpan(reply)}.`,
      ],
      note,
    ),
  );
}

/** How much a marked answer says. */
interface Detail {
  readonly hasFigures: boolean;
  readonly hasDueTime: boolean;
  readonly whyLength: number;
  readonly merits: number;
}

/** From the fullest down. */
const DETAILS: readonly Detail[] = [
  { hasFigures: true, hasDueTime: true, whyLength: WHY_LENGTHS[0], merits: 2 },
  { hasFigures: false, hasDueTime: true, whyLength: WHY_LENGTHS[0], merits: 2 },
  { hasFigures: false, hasDueTime: true, whyLength: WHY_LENGTHS[0], merits: 1 },
  ...WHY_LENGTHS.map((whyLength) => ({ hasFigures: false, hasDueTime: false, whyLength, merits: 1 })),
  { hasFigures: false, hasDueTime: false, whyLength: 0, merits: 0 },
];

function factsOf({ judgement, strong: choice }: MarkedMove, { hasFigures }: Detail): string {
  if (!choice || !hasFigures) return `${verdictWords(judgement)}.`;
  return `${verdictWords(judgement)}${judgement.verdict === 'sound' ? ', and' : ';'} ${strongWords(choice)}.`;
}

function answerParagraphs(answer: MarkedMove, detail: Detail): RichText[] {
  const { ply, judgement, strong: choice, comment } = answer;
  const merits = answer.merits.slice(0, detail.merits);
  const isPraised = merits.length > 0 && !isError(judgement);
  const facts = judgement.verdict === 'unknown' ? [] : [rich`${answerSpan(ply)} ${factsOf(answer, detail)}`];
  return [
    ...commentParagraphs(comment, ply),
    ...(isPraised
      ? [rich`${praiseText(ply, merits)}${detail.hasFigures ? strongSentence(choice) : ''}`]
      : facts),
  ];
}

function markParagraphs({ isRight, isUsual, given, answer, mistake }: Marking, detail: Detail): RichText[] {
  if (isRight) return answerParagraphs(answer, detail);
  const objection = mistake
    ? rich`${whyOf(mistake, detail.whyLength).reason}${detail.hasFigures ? chancesSentence(mistake) : ''}`
    : rich`${isUsual ? 'Your usual' : 'Your'} ${moveSpan(given.ply)} ${factsOf(given, detail)}`;
  const comment = mistake ? mistake.commentOnPlayed : given.comment;
  return [...commentParagraphs(comment, given.ply), objection, ...answerParagraphs(answer, detail)];
}

function wrongMarks({ given, answer, mistake }: Marking): Mark[] {
  const comments = `${given.comment ?? ''}${answer.comment ?? ''}`;
  return mistake?.better.move === answer.ply.move
    ? mistakeMarks(mistake, comments)
    : [moveMark(given.ply, 'wrong'), moveMark(answer.ply, 'good'), ...drawingsIn(comments)];
}

function markTitle({ source, isRight, isPassed, isOverruled, given, answer }: Marking): string {
  const right = numberedMove(answer.ply);
  const move = numberedMove(given.ply);
  if (isRight) return `Right: ${right}`;
  if (isOverruled) return `You remembered ${move}, but the move is ${right}`;
  if (isPassed)
    return `${move} is ${given.judgement.verdict === 'sound' ? 'sound' : 'yours'} too; the move to keep is ${right}`;
  const wanted = source === 'book' ? `your book has ${right}` : `you are learning ${right}`;
  if (given.judgement.verdict === 'sound') return `${move} is good, but ${wanted}`;
  return source === 'book' ? `Your book has ${right}` : `The move is ${right}`;
}

function summaryEmbed({ asked, missed }: Round, due: number): Embed {
  return {
    title: asked > 0 ? `Round over: ${asked - missed.length} of ${asked} right` : 'Round over',
    paragraphs: [
      ...(missed.length > 0 ? [rich`To come back: ${joined([...new Set(missed)].map(code), ', ')}.`] : []),
      [due > 0 ? `${counted(due, 'position')} still due.` : 'That is all for now.'],
    ],
  };
}

function markedEmbedIn({ line, marking, waitMs }: Marked, detail: Detail): Embed {
  const { answer, isPassed, isOverruled } = marking;
  const colour = moverAt(line.length);
  const answered: Line = [...line, answer.ply];
  return {
    title: markTitle(marking),
    paragraphs: [
      ...markParagraphs(marking, detail),
      [link('Open on Lichess', analysisUrl(answered, colour))],
    ],
    picture:
      isPassed && !isOverruled
        ? boardPicture('drill', answered, colour, meritMarks(answer.ply, answer.merits, answer.comment))
        : boardPicture('drill', line, colour, wrongMarks(marking)),
    footer: detail.hasDueTime ? `It is due again in ${duration(waitMs)}.` : undefined,
  };
}

/** As much as fits on one screen with the embeds `below`. */
export function markedEmbed(marked: Marked, below: readonly Embed[] = []): Embed {
  return firstWithin(WORD_LIMITS.drill, DETAILS, (detail) => ({
    embeds: [markedEmbedIn(marked, detail), ...below],
  })).embeds[0];
}

function pauseReply(marked: Marked | undefined, due: number, endedRound: Round | undefined): Reply {
  const onward = endedRound ? 'Another round' : 'Next';
  const mistake = marked?.marking.isOverruled ? marked.marking.mistake : undefined;
  const summary = endedRound ? [summaryEmbed(endedRound, due)] : [];
  return {
    embeds: [...(marked ? [markedEmbed(marked, summary)] : []), ...summary],
    buttons: withMain([
      due > 0 ? drillButton(`${onward} (${due} due)`, 'next') : drillButton('Practise more', 'extra'),
      ...(marked?.marking.mistake ? playOutButtons(marked.marking.mistake) : []),
      ...(marked?.marking.isRight
        ? playButtons('Play from here', moverAt(marked.line.length), [
            ...marked.line,
            marked.marking.given.ply,
          ])
        : []),
      ...(mistake ? changeButtons(mistake).slice(mistake.isInBook ? 0 : 1) : []),
    ]),
  };
}

/** `as Black, in the French Defense, up to move 6`. */
function narrowingText({ colour, opening, chapter, depth }: Narrowing): RichText {
  return joined(
    [
      ...(colour ? [rich`as ${colourName(colour)}`] : []),
      ...(opening
        ? [opening.name ? rich`in the ${opening.name}` : rich`after ${movesSpan(opening.line)}`]
        : []),
      ...(chapter ? [rich`in the chapter ${strong(chapter.name)}`] : []),
      ...(depth ? [rich`up to move ${depth}`] : []),
    ],
    ', ',
  );
}

function stepReply(step: DrillStep): Reply {
  switch (step.kind) {
    case 'empty':
      return {
        text: rich`There is nothing to practise yet. ${strong('Today')} has new positions from your own games, and ${code('/book')} keeps the lines that you mean to play.`,
        buttons: [TODAY_BUTTON],
      };
    case 'noMatch':
      return {
        text: rich`You have nothing to practise ${narrowingText(step.narrowing)}. Add lines to your ${code('/book')}, or press ${strong('Learn this opening')} under ${code('/opening')}.`,
        buttons: [drillButton('Drill everything', 'start')],
      };
    case 'resting':
      return {
        text: rich`Nothing is due. The next of your ${counted(step.positions, 'position')} comes in ${duration(step.waitMs)}.`,
        buttons: [drillButton('Practise anyway', 'extra')],
      };
    case 'question':
      return questionReply(step);
    case 'nextInLine':
      return nextInLineReply(step, step.marked, step.reply);
    case 'pause':
      return pauseReply(step.marked, step.due, step.endedRound);
  }
}

export function drillReply(step: DrillStep): Reply {
  const reply = stepReply(step);
  const text = step.followsClosed ? rich`That question is closed. ${reply.text ?? ''}` : reply.text;
  return { ...reply, text, isPrivate: true };
}
