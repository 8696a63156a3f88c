import { PHASES } from '../../../model/clock/playerClock.js';
import { pearson } from '../../../stats/correlation.js';
import { mean, round, sum } from '../../../stats/describe.js';
import type { Costed } from '../evidence.js';
import { clockWorth, isFullMiddlegame, middlegameTimes, moveNumbersOf, paired } from '../evidence.js';
import type { ClockSample } from '../timedGames.js';

interface CopiedPace {
  readonly kind: 'copiedPace';
  readonly games: number;
  readonly correlation: number;
  readonly otherCorrelation: number;
}

/** A hard position slows both players, so the test is whether the player follows the opponent more than the reverse. */
export function copiedPace(sample: ClockSample): Costed<CopiedPace>[] {
  const following = paired(sample.gameClocks, (side, rival, { sampled, own }) => {
    const isWhite = (side === own) === (sampled.colour === 'white');
    const pairs = moveNumbersOf(PHASES[1]).flatMap((move) => {
      const before = rival.seconds[isWhite ? move - 1 : move] ?? null;
      const reply = side.seconds[move] ?? null;
      return before === null || reply === null ? [] : [[Math.log1p(before), Math.log1p(reply)]];
    });
    return !isFullMiddlegame(pairs.length)
      ? Number.NaN
      : pearson(
          pairs.map(([before]) => before),
          pairs.map(([, reply]) => reply),
        );
  });
  if (!following.isAbove || following.own < Math.max(0.15, following.other + 0.1)) return [];
  const borrowed =
    (following.own ** 2 - Math.max(0, following.other) ** 2) *
    mean(sample.gameClocks.map(({ own }) => sum(middlegameTimes(own))));
  const correlation = round(following.own, 2);
  const otherCorrelation = round(following.other, 2);
  return [
    {
      kind: 'copiedPace',
      games: following.games,
      correlation,
      otherCorrelation,
      cost: clockWorth(sample, borrowed),
    },
  ];
}
