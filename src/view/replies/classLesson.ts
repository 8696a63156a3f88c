import { moverAt } from '../../chess/colour.js';
import { makeFen } from '../../chess/fen.js';
import { endOf, type Line, openingNameOf } from '../../chess/line.js';
import { pathOf } from '../../chess/path.js';
import { AUDIENCES, type Audience, type Pair } from '../../coach/club/class/audience.js';
import type { ClassLesson, LessonExample } from '../../coach/club/class/classLesson.js';
import { homeworkLines } from '../../coach/club/class/classLesson.js';
import type { Student } from '../../coach/club/class/classRoster.js';
import { clamp, sum } from '../../stats/describe.js';
import {
  AUDIENCE_NAMES,
  ideaText,
  needText,
  playedByText,
  questionText,
  subjectName,
} from '../classLessonWords.js';
import { mistakePicture } from '../explain/mistakeView.js';
import { whyText } from '../explain/why.js';
import { answerSpan, briefName, joined, moveSpan, movesSpan } from '../lineWords.js';
import { challengeUrl, gameFromUrl } from '../links.js';
import { mistakesPgn } from '../pgn.js';
import { boardPicture } from '../pictures/board.js';
import { MARKS_LEGEND } from '../pictures/marks.js';
import {
  asRow,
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
import { colourName, counted, namesWords } from '../words.js';
import { playOutButtons } from './attempt.js';
import { classButton, ROSTER_BUTTON } from './class.js';
import { showInChannelButtons } from './roomButtons.js';
import { playButtons } from './sparringButtons.js';

/** The first word of a lesson's buttons. Old messages keep their buttons, so these never change. */
export const LESSON_ACTIONS = {
  open: 'teach',
  step: 'lesson',
  another: 'another',
  quiz: 'quiz',
  pairs: 'pairs',
  ownPair: 'pair',
  homework: 'lessonHomework',
} as const;

const MINUTES = { idea: 3, example: 3, question: 1.5, game: 10 };
/** A pair's link takes 150 of an embed's 4,096 characters. */
const LISTED = { pairs: 15, names: 12 };

interface Step {
  readonly embed: Embed;
  /** What the step is for, which then takes the colour from Next. */
  readonly action?: Button;
  readonly buttons?: readonly Button[];
}

function lessonButton(label: string, action: keyof typeof LESSON_ACTIONS, id: number): Button {
  return { ...classButton(label, LESSON_ACTIONS[action], id), isInPlace: action === 'another' };
}

function openButton(audience: Audience): Button {
  return classButton(`For ${AUDIENCE_NAMES[audience]}`, LESSON_ACTIONS.open, 0, audience);
}

function exampleStep({ subject, examples }: ClassLesson, example: LessonExample, i: number): Step {
  const { mistake, student } = example;
  const place = { path: pathOf(mistake.line), colour: moverAt(mistake.line.length) };
  return {
    embed: {
      title: `Example ${i + 1} of ${examples.length}: ${briefName(openingNameOf(mistake.line))}`,
      paragraphs: [
        [movesSpan(mistake.line)],
        rich`${strong('Ask')}: ${questionText(subject, example)}`,
        rich`${strong('Answer')}: ${whyText(mistake)}`,
        playedByText(example),
      ],
      picture: mistakePicture('lesson', mistake),
      footer: MARKS_LEGEND,
    },
    buttons: [
      ...(student.sharesMore ? showInChannelButtons({ kind: 'browser', place }) : []),
      ...playOutButtons(mistake),
    ],
  };
}

function quizStep({ id, quiz }: ClassLesson): Step {
  const rows = quiz
    .toSorted((a, b) => a.length - b.length)
    .map(
      (line) => rich`• ${briefName(openingNameOf(line.slice(0, -1)))}: ${answerSpan(line[line.length - 1])}`,
    );
  const intro = rich`New positions from their games, without names. Everybody answers in this channel. For your eyes only:`;
  return {
    embed: { title: `Quiz: ${counted(quiz.length, 'position')}`, paragraphs: [intro, ...rows] },
    action: lessonButton('Start the quiz', 'quiz', id),
  };
}

/** With its move number, so that the game goes on from there. */
function fenAfter(start: Line): string {
  return makeFen(endOf(start)).replace(/\d+$/, String(Math.floor(start.length / 2) + 1));
}

/** A challenge names the partner, so it takes their account on Lichess. */
function challengeText(start: Line, partner: Student): RichText {
  return partner.isOnLichess
    ? [link('send the challenge', challengeUrl(fenAfter(start), partner.accountName))]
    : [link('make a game', gameFromUrl(fenAfter(start), 'friend')), ' and pass on its address'];
}

function pairText(start: Line, [first, second]: Pair): RichText {
  if (!second)
    return rich`• ${first.name} plays you, or ${link('the computer', gameFromUrl(fenAfter(start), 'ai'))}`;
  const [opener, partner] = second.isOnLichess ? [first, second] : [second, first];
  return rich`• ${opener.name} to ${partner.name}: ${challengeText(start, partner)}`;
}

function gameEmbed(start: Line, paragraphs: readonly RichText[]): Embed {
  const colour = moverAt(start.length);
  return {
    title: `Play it out in pairs: ${colourName(colour)} to move`,
    paragraphs: [
      [movesSpan(start)],
      rich`Five minutes each, and change colours if there is time.`,
      ...paragraphs,
    ],
    picture: boardPicture('pairs', start, colour),
  };
}

function openGameText(start: Line): RichText {
  return rich`Anybody else can ${link('start it on Lichess', gameFromUrl(fenAfter(start), 'friend'))}.`;
}

function pairsStep({ id, pairs }: ClassLesson, start: Line): Step {
  const rows = pairs.slice(0, LISTED.pairs).map((pair) => pairText(start, pair));
  const rest = pairs.length > LISTED.pairs ? ` ${pairs.length - LISTED.pairs} more are not listed.` : '';
  return {
    embed: {
      ...gameEmbed(start, [...rows, openGameText(start)]),
      footer: `Pairs are of similar strength.${rest} The channel sees no names: each gets their link by a button.`,
    },
    action: lessonButton('Post it in the channel', 'pairs', id),
  };
}

function homeworkStep(lesson: ClassLesson): Step {
  const { id, audience, students } = lesson;
  const names =
    audience === 'all'
      ? ''
      : `: ${namesWords(
          students.map(({ name }) => name),
          LISTED.names,
        )}`;
  return {
    embed: {
      title: 'Homework',
      paragraphs: [
        rich`Tonight's ${counted(homeworkLines(lesson).length, 'position')}, to find again in a drill within a week.`,
        rich`For ${AUDIENCE_NAMES[audience]}${names}.`,
      ],
    },
    action: lessonButton('Set the homework', 'homework', id),
  };
}

function stepsOf(lesson: ClassLesson): Step[] {
  const { examples, quiz, start } = lesson;
  return [
    ...examples.map((example, i) => exampleStep(lesson, example, i)),
    ...(quiz.length > 0 ? [quizStep(lesson)] : []),
    ...(start ? [pairsStep(lesson, start)] : []),
    ...(homeworkLines(lesson).length > 0 ? [homeworkStep(lesson)] : []),
  ];
}

function agendaOf({ examples, quiz, start }: ClassLesson): [minutes: number, text: RichText][] {
  const moves = examples.map(
    ({ mistake }) => rich`${moveSpan(mistake.better)}, not ${moveSpan(mistake.played)}`,
  );
  const agenda: [number, RichText][] = [
    [MINUTES.example * examples.length, rich`${strong('Examples')}: ${joined(moves, '; ')}`],
    [Math.ceil(MINUTES.question * quiz.length), rich`${strong('Quiz')}: ${counted(quiz.length, 'position')}`],
    [start ? MINUTES.game : 0, [strong('A game in pairs')]],
  ];
  return agenda.filter(([minutes]) => minutes > 0);
}

function overviewReply(lesson: ClassLesson): Reply {
  const { id, audience, subject, examples, students, hasHalves } = lesson;
  const agenda = agendaOf(lesson);
  const unasked = students.filter(({ sharesMore }) => !sharesMore).length;
  const minutes = MINUTES.idea + sum(agenda.map(([each]) => each));
  const chapters = examples.map(({ mistake }, i) => ({
    title: `${subjectName(subject)}, example ${i + 1}`,
    mistake,
  }));
  const others = hasHalves ? AUDIENCES.filter((each) => each !== audience) : [];
  const waiting = ` The quiz and the pairs leave out ${counted(unasked, 'student')}, until they agree to that in /class.`;
  return {
    isPrivate: true,
    embeds: [
      {
        title: subjectName(subject),
        paragraphs: [
          rich`${strong('Why')}: ${needText(lesson)}`,
          rich`${strong('Tell them')}: ${ideaText(lesson)}`,
          ...agenda.map(([each, text]) => rich`${text} (${each} min)`),
          [strong('Homework')],
        ],
        picture: mistakePicture('lesson', examples[0].mistake),
        footer: `${minutes} minutes, for ${AUDIENCE_NAMES[audience]}.${unasked > 0 ? waiting : ''}`,
      },
    ],
    files: [{ name: 'lesson.pgn', text: mistakesPgn(chapters) }],
    buttons: [
      { ...classButton('Start', LESSON_ACTIONS.step, id, 1), isMain: true },
      lessonButton('Another idea', 'another', id),
      ...asRow([...others.map(openButton), ROSTER_BUTTON]),
    ],
  };
}

/** Step 0 is the overview. */
export function classLessonReply(lesson: ClassLesson, wanted: number): Reply {
  if (wanted <= 0) return overviewReply(lesson);
  const steps = stepsOf(lesson);
  const at = clamp(wanted, 1, steps.length);
  const { embed, action, buttons = [] } = steps[at - 1];
  const stepTo = (label: string, to: number): Button =>
    classButton(label, LESSON_ACTIONS.step, lesson.id, to);
  return {
    isPrivate: true,
    embeds: [embed],
    buttons: withMain([
      ...(action ? [action] : []),
      ...(at < steps.length ? [stepTo('Next', at + 1)] : []),
      stepTo('Back', at - 1),
      ...buttons,
    ]),
  };
}

const NO_LESSON_TEXTS = {
  nothingShared: rich`No two of these students share a mistake yet. A new student's games take a few minutes to analyse.`,
  nothingNew: rich`All that these students share has had its lesson. New games will bring more, and meanwhile ${code('/drill together')} quizzes the room.`,
  stillSearching: rich`Stockfish has not finished checking the examples, so ask again in a few minutes.`,
};

export function noLessonReply(reason: keyof typeof NO_LESSON_TEXTS): Reply {
  return { isPrivate: true, text: NO_LESSON_TEXTS[reason], buttons: [ROSTER_BUTTON] };
}

/** For the channel, so it names nobody. */
export function pairsPost(id: number, start: Line): Reply {
  return {
    embeds: [gameEmbed(start, [rich`Students of the class have a partner. ${openGameText(start)}`])],
    buttons: [{ ...lessonButton('My partner', 'ownPair', id), isOpen: true, isMain: true }],
  };
}

export function ownPairReply(start: Line, partner: Student | undefined): Reply {
  return {
    isPrivate: true,
    text: partner
      ? rich`You play ${strong(partner.name)}. One of you starts the game on Lichess: ${challengeText(start, partner)}.`
      : rich`You have no partner yet: ${link('make a game', gameFromUrl(fenAfter(start), 'friend'))} on Lichess, and send somebody its address.`,
    buttons: playButtons('Play the bot instead', moverAt(start.length), start),
  };
}
