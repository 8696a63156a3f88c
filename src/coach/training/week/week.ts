import { rankBy } from '../../../stats/group.js';
import type { Month } from '../../club/summary/months.js';
import { type HomeworkProgress, isLearnt } from '../homework.js';
import { MAX_TASKS, type WeekPlan } from './plan.js';
import type { TaskProgress } from './progress.js';

export type NoPlanReason = 'unfetched' | 'tooFewGames' | 'unanalysed' | 'nothingFound';

/** All that `/week` shows. */
export interface Week {
  readonly plan: WeekPlan | undefined;
  /** Why there is none. */
  readonly lack: NoPlanReason | undefined;
  /** Homework takes the places of the last tasks. */
  readonly homework: readonly HomeworkProgress[];
  readonly tasks: readonly TaskProgress[];
  readonly due: number;
  readonly months: readonly Month[];
}

/** Homework keeps its place until it is both learnt and past its date. Where there is too much, the unlearnt comes first. */
export function withHomework(
  homework: readonly HomeworkProgress[],
  tasks: readonly TaskProgress[],
): Pick<Week, 'homework' | 'tasks'> {
  const open = homework.filter((each) => !each.isPast || !isLearnt(each));
  const kept = rankBy(open, (each) => Number(!isLearnt(each))).slice(0, MAX_TASKS);
  return {
    homework: open.filter((each) => kept.includes(each)),
    tasks: tasks.slice(0, MAX_TASKS - kept.length),
  };
}
