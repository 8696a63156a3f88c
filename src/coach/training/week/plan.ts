import { dayIn, sundayOf } from '../../../base/calendar.js';
import { distinctBy, rankBy } from '../../../stats/group.js';
import type { Month } from '../../club/summary/months.js';
import { adviceOn } from '../../findings/advice.js';
import type { Finding } from '../../findings/finding.js';
import { bookGaps } from '../../findings/gaps.js';
import type { CoachedPlayer } from '../../player/coachedPlayer.js';
import { OPENING_PLIES } from '../../player/graphs.js';
import type { GameSide } from '../../player/sample.js';
import { reachOfBook } from '../../repertoire/book/coverage.js';
import { suggestReport } from '../../suggest/suggest.js';
import { type Activity, gamesSince, isLearnt, type Unsaved, visitsTo } from '../assignment.js';
import { NEW_CARDS_A_DAY } from '../deck.js';
import type { HomeworkProgress } from '../homework.js';
import { type ClockTask, clockTasks } from './clockTask.js';
import type { TaskProgress } from './progress.js';
import type { DrillTask, LearningTask, Task, Valued } from './tasks.js';
import { findingTasks, suggestionTasks, taskKey } from './tasks.js';

export interface WeekPlan {
  readonly madeAtMs: number;
  readonly timeZone: string;
  /** They follow the moves to learn, which are assignments. */
  readonly habits: readonly (DrillTask | ClockTask)[];
  /** How many of the tasks homework had left room for when the member last looked. */
  readonly shown: number;
  /** How the plan before it went. */
  readonly recap: readonly TaskProgress[];
}

/** All that a plan goes by, beside the games. */
export interface Training extends Pick<Activity, 'foundAtMs'> {
  readonly findings: readonly Finding[];
  readonly due: number;
  readonly lastTasks: readonly Task[];
  readonly nowMs: number;
}

const MAX_TASKS = 3;
const MAX_LEARNING_TASKS = 2;
const DRILL_DAYS = 3;
/** In points in 100 games, for each due position up to a round's worth. This is judgement. */
const WORTH_A_DUE_POSITION = 0.02;
/** A move or habit that was set last week makes room for another, unless it is worth far more. */
const REPEATED = 0.4;
/** A plan that is made this late in a week lasts through the next. */
const SHORTEST_PLAN_DAYS = 3;

/** The Sunday on which it ends, in days since 1970. */
export function lastDayOf({ madeAtMs, timeZone }: WeekPlan): number {
  return sundayOf(dayIn(timeZone, madeAtMs) + SHORTEST_PLAN_DAYS);
}

export function isCurrent(plan: WeekPlan, nowMs: number): boolean {
  return dayIn(plan.timeZone, nowMs) <= lastDayOf(plan);
}

/** Not if it is homework already, or has been learnt and not missed since. */
function isStillToLearn(
  player: CoachedPlayer,
  { foundAtMs }: Training,
  task: Unsaved<LearningTask>,
): boolean {
  const [card] = task.cards;
  const answer = task.moves[card.moves.length];
  if (task.moves.length > OPENING_PLIES || player.repertoire.chosen.homework?.has(card.position))
    return false;
  const learntAtMs = foundAtMs(card.position, answer);
  const games = gamesSince(player.sample.games, learntAtMs);
  const { came, played } = visitsTo({ ...task, cards: [card] }, { games, answerTo: () => answer });
  return learntAtMs === 0 || played < came;
}

export function chooseTasks(player: CoachedPlayer, training: Training): Task[] {
  const { findings, due, lastTasks, nowMs } = training;
  const gaps = Object.values(player.repertoire.chosen.books ?? {}).flatMap((book) =>
    bookGaps(player, book, reachOfBook(player, book).turns),
  );
  const lastKeys = lastTasks.filter(({ kind }) => kind !== 'drill').map(taskKey);
  const best = (valued: readonly Valued[]): Valued[] =>
    rankBy(valued, ({ task, worth }) => worth * (lastKeys.includes(taskKey(task)) ? REPEATED : 1));
  const open = [
    ...findingTasks(player, adviceOn(player, [...findings, ...gaps]), nowMs),
    ...suggestionTasks(player, suggestReport(player, findings).suggestions, nowMs),
  ].filter(({ task }) => isStillToLearn(player, training, task));
  const drill: Valued = {
    task: { kind: 'drill', days: DRILL_DAYS },
    worth: WORTH_A_DUE_POSITION * Math.min(due, NEW_CARDS_A_DAY),
  };
  const chosen = best([
    ...distinctBy(best(open), ({ task }) => taskKey(task)).slice(0, MAX_LEARNING_TASKS),
    ...(due > 0 ? [drill] : []),
    ...clockTasks(player),
  ]);
  // A move is learnt before it is drilled.
  return rankBy(chosen.slice(0, MAX_TASKS), ({ task }) => Number(task.kind === 'task')).map(
    ({ task }) => task,
  );
}

export type NoPlanReason = 'unfetched' | 'tooFewGames' | 'unanalysed' | 'nothingFound';

/** All that `/week` shows. */
export interface Week {
  readonly plan: WeekPlan | undefined;
  readonly noPlanReason: NoPlanReason | undefined;
  /** Homework takes the places of the last tasks. */
  readonly homework: readonly HomeworkProgress[];
  /** That for which there is no place. */
  readonly moreHomework: readonly HomeworkProgress[];
  readonly tasks: readonly TaskProgress[];
  readonly due: number;
  readonly months: readonly Month[];
  readonly lastGame?: GameSide;
}

/** Homework keeps its place until it is both learnt and past its date. Where there is too much, the unlearnt comes first. */
export function withHomework(
  homework: readonly HomeworkProgress[],
  tasks: readonly TaskProgress[],
): Pick<Week, 'homework' | 'moreHomework' | 'tasks'> {
  const open = homework.filter((each) => !each.isPast || !isLearnt(each));
  const kept = rankBy(open, (each) => Number(!isLearnt(each))).slice(0, MAX_TASKS);
  return {
    homework: open.filter((each) => kept.includes(each)),
    moreHomework: open.filter((each) => !kept.includes(each)),
    tasks: tasks.slice(0, MAX_TASKS - kept.length),
  };
}
