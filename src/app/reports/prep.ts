import type { Book } from '../../coach/book/book.js';
import type { Sample } from '../../coach/player/sample.js';
import { DEFAULT_WINDOW } from '../../coach/player/window.js';
import { type Plan, planFor, type Scouted, scout } from '../../coach/prep/prep.js';
import { type Analysis, coach, engineState, judged, scanOpenings } from './analysis.js';
import type { ScanProgress } from './reports.js';

const CONFIRMING_MS = 2 * 60_000;

/** What the asker plays on purpose says nothing of their opponent. */
export function scoutOpponent(analysis: Analysis, sample: Sample): Scouted {
  const plain = { ...analysis, deliberateMovesOf: undefined };
  return scout(
    coach(plain, sample),
    coach(plain, { ...sample, played: sample.played.slice(0, DEFAULT_WINDOW) }),
  );
}

/** Without the engine. */
export function draftPlan(analysis: Analysis, caller: Sample, book: Book, opponent: Sample): Plan {
  return planFor(coach(analysis, caller), book, scoutOpponent(analysis, opponent), 'working');
}

/** Waits for the engine to scan the opponent's latest games, and to confirm what is found. */
export async function prepare(
  analysis: Analysis,
  caller: Sample,
  book: Book,
  scouted: Scouted,
  onScan: (progress: ScanProgress) => void,
): Promise<Plan> {
  const { played } = scouted.recent.sample;
  await scanOpenings(analysis, scouted.recent, played, (scanned) =>
    onScan({ scanned, games: played.length }),
  );
  const player = coach(analysis, caller);
  return judged(analysis, () => planFor(player, book, scouted, engineState(analysis)), {
    budgetMs: CONFIRMING_MS,
  });
}
