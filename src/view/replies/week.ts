import { lineOf } from '../../chess/line.js';
import { numberedMove } from '../../chess/notation.js';
import type { Advice } from '../../coach/findings/advice.js';
import type { MistakeFinding } from '../../coach/findings/finding.js';
import { MIN_REPORT_GAMES } from '../../coach/player/sample.js';
import { isLearnt } from '../../coach/training/assignment.js';
import type { HomeworkProgress } from '../../coach/training/homework.js';
import { lastDayOf, type NoPlanReason, type Week } from '../../coach/training/week/plan.js';
import type { TaskProgress } from '../../coach/training/week/progress.js';
import { type LearningTask, subjectOfTask, type Task, taskKey } from '../../coach/training/week/tasks.js';
import { range } from '../../stats/group.js';
import { dayWords } from '../gameWords.js';
import { joined } from '../lineWords.js';
import { boardPicture } from '../pictures/board.js';
import { MARKS_LEGEND, moveMark } from '../pictures/marks.js';
import { monthsPicture } from '../pictures/months.js';
import {
  asRow,
  type Button,
  code,
  type Embed,
  type Reply,
  type RichText,
  rich,
  strong,
  type Verbosity,
  withMain,
} from '../reply.js';
import {
  clockTarget,
  homeworkDetail,
  homeworkDoneWords,
  homeworkMinutes,
  homeworkName,
  progressWords,
  recapText,
  taskMinutes,
  taskName,
  taskReason,
} from '../taskWords.js';
import { firstWithin, WORD_LIMITS } from '../wordLimits.js';
import { shortened } from '../words.js';
import { attemptButtons } from './attempt.js';
import { briefFindingReply } from './briefFinding.js';
import { correctionButtons } from './lineButtons.js';
import { findingEmbed } from './mistakeFindings.js';
import { openButton } from './openButtons.js';
import { TODAY_BUTTON, weekButton } from './weekButtons.js';

interface Item {
  readonly isDone: boolean;
  readonly name: string;
  /** For its button, where the name would not tell it from others. */
  readonly label?: string;
  readonly minutes: string;
  readonly detail: RichText;
  /** What the first screen says of it, from the longest down. */
  readonly brief: readonly [RichText, RichText];
  readonly button: Omit<Button, 'label'>;
}

const LABEL_LENGTH = 30;
/** Of homework that the first screen has no place for. */
const MOST_LISTED = 10;

function buttonFor(task: Task): Item['button'] {
  if (task.kind === 'drill') return { command: 'drill', state: ['start'] };
  return task.kind === 'clock'
    ? openButton('', 'timeprofile')
    : { command: 'week', state: ['task', taskKey(task)] };
}

function taskItem(task: TaskProgress, due: number): Item {
  const [reason, progress] = [taskReason(task, due), progressWords(task)];
  const detail = rich`${reason} ${progress}`;
  // A clock task means nothing without its target.
  const aim = task.kind === 'clock' ? [clockTarget(task)] : [];
  return {
    brief: [aim.length > 0 || progress ? joined([...aim, progress].filter(Boolean), ' ') : reason, aim],
    isDone: task.isDone,
    name: taskName(task),
    minutes: taskMinutes(task),
    detail,
    button: buttonFor(task),
  };
}

function homeworkItem(homework: HomeworkProgress): Item {
  const button = { command: 'week', state: ['homework', String(homework.id)] };
  const when = homework.isOverdue ? 'overdue' : `for ${dayWords(homework.dueDay)}`;
  return {
    brief: [
      rich`${homeworkName(homework)}, ${when}: ${homeworkDoneWords(homework)}.`,
      rich`${homeworkName(homework)}: ${homeworkDoneWords(homework)}.`,
    ],
    isDone: isLearnt(homework),
    name: 'Homework',
    label: `Homework: ${shortened(homeworkName(homework), LABEL_LENGTH)}`,
    minutes: homeworkMinutes(homework),
    detail: homeworkDetail(homework),
    button,
  };
}

function itemHead({ isDone, name }: Item, i: number): RichText {
  return rich`${isDone ? '✅' : '⬜'} ${strong(`${i + 1}) ${name}`)}`;
}

const NO_PLAN_TEXTS: Record<NoPlanReason, RichText> = {
  unfetched: rich`Your games could not be fetched yet, so ask again in a few minutes.`,
  tooFewGames: rich`I need ${MIN_REPORT_GAMES} finished games against people, so play a few and come back.`,
  unanalysed: rich`Stockfish has not been through all of your games yet, so ask again in a few minutes.`,
  nothingFound: rich`Nothing new was found to work on. ${code('/book')} keeps what you mean to play.`,
};

function itemsOf({ homework, tasks, due }: Week): Item[] {
  return [...homework.map(homeworkItem), ...tasks.map((task) => taskItem(task, due))];
}

