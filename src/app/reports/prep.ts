import type { Sample } from '../../coach/player/sample.js';
import { scanSteps } from '../../coach/player/scan.js';
import { DEFAULT_WINDOW } from '../../coach/player/window.js';
import { type Plan, planFor, type Scouted, scoutSteps } from '../../coach/prep/prep.js';
import type { Book } from '../../coach/repertoire/book/book.js';
import { inSteps, yieldToEventLoop } from '../runtime/eventLoop.js';
import { type Analysis, coach, engineState, judged, scanOpenings } from './analysis.js';
import type { ScanProgress } from './reports.js';

const CONFIRMING_MS = 2 * 60_000;

/** What the asker plays on purpose says nothing of their opponent. */
export async function scoutOpponent(analysis: Analysis, sample: Sample): Promise<Scouted> {
  const plain = { ...analysis, deliberateMovesOf: undefined };
  await yieldToEventLoop();
  const whole = coach(plain, sample);
  await yieldToEventLoop();
  const recent = coach(plain, { ...sample, played: sample.played.slice(0, DEFAULT_WINDOW) });
  await inSteps(scanSteps(recent.scans, recent.sample.played));
  return inSteps(scoutSteps(whole, recent));
}

/** Without the engine. */
export async function draftPlan(
  analysis: Analysis,
  caller: Sample,
  book: Book,
  opponent: Sample,
): Promise<Plan> {
  const scouted = await scoutOpponent(analysis, opponent);
  await yieldToEventLoop();
  return planFor(coach(analysis, caller), book, scouted, 'working');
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
