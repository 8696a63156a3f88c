import type { Sample } from '../../coach/player/sample.js';
import type { Book } from '../../coach/repertoire/book/book.js';
import { type Built, buildBook } from '../../coach/repertoire/book/build.js';
import { type Analysis, coach, engineState, judged } from '../reports/analysis.js';

const BUILDING_MS = 5 * 60_000;

/** What `present` lacks. A last pass fills the places of positions that the engine has left unanswered. */
export async function builtFor(
  analysis: Analysis,
  sample: Sample,
  present: Book,
  size: number,
): Promise<Built> {
  const player = coach(analysis, sample);
  await judged(analysis, () => buildBook(player, present, size, !engineState(analysis)), {
    budgetMs: BUILDING_MS,
  });
  return buildBook(player, present, size, false);
}
