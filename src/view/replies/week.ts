import { moverAt } from '../../chess/colour.js';
import { lineOf } from '../../chess/line.js';
import { mistakesIn } from '../../coach/findings/brief.js';
import type { CostedMistake } from '../../coach/findings/findings.js';
import { MIN_REPORT_GAMES } from '../../coach/player/sample.js';
import type { Clash } from '../../coach/repertoire/book/edit.js';
import type { LineToLearn } from '../../coach/training/goal.js';
import { type HomeworkProgress, isLearnt } from '../../coach/training/homework.js';
import { lastDayOf } from '../../coach/training/week/plan.js';
import type { TaskProgress } from '../../coach/training/week/progress.js';
import { type LearningTask, type Task, taskKey } from '../../coach/training/week/task.js';
import type { NoPlanReason, Week } from '../../coach/training/week/week.js';
import { dayWords } from '../gameWords.js';
import { answerSpan, joined, moveSpan, movesSpan } from '../lineWords.js';
import { ARROWS_LEGEND } from '../mistakeWords.js';
import { boardPicture } from '../pictures/board.js';
import { monthsPicture } from '../pictures/months.js';
import { type Button, code, type Reply, type RichText, rich, strong } from '../reply.js';
import {
  homeworkMinutes,
  homeworkName,
  progressWords,
  recapText,
  taskMinutes,
  taskName,
  taskReason,
  visitsWords,
} from '../taskWords.js';
import { counted } from '../words.js';
import { learningButtons, subjectOf } from './lineButtons.js';
import { findingCard } from './mistakeFindings.js';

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

function homeworkDetail(progress: HomeworkProgress): RichText {
  const { homework, learnt, visits, isOverdue } = progress;
  const drilled = `${learnt} of ${counted(homework.cards.length, 'position')} learnt`;
  return rich`${homeworkName(homework)}, ${isOverdue ? 'which was due on' : 'for'} ${dayWords(homework.dueDay)}: ${drilled}. ${visitsWords(visits, 'it', 'The line')}`;
}

function homeworkItem(progress: HomeworkProgress): Item {
  const { homework } = progress;
  const button = { command: 'week', state: ['homework', String(homework.id)] };
  return {
    isDone: isLearnt(progress),
    name: 'Homework',
    minutes: homeworkMinutes(homework),
    detail: homeworkDetail(progress),
    button,
  };
}

function itemText({ isDone, name, minutes, detail }: Item, i: number): RichText {
  return rich`${isDone ? '✅' : '⬜'} ${strong(`${i + 1}) ${name}`)} (${minutes}). ${detail}`;
}

const LACK_TEXTS: Record<NoPlanReason, RichText> = {
  unfetched: rich`Your games could not be fetched yet, so ask again in a few minutes.`,
  tooFewGames: rich`A plan needs ${MIN_REPORT_GAMES} finished games against people, so play a few and come back.`,
  unanalysed: rich`Stockfish has not been through all of your games yet, so ask again in a few minutes.`,
  nothingFound: rich`Nothing new was found to work on. ${code('/book')} keeps what you mean to play.`,
};

export function weekReply(week: Week): Reply {
  const { plan, lack, homework, tasks, due, months } = week;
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
    cards: [
      ...(recap.length > 0 ? [lastWeek] : []),
      {
        title: items.length > 0 && items.every(({ isDone }) => isDone) ? 'Your week: all done' : 'Your week',
        paragraphs: [...items.map(itemText), ...(lack ? [LACK_TEXTS[lack]] : [])],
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

export function subjectOfTask({ moves }: Pick<LearningTask, 'moves'>): LineToLearn {
  const branchPly = moves.length - 1;
  return { colour: moverAt(branchPly), line: lineOf(moves), branchPly };
}

export function drillTaskButton(task: LearningTask): Button {
  const label = task.cards.length > 1 ? `Drill these ${task.cards.length}` : 'Drill this move';
  return { ...weekButton(label, 'drill', taskKey(task)), isInPlace: true };
}

export function findingTaskReply(task: LearningTask, finding: CostedMistake): Reply {
  return {
    isPrivate: true,
    cards: [{ ...findingCard(finding), footer: ARROWS_LEGEND }],
    buttons: [drillTaskButton(task), ...learningButtons(subjectOf(mistakesIn(finding)[0]))],
  };
}

const NAMED_CLASHES = 2;

export function ownHomeworkReply(progress: HomeworkProgress, clashes: readonly Clash[]): Reply {
  const { homework } = progress;
  const { id, colour, moves, pgn } = homework;
  const line = lineOf(moves);
  const differences = clashes
    .slice(0, NAMED_CLASHES)
    .map(({ added, present }) => rich`${moveSpan(present[0])} for ${answerSpan(added)}`);
  const note = rich`Your book has ${joined(differences, ', and ')}. It stays as it is; drills ask for the homework's move until that ends.`;
  return {
    isPrivate: true,
    cards: [
      {
        title: 'Your homework',
        paragraphs: [
          homeworkDetail(progress),
          rich`${pgn ? 'Its longest line: ' : ''}${movesSpan(line)}`,
          ...(clashes.length > 0 ? [note] : []),
        ],
        picture: boardPicture('homework', line, colour, line.at(-1)),
      },
    ],
    files: pgn ? [{ name: 'homework.pgn', text: pgn }] : [],
    buttons: [
      { ...weekButton('Drill it', 'drillHomework', String(id)), isInPlace: true },
      ...(pgn ? [] : learningButtons(subjectOfTask(homework))),
    ],
  };
}
