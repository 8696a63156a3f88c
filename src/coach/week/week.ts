import { type HomeworkProgress, isLearnt } from '../class/homework.js';
import type { Month } from '../summary/months.js';
import { MAX_TASKS, type WeekPlan } from './plan.js';
import type { TaskProgress } from './progress.js';

/** All that `/week` shows. */
export interface Week {
  /** Absent while there are too few games for one, or nothing to do. */
  readonly plan: WeekPlan | undefined;
  /** Homework takes the places of the last tasks. */
  readonly homework: readonly HomeworkProgress[];
  readonly tasks: readonly TaskProgress[];
  readonly due: number;
  readonly hasEnoughGames: boolean;
  readonly months: readonly Month[];
}

/** The homework that is still to do comes first, and what is done keeps its place only while there is room. */
export function withHomework(
  homework: readonly HomeworkProgress[],
  tasks: readonly TaskProgress[],
): Pick<Week, 'homework' | 'tasks'> {
  const open = homework.filter((each) => !isLearnt(each)).slice(0, MAX_TASKS);
  const kept = tasks.slice(0, MAX_TASKS - open.length);
  return { homework: [...open, ...homework.filter(isLearnt)].slice(0, MAX_TASKS - kept.length), tasks: kept };
}