function itemButton({ name, label = name, button }: Item, i: number): Button {
  return { ...button, label: `${i + 1}) ${label}` };
}

function titleOf(items: readonly Item[]): string {
  return items.length > 0 && items.every(({ isDone }) => isDone) ? 'Your week: all done' : 'Your week';
}

function recapTitle(recap: readonly TaskProgress[]): string {
  return `Last week: ${recap.filter(({ isDone }) => isDone).length} of ${recap.length} done`;
}

/** Where the opening of a game is over, for its board. */
const SHOWN_PLIES = 16;

/** From the member's own games: the first mistake that is still to be fixed, or else the last game. */
function ownBoard({ tasks, lastGame }: Week): Pick<Embed, 'picture' | 'footer'> {
  const task = tasks.find((each) => each.kind === 'task' && each.source === 'mistake' && !each.isDone);
  if (task?.kind === 'task') {
    const { line, branchPly, colour } = subjectOfTask(task);
    return {
      picture: boardPicture('week', line.slice(0, branchPly), colour, [moveMark(line[branchPly], 'good')]),
      footer: `From your games: ${numberedMove(line[branchPly])} was the move.`,
    };
  }
  const line = lineOf(lastGame?.game.moves.slice(0, SHOWN_PLIES) ?? []);
  const last = line.at(-1);
  return lastGame && last
    ? {
        picture: boardPicture('week', line, lastGame.colour),
        footer: `Your last game, after ${numberedMove(last)}.`,
      }
    : {};
}

export function weekReply(week: Week): Reply {
  const { plan, noPlanReason, moreHomework } = week;
  const items = itemsOf(week);
  const board = ownBoard(week);
  const buttons = [
    TODAY_BUTTON,
    ...items.map(itemButton),
    ...asRow([
      weekButton('Details', 'details'),
      weekButton('Reminders', 'reminders'),
      weekButton('More', 'more'),
    ]),
  ];
  // The last items are the first to be cut short.
  const longCounts = range(items.length + 1).reverse();
  return firstWithin(WORD_LIMITS.week, longCounts, (longCount) => ({
    isPrivate: true,
    embeds: [
      {
        title: titleOf(items),
        paragraphs: [
          rich`${strong('Today')}: five minutes in your own openings.`,
          [],
          ...items.map((item, i) => rich`${itemHead(item, i)}. ${item.brief[i < longCount ? 0 : 1]}`),
          ...(moreHomework.length > 0 ? [rich`${moreHomework.length} more under ${strong('Details')}.`] : []),
          ...(noPlanReason ? [NO_PLAN_TEXTS[noPlanReason]] : []),
          ...(plan?.recap.length ? [[`${recapTitle(plan.recap)}.`]] : []),
        ],
        ...board,
      },
    ],
    buttons,
  }));
}

export function weekDetailsReply(week: Week): Reply {
  const { plan, noPlanReason, months, moreHomework } = week;
  const shown = itemsOf(week);
  const items = [...shown, ...moreHomework.slice(0, MOST_LISTED).map(homeworkItem)];
  const picture = monthsPicture(months);
  const notes = [
    plan && `These stay until ${dayWords(lastDayOf(plan))}, and tick themselves off.`,
    picture && 'The bands are margins of error.',
  ];
  return {
    isPrivate: true,
    embeds: [
      ...(plan?.recap.length
        ? [{ title: recapTitle(plan.recap), paragraphs: plan.recap.map(recapText) }]
        : []),
      {
        title: titleOf(items),
        paragraphs: [
          ...items.map((item, i) => rich`${itemHead(item, i)} (${item.minutes}). ${item.detail}`),
          ...(noPlanReason ? [NO_PLAN_TEXTS[noPlanReason]] : []),
        ],
        picture,
        footer: notes.filter(Boolean).join(' '),
      },
    ],
    buttons: items.map(itemButton).slice(shown.length),
  };
}

/** A theme's examples all have the answer that its title gives away, so Today practises it instead. */
export function drillTaskButton(task: LearningTask): Button {
  if (task.finding && task.finding.kind !== 'position') return TODAY_BUTTON;
  return { ...weekButton('Drill this move', 'drill', taskKey(task)), isInPlace: true };
}

export function findingTaskReply(
  task: LearningTask,
  finding: Advice<MistakeFinding>,
  form: Verbosity,
): Reply {
  if (form === 'full')
    return {
      isPrivate: true,
      embeds: [{ ...findingEmbed(finding), picture: undefined, footer: MARKS_LEGEND }],
    };
  return briefFindingReply(finding, {
    isPrivate: true,
    buttons: withMain([
      drillTaskButton(task),
      ...attemptButtons(finding.mistakes[0], finding.mistakes.at(1)),
      ...correctionButtons(finding.mistakes[0]),
      weekButton('Details', 'taskDetails', taskKey(task)),
    ]),
  });
}
