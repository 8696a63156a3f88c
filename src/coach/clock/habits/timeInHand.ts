import { clockScale } from '../../../model/clock/clock.js';
import { mean, round } from '../../../stats/describe.js';
import { type Costed, clockWorth, hasLost, isClearlyGreater, lastClock } from '../evidence.js';
import type { ClockSample } from '../timedGames.js';

interface TimeInHand {
  readonly kind: 'timeInHand';
  readonly games: number;
  readonly seconds: number;
  readonly otherGames: number;
  readonly otherSeconds: number;
}

export function timeInHand(sample: ClockSample): Costed<TimeInHand>[] {
  const onBoard = sample.gameClocks.filter(
    ({ sampled }) => sampled.game.ending === 'mate' || sampled.game.ending === 'resignation',
  );
  const [own, other] = (['own', 'other'] as const).map((who) =>
    onBoard
      .filter((clocks) => hasLost(clocks, clocks[who]))
      .map((clocks) => lastClock(clocks[who]))
      .filter(Number.isFinite),
  );
  const spare = mean(own) - mean(other);
  const scale = clockScale(sample.timeControl);
  if (!isClearlyGreater(own, other) || spare < 0.12 * scale || mean(own) < 0.3 * scale) return [];
  const cost = (clockWorth(sample, spare) * own.length) / sample.gameClocks.length;
  return [
    {
      kind: 'timeInHand',
      games: own.length,
      seconds: round(mean(own)),
      otherGames: other.length,
      otherSeconds: round(mean(other)),
      cost,
    },
  ];
}
