import { mean, round, sum, variance } from '../../../stats/describe.js';
import { rankBy } from '../../../stats/group.js';
import { type Costed, clockWorth, middlegameTimes, paired } from '../evidence.js';
import type { ClockSample } from '../timedGames.js';

interface EvenPace {
  readonly kind: 'evenPace';
  readonly games: number;
  readonly longest: number;
  readonly otherLongest: number;
}

const LONGEST_THINKS = 3;

/** Strong players vary their time more (Sigman et al., Fig. 1F). */
export function evenPace(sample: ClockSample): Costed<EvenPace>[] {
  const spread = paired(
    sample.gameClocks,
    (side) => Math.sqrt(variance(middlegameTimes(side))) / mean(middlegameTimes(side)),
  );
  if (!spread.isBelow || spread.own > 0.85 * spread.other) return [];
  const longest = paired(
    sample.gameClocks,
    (side) =>
      sum(rankBy(middlegameTimes(side), Number).slice(0, LONGEST_THINKS)) / sum(middlegameTimes(side)),
  );
  const misplaced =
    (longest.other - longest.own) * mean(sample.gameClocks.map(({ own }) => sum(middlegameTimes(own))));
  return [
    {
      kind: 'evenPace',
      games: spread.games,
      longest: round(longest.own, 2),
      otherLongest: round(longest.other, 2),
      cost: clockWorth(sample, misplaced),
    },
  ];
}
