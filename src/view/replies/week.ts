import type { Advice } from '../../coach/findings/advice.js';
import type { MistakeFinding } from '../../coach/findings/finding.js';
import { MIN_REPORT_GAMES } from '../../coach/player/sample.js';
import { toLearn } from '../../coach/repertoire/lineToLearn.js';
import { isLearnt } from '../../coach/training/assignment.js';
import type { HomeworkProgress, OwnHomework } from '../../coach/training/homework.js';
import { lastDayOf, type NoPlanReason, type Week } from '../../coach/training/week/plan.js';
import type { TaskProgress } from '../../coach/training/week/progress.js';
import { type LearningTask, type Task, taskKey } from '../../coach/training/week/tasks.js';
import { dayWords } from '../gameWords.js';
import { movesSpan } from '../lineWords.js';
import { boardPicture } from '../pictures/board.js';
import { MARKS_LEGEND } from '../pictures/marks.js';
import { monthsPicture } from '../pictures/months.js';
import { type Button, code, type Reply, type RichText, rich, strong } from '../reply.js';
import {
  homeworkMinutes,
  homeworkName,
  learntWords,
  progressWords,
  recapText,
  taskMinutes,
  taskName,
  taskReason,
  visitsWords,
} from '../taskWords.js';
import { counted } from '../words.js';
import { attemptButtons } from './attempt.js';
import { clashesText } from './clash.js';
import { correctionButtons, learningButtons } from './lineButtons.js';
import { findingEmbed } from './mistakeFindings.js';

interface Item {
  readonly isDone: boolean;
  readonly name: string;
  readonly minutes: string;
  readonly detail: RichText;
  readonly button: Omit<Button, 'label'>;
}

export function weekButton(label: string, ...state: string[]): Button {
  return { label, command: 'week', state };
}

function buttonFor(task: Task): Item['button'] {
  if (task.kind === 'drill') return { command: 'drill', state: ['start'] };
  return task.kind === 'clock'
    ? { command: 'timeprofile', state: ['', 'me:'] }
    : { command: 'week', state: ['task', taskKey(task)] };
}

function taskItem(task: TaskProgress, due: number): Item {
  const detail = rich`${taskReason(task, due)} ${progressWords(task)}`;
  return {
    isDone: task.isDone,
    name: taskName(task),
    minutes: taskMinutes(task),
    detail,
    button: buttonFor(task),
  };
}

function homeworkDetail(homework: HomeworkProgress): RichText {
  const { visits, isOverdue, dueDay } = homework;
  return rich`${homeworkName(homework)}, ${isOverdue ? 'which was due on' : 'for'} ${dayWords(dueDay)}: ${learntWords(homework)}. ${visitsWords(visits, 'it', 'The line')}`;
}

function homeworkItem(homework: HomeworkProgress): Item {
  const button = { command: 'week', state: ['homework', String(homework.id)] };
  return {
    isDone: isLearnt(homework),
    name: 'Homework',
    minutes: homeworkMinutes(homework),
    detail: homeworkDetail(homework),
    button,
  };
}

function itemText({ isDone, name, minutes, detail }: Item, i: number): RichText {
  return rich`${isDone ? '✅' : '⬜'} ${strong(`${i + 1}) ${name}`)} (${minutes}). ${detail}`;
}

const NO_PLAN_TEXTS: Record<NoPlanReason, RichText> = {
  unfetched: rich`Your games could not be fetched yet, so ask again in a few minutes.`,
  tooFewGames: rich`A plan needs ${MIN_REPORT_GAMES} finished games against people, so play a few and come back.`,
  unanalysed: rich`Stockfish has not been through all of your games yet, so ask again in a few minutes.`,
  nothingFound: rich`Nothing new was found to work on. ${code('/book')} keeps what you mean to play.`,
};

export function weekReply(week: Week): Reply {
  const { plan, noPlanReason, homework, tasks, due, months } = week;
  const items = [...homework.map(homeworkItem), ...tasks.map((task) => taskItem(task, due))];
  const recap = plan?.recap ?? [];
  const picture = monthsPicture(months);
  const lastWeek = {
    title: `Your last plan: ${recap.filter(({ isDone }) => isDone).length} of ${recap.length} done`,
    paragraphs: recap.map(recapText),
  };
  const notes = [
    plan && `This plan stays until ${dayWords(lastDayOf(plan))}, and ticks itself off.`,
    picture && 'The bands are margins of error.',
  ];
  return {
    isPrivate: true,
    embeds: [
      ...(recap.length > 0 ? [lastWeek] : []),
      {
        title: items.length > 0 && items.every(({ isDone }) => isDone) ? 'Your week: all done' : 'Your week',
        paragraphs: [...items.map(itemText), ...(noPlanReason ? [NO_PLAN_TEXTS[noPlanReason]] : [])],
        picture,
        footer: notes.filter(Boolean).join(' '),
      },
    ],
    buttons: [
      ...items.map(({ name, button }, i) => ({ ...button, label: `${i + 1}) ${name}` })),
      weekButton('Reminders', 'reminders'),
    ],
  };
}

export function drillTaskButton(task: LearningTask): Button {
  const label = task.cards.length > 1 ? `Drill these ${task.cards.length}` : 'Drill this move';
  return { ...weekButton(label, 'drill', taskKey(task)), isInPlace: true };
}

export function findingTaskReply(task: LearningTask, finding: Advice<MistakeFinding>): Reply {
  return {
    isPrivate: true,
    embeds: [{ ...findingEmbed(finding), footer: MARKS_LEGEND }],
    buttons: [
      drillTaskButton(task),
      ...attemptButtons(finding.mistakes[0], finding.mistakes.at(1)),
      ...correctionButtons(finding.mistakes[0]),
    ],
  };
}

export function ownHomeworkReply({ homework, line, clashes }: OwnHomework): Reply {
  const { id, colour, pgn } = homework;
  const [later, own] = [true, false].map((isLater) =>
    clashes.filter(({ source }) => (source === 'homework') === isLater),
  );
  return {
    isPrivate: true,
    embeds: [
      {
        title: 'Your homework',
        paragraphs: [
          homeworkDetail(homework),
          rich`${pgn ? 'Its longest line: ' : ''}${movesSpan(line)}`,
          ...(later.length > 0
            ? [rich`Later homework has changed ${counted(later.length, 'move')} of it.`]
            : []),
          ...(own.length > 0
            ? [rich`${clashesText(own)} That stays as it is; drills ask for the homework until it ends.`]
            : []),
        ],
        picture: boardPicture('homework', line, colour),
      },
    ],
    files: pgn ? [{ name: 'homework.pgn', text: pgn }] : [],
    buttons: [
      { ...weekButton('Drill it', 'drillHomework', String(id)), isInPlace: true },
      ...(pgn ? [] : learningButtons(toLearn(line, line[line.length - 1]))),
    ],
  };
}
