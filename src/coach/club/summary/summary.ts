import { type Steps, step } from '../../../base/steps.js';
import { WEEK_MS } from '../../../base/time.js';
import { round } from '../../../stats/describe.js';
import { type BriefFinding, briefOf, isMistake } from '../../findings/finding.js';
import type { FindingList } from '../../findings/findings.js';
import { historySteps } from '../../findings/history.js';
import { type Mended, mendedMistakes } from '../../findings/mended.js';
import { type Accuracy, accuracyOf, ownLoss } from '../../player/accuracy.js';
import { type CoachedPlayer, withDeliberateMovesOnly } from '../../player/coachedPlayer.js';
import { MIN_REPORT_GAMES } from '../../player/sample.js';
import { type Month, monthsOf } from './months.js';
import { puzzleIn, type WeeklyPuzzle } from './puzzle.js';
import { type RecentPlay, recentPlayOf } from './recentPlay.js';
import { type Topic, topicsOf } from './topics.js';

/** What the engine has found in a member's games, as far as their week, their coach and the weekly post need it. */
export interface Summary {
  readonly accuracy: Accuracy | undefined;
  readonly costliest: BriefFinding | undefined;
  readonly topics: readonly Topic[];
  /** For each of the latest games: when it was played, and the winning chance that it gave up a move. */
  readonly losses: readonly (readonly [playedAtMs: number, loss: number])[];
  readonly mended: readonly Mended[];
  readonly puzzle: WeeklyPuzzle | undefined;
  readonly months: readonly Month[];
  readonly recent?: RecentPlay;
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

export function* summarySteps(
  member: CoachedPlayer,
  { findings }: FindingList,
  nowMs: number,
): Steps<Summary> {
  const player = withDeliberateMovesOnly(member);
  if (player.sample.games.length < MIN_REPORT_GAMES) return EMPTY_SUMMARY;
  const history = yield* historySteps(player);
  return {
    accuracy: accuracyOf(player),
    costliest: findings.filter(isMistake).map(briefOf).at(0),
    topics: yield* step(() => topicsOf(player)),
    losses: history.scans.map((scan) => [scan.sampled.game.playedAtMs ?? 0, round(ownLoss(scan), 4)]),
    mended: yield* step(() => mendedMistakes(history)),
    puzzle: yield* step(() => puzzleIn(history, nowMs - WEEK_MS)),
    months: monthsOf(player),
    recent: yield* recentPlayOf(history),
  };
}
