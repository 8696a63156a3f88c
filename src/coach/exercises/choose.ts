import { sum } from '../../stats/describe.js';
import { rankBy } from '../../stats/group.js';
import type { Exercise, Mix } from './exercise.js';

/** An exercise this far from the fitting rating is as bad a choice as one too many of its kind. */
const RATING_STEP = 150;

/** Near that rating and in that mix, with no answer twice. `luck`, from 0 to 1, rounds the mix another way each day. */
export function chooseExercises<E extends Exercise>(
  offered: readonly E[],
  count: number,
  { rating, mix, luck }: { readonly rating: number; readonly mix: Mix; readonly luck: () => number },
): E[] {
  const places = new Map(Object.entries(mix).map(([kind, share]) => [kind, share * count + luck()]));
  const chosen: E[] = [];
  const merit = (exercise: E): number =>
    (places.get(exercise.kind) ?? 0) -
    sum(chosen.map(({ kind }) => Number(kind === exercise.kind))) -
    Math.abs(exercise.rating - rating) / RATING_STEP;
  while (chosen.length < count) {
    const best = rankBy(
      offered.filter(({ answer }) => !chosen.some((each) => each.answer === answer)),
      merit,
    ).at(0);
    if (!best) break;
    chosen.push(best);
  }
  return chosen;
}
