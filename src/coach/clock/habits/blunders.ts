import { isBlunder } from '../../../model/clock/playerClock.js';
import { round } from '../../../stats/describe.js';
import { changesWhen } from '../blunders.js';
import { type Costed, lowClockSeconds, paired } from '../evidence.js';
import type { ClockSample } from '../timedGames.js';

interface BlunderHabit {
  readonly kind: 'snapBlunders' | 'lowClockBlunders';
  readonly games: number;
  readonly lowSeconds: number;
  readonly blunders: number;
  readonly otherBlunders: number;
}

/** About what a blunder of two pawns or more takes off a club player's expected score. */
const POINTS_A_BLUNDER = 0.2;

export function blunderHabits(sample: ClockSample): Costed<BlunderHabit>[] {
  const gameClocks = sample.gameClocks.filter(({ own }) => own.scoreChanges);
  return (['snap', 'lowClock'] as const).flatMap((when): Costed<BlunderHabit>[] => {
    const { games, own, other, isAbove } = paired(
      gameClocks,
      (side) => changesWhen(sample, side, when).filter(isBlunder).length,
    );
    if (!isAbove || own < other + 0.1) return [];
    return [
      {
        kind: `${when}Blunders`,
        games,
        lowSeconds: lowClockSeconds(sample),
        blunders: round(own * games),
        otherBlunders: round(other * games),
        cost: 100 * POINTS_A_BLUNDER * (own - other),
      },
    ];
  });
}
