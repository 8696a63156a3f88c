import { round } from '../../../stats/describe.js';
import { type Steps, step } from '../../../steps.js';
import { WEEK_MS } from '../../../time.js';
import { type BriefFinding, briefOf, costedIn } from '../../findings/brief.js';
import { mistakesSteps } from '../../findings/findings.js';
import { type Mended, mendedMistakes } from '../../findings/mended.js';
import { type Accuracy, ownLoss } from '../../player/accuracy.js';
import type { Advice, CoachedPlayer } from '../../player/coachedPlayer.js';
import { MIN_REPORT_GAMES } from '../../player/sample.js';
import { DEFAULT_WINDOW } from '../../player/window.js';
import { type Month, monthsOf } from './months.js';
import { type Puzzle, puzzleIn } from './puzzle.js';
import { type Topic, topicsOf } from './topics.js';

/** What the engine has found in a member's games, as far as their week, their coach and the weekly post need it. */
export interface Summary {
  readonly accuracy: Accuracy | undefined;
  readonly costliest: BriefFinding | undefined;
  readonly topics: readonly Topic[];
  /** For each of the latest games: when it was played, and the winning chance that it gave up a move. */
  readonly losses: readonly (readonly [playedAtMs: number, loss: number])[];
  readonly mended: readonly Mended[];
  readonly puzzle: Puzzle | undefined;
  readonly months: readonly Month[];
}

export const EMPTY_SUMMARY: Summary = {
  accuracy: undefined,
  costliest: undefined,
  topics: [],
  losses: [],
  mended: [],
  puzzle: undefined,
  months: [],
};

export function* summaryOf(
  player: CoachedPlayer,
  nowMs: number,
): Steps<Advice & { readonly summary: Summary }> {
  if (player.sample.played.length < MIN_REPORT_GAMES) return { summary: EMPTY_SUMMARY, unjudged: [] };
  const report = yield* mistakesSteps(player, undefined);
  const { history } = report;
  const mended = yield* step(() => mendedMistakes(history));
  const puzzle = yield* step(() => puzzleIn(history, nowMs - WEEK_MS));
  return {
    summary: {
      accuracy: report.accuracy,
      costliest: costedIn(report).map(briefOf).at(0),
      topics: yield* topicsOf(history),
      losses: history.scans
        .slice(0, DEFAULT_WINDOW)
        .map((scan) => [scan.played.game.playedAtMs ?? 0, round(ownLoss(scan), 4)]),
      mended: mended.found,
      puzzle: puzzle.found,
      months: monthsOf(history),
    },
    unjudged: [...report.unjudged, ...mended.unjudged, ...puzzle.unjudged],
  };
}
