import { dayIn, sundayOf } from '../../../calendar.js';
import type { PositionKey } from '../../../chess/board.js';
import { groupBy, rankBy } from '../../../stats/group.js';
import type { MistakesReport } from '../../findings/findings.js';
import type { Advice, CoachedPlayer } from '../../player/coachedPlayer.js';
import { OPENING_PLIES } from '../../player/graphs.js';
import type { Book } from '../../repertoire/book/book.js';
import { type CardSource, type Drill, NEW_CARDS_A_DAY } from '../deck.js';
import { visitsTo } from '../visits.js';
import { clockTasks } from './clockTask.js';
import { gapTasks, mistakeTasks, suggestionTasks } from './learningTasks.js';
import type { TaskProgress } from './progress.js';
import { type LearningTask, type Task, taskKey, type Valued } from './task.js';

export interface WeekPlan {
  readonly madeAtMs: number;
  readonly timeZone: string;
  readonly tasks: readonly Task[];
  /** How many of them the member has seen, since homework may have taken the others' places. */
  readonly shown: number;
  /** How the plan before it went. */
  readonly recap: readonly TaskProgress[];
}

/** All that a plan goes by, beside the games. */
export interface Training {
  readonly books: readonly Book[];
  readonly due: number;
  /** The card that a drill would ask in that position. */
  readonly drillAt: (position: PositionKey) => Drill | undefined;
  readonly lastTasks: readonly Task[];
}

export const MAX_TASKS = 3;
const MAX_LEARNING_TASKS = 2;
const DRILL_DAYS = 3;
/** In points in 100 games, for each due position up to a round's worth. This is judgement. */
const WORTH_A_DUE_POSITION = 0.02;
/** A move or habit that was set last week makes room for another, unless it is worth far more. */
const REPEATED = 0.4;
/** A plan that is made this late in a week lasts through the next. */
const SHORTEST_PLAN_DAYS = 3;
const CHOSEN_SOURCES: readonly CardSource[] = ['homework', 'goal', 'book'];

/** The Sunday on which it ends, in days since 1970. */
export function lastDayOf({ madeAtMs, timeZone }: WeekPlan): number {
  return sundayOf(dayIn(timeZone, madeAtMs) + SHORTEST_PLAN_DAYS);
}

export function isCurrent(plan: WeekPlan, nowMs: number): boolean {
  return dayIn(plan.timeZone, nowMs) <= lastDayOf(plan);
}

/** Without the cards for whose position the player has chosen another move. Nothing if the first is one of those. */
function withoutClashes(
  { drillAt }: Training,
  { task, worth }: Valued<LearningTask>,
): Valued<LearningTask> | [] {
  const cards = task.cards.filter(({ position, answer }) => {
    const drill = drillAt(position);
    return !drill || drill.answer.move === answer || !CHOSEN_SOURCES.includes(drill.source);
  });
  return cards[0] === task.cards[0] ? { task: { ...task, cards }, worth } : [];
}

/** Not if it is homework already, or has been learnt and not missed since. */
function isStillToLearn(
  { sample }: CoachedPlayer,
  { drillAt }: Training,
  { cards: [card], moves }: LearningTask,
): boolean {
  const drill = drillAt(card.position);
  if (moves.length > OPENING_PLIES) return false;
  if (drill?.answer.move !== card.answer) return true;
  const since = sample.played.filter(({ game }) => (game.playedAtMs ?? 0) > drill.reviewedAtMs);
  const { came, played } = visitsTo([card], since);
  return drill.source !== 'homework' && (drill.streak === 0 || played < came);
}

export function chooseTasks(
  player: CoachedPlayer,
  training: Training,
  mistakes?: MistakesReport,
): Advice & { readonly tasks: readonly Task[] } {
  const { books, due, lastTasks } = training;
  const sources = [
    mistakeTasks(player, mistakes),
    ...books.map((book) => gapTasks(player, book)),
    suggestionTasks(player),
  ];
  const lastKeys = lastTasks.filter(({ kind }) => kind !== 'drill').map(taskKey);
  const best = (valued: readonly Valued[]): Valued[] =>
    rankBy(valued, ({ task, worth }) => worth * (lastKeys.includes(taskKey(task)) ? REPEATED : 1));

  const open = best(
    sources
      .flatMap(({ found }) => found)
      .flatMap((each) => withoutClashes(training, each))
      .filter(({ task }) => isStillToLearn(player, training, task)),
  );
  const learning = Array.from(groupBy(open, ({ task }) => taskKey(task)).values(), ([first]) => first);
  const drill: Valued = {
    task: { kind: 'drill', days: DRILL_DAYS },
    worth: WORTH_A_DUE_POSITION * Math.min(due, NEW_CARDS_A_DAY),
  };
  const chosen = best([
    ...learning.slice(0, MAX_LEARNING_TASKS),
    ...(due > 0 ? [drill] : []),
    ...clockTasks(player),
  ]);
  // A move is learnt before it is drilled.
  const tasks = rankBy(chosen.slice(0, MAX_TASKS), ({ task }) => Number(task.kind === 'learn')).map(
    ({ task }) => task,
  );
  return { tasks, unjudged: sources.flatMap(({ unjudged }) => unjudged) };
}
