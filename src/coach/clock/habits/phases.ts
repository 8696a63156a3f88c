import { PHASES } from '../../../model/clock/playerClock.js';
import { mean } from '../../../stats/describe.js';
import {
  type Costed,
  clockWorth,
  isClearlyPositive,
  moveNumbersOf,
  NOTABLE_RATIO,
  type Pacing,
  pacingOver,
} from '../evidence.js';
import { type LongThink, longThinkOf } from '../longThink.js';
import type { ClockSample } from '../timedGames.js';

type PhaseHabit = (
  | { kind: 'slowOpening'; longThink: LongThink | undefined }
  | { kind: 'rushedMiddlegame' | 'slowMiddlegame' }
) &
  Pacing;

const [OPENING, MIDDLEGAME] = PHASES;

export function phaseHabits(sample: ClockSample): Costed<PhaseHabit>[] {
  return [OPENING, MIDDLEGAME].flatMap((phase): Costed<PhaseHabit>[] => {
    const measured = pacingOver(sample, moveNumbersOf(phase));
    if (!measured) return [];
    const { excess, ...pacing } = measured;
    const cost = clockWorth(sample, Math.abs(mean(excess)));
    if (pacing.seconds > NOTABLE_RATIO * pacing.peerSeconds && isClearlyPositive(excess)) {
      return phase === OPENING
        ? [{ kind: 'slowOpening', ...pacing, longThink: longThinkOf(sample), cost }]
        : [{ kind: 'slowMiddlegame', ...pacing, cost }];
    }
    const isRushed =
      NOTABLE_RATIO * pacing.seconds < pacing.peerSeconds &&
      isClearlyPositive(excess.map((seconds) => -seconds));
    return phase === MIDDLEGAME && isRushed ? [{ kind: 'rushedMiddlegame', ...pacing, cost }] : [];
  });
}
