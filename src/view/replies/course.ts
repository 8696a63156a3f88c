import { moverAt } from '../../chess/colour.js';
import { winningChance } from '../../chess/evaluation.js';
import { numberedMove } from '../../chess/notation.js';
import type { EngineState } from '../../coach/player/sample.js';
import type { Clash } from '../../coach/repertoire/chosenMoves.js';
import type { LineToLearn } from '../../coach/repertoire/lineToLearn.js';
import type { Course, CourseStep } from '../../coach/training/course/course.js';
import { coursePgn } from '../coursePgn.js';
import { courseName, moveParagraphs, replyWords } from '../courseWords.js';
import { meritMarks } from '../explain/claimMarks.js';
import { namedNoteText } from '../guideWords.js';
import { joined, moveSpan, movesSpan } from '../lineWords.js';
import { analysisUrl } from '../links.js';
import { boardPicture } from '../pictures/board.js';
import { type Button, link, type Reply, type RichText, rich, withMain } from '../reply.js';
import { colourName, counted, percent } from '../words.js';
import { clashReply } from './clash.js';
import { buttonsHolding } from './lineButtons.js';
import { planEmbed } from './planCard.js';
import { playButtons } from './sparringButtons.js';

/** The first word of a course's buttons, which belong to `/book`. Old messages keep their buttons, so these never change. */
export const COURSE_ACTIONS = { open: 'c', step: 'cs', add: 'ca', drill: 'cd', pgn: 'cp' } as const;

/** For `subject.colour`. The course branches from the end of the line, and teaches the moves from `branchPly` on. */
export function courseButtons(subject: LineToLearn): Button[] {
  return buttonsHolding(subject, (words) => ({
    label: 'Learn this opening',
    command: 'book',
    state: [COURSE_ACTIONS.open, subject.colour, ...words],
  }));
}

function courseButton(
  label: string,
  action: keyof typeof COURSE_ACTIONS,
  id: number,
  ...detail: string[]
): Button {
  return { label, command: 'book', state: [COURSE_ACTIONS[action], String(id), ...detail] };
}

function stepParagraphs({ colour, lineCount }: Course, step: CourseStep, tellsOfPlace: boolean): RichText[] {
  const { line, isEnd, replies, score, note } = step;
  const choices = replies.map((reply) => rich`${moveSpan(reply.ply)} (${replyWords(reply)})`);
  const chances = score === undefined ? '' : ` Stockfish gives you ${percent(winningChance(score))}.`;
  return [
    ...(tellsOfPlace
      ? [rich`A course of ${counted(lineCount, 'line')}. You can leave it, and come back to your place.`]
      : []),
    ...(note ? [namedNoteText(note), []] : []),
    [movesSpan(line)],
    ...moveParagraphs(colour, step),
    ...(replies.length > 0
      ? [rich`At your level ${colourName(moverAt(line.length))} goes on with ${joined(choices, ', ')}.`]
      : []),
    ...(isEnd
      ? [rich`This line ends here.${chances} ${link('Open on Lichess', analysisUrl(line, colour))}.`]
      : []),
  ];
}

/** One that `isShared` in a channel keeps nobody's place. */
export function courseReply(course: Course, at: number, isShared: boolean = false): Reply {
  const { id, colour, stepCount, engine } = course;
  const step = course.stepAt(at);
  const last = step.moves[step.moves.length - 1];
  // Discord refuses two buttons with one id, so `mark` tells apart those that lead to one step.
  const stepTo = (label: string, index: number, mark: string): Button[] =>
    index >= 0 && index < stepCount
      ? [{ ...courseButton(label, 'step', id, String(index), mark), isInPlace: true }]
      : [];
  return {
    isPrivate: true,
    embeds: [
      {
        title: `${courseName(course)}: ${numberedMove(step.moves[0].ply)}`,
        paragraphs: stepParagraphs(course, step, at === 0 && !isShared),
        // A line's end has the plan's board.
        picture: step.plan
          ? undefined
          : boardPicture('course', step.line, colour, meritMarks(last.ply, last.merits, last.comment)),
        footer: `Step ${at + 1} of ${stepCount}.${engine ? ' Made without Stockfish, so it may lack replies and end early.' : ''}`,
      },
      ...(step.plan ? [planEmbed(step.plan)] : []),
    ],
    buttons: [
      ...withMain(stepTo('Next', at + 1, 'n')),
      ...stepTo('Back', at - 1, 'b'),
      ...(at > 1 ? stepTo('Start', 0, 's') : []),
      ...step.replies.flatMap((reply) => stepTo(numberedMove(reply.ply), reply.step, 'r')),
      ...(step.isEnd
        ? [
            ...playButtons('Play from here', colour, step.line),
            courseButton('Add the course to my book', 'add', id),
            { ...courseButton('Drill the course', 'drill', id), isMain: at === stepCount - 1 },
            courseButton('PGN', 'pgn', id),
          ]
        : []),
    ],
  };
}

export function noCourseReply(subject: LineToLearn, engine: EngineState): Reply {
  if (engine === 'working')
    return {
      isPrivate: true,
      text: rich`Stockfish is busy, and has not been through all of this course yet. Press again, and it goes on from where it is.`,
      buttons: courseButtons(subject).map((button) => ({ ...button, isInPlace: true })),
    };
  return {
    isPrivate: true,
    text: rich`No move is known for that position${engine ? ", since the bot's engine is not running" : ''}.`,
  };
}

export function courseClashReply(id: number, clashes: readonly Clash[]): Reply {
  const choice = (label: string, detail: string): Button => ({
    ...courseButton(label, 'add', id, detail),
    isInPlace: true,
  });
  const canKeepBoth = clashes.every(({ source }) => source === 'book');
  return clashReply(clashes, [
    choice('Take the new move', 'r'),
    ...(canKeepBoth ? [choice('Keep both', 'b')] : []),
  ]);
}

export function coursePgnReply(player: string, course: Course): Reply {
  return {
    isPrivate: true,
    text: rich`${courseName(course)}: ${counted(course.lineCount, 'line')} with comments, for a Lichess study or any chess program.`,
    files: [{ name: 'course.pgn', text: coursePgn(player, course) }],
  };
}
