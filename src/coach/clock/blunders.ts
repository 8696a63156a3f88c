import { isBlunder, LAST_TIMED_MOVE, type PlayerClock } from '../../model/clock/playerClock.js';
import { lowClockSeconds } from './evidence.js';
import type { ClockSample } from './timedGames.js';

const CIRCUMSTANCES = ['snap', 'usual', 'long', 'lowClock'] as const;

/** How a move was made: on a low clock, or else by its time beside the peers' mean for that move. */
export type Circumstance = (typeof CIRCUMSTANCES)[number];

export interface BlunderRate {
  readonly moves: number;
  readonly blunders: number;
}

export interface Blunders {
  /** The games with evals. */
  readonly games: number;
  readonly lowSeconds: number;
  readonly rates: readonly {
    readonly when: Circumstance;
    readonly own: BlunderRate;
    readonly other: BlunderRate;
  }[];
}

/** Before this, a quick move is a known one. */
const FIRST_MOVE = 8;
const SNAP_SHARE = 1 / 3;
const LONG_SHARE = 2;

export function changesWhen(
  sample: ClockSample,
  { seconds, left, scoreChanges = [] }: PlayerClock,
  when: Circumstance,
): number[] {
  const circumstanceAt = (move: number): Circumstance | undefined => {
    const spent = seconds[move] ?? null;
    const before = left[move - 1] ?? null;
    if (move < FIRST_MOVE || spent === null || before === null) return undefined;
    if (before < lowClockSeconds(sample)) return 'lowClock';
    const usual = sample.peerPace.seconds.mean[Math.min(move, LAST_TIMED_MOVE)];
    if (spent < SNAP_SHARE * usual) return 'snap';
    return spent > LONG_SHARE * usual ? 'long' : 'usual';
  };
  return scoreChanges.flatMap((change, move) =>
    change !== null && circumstanceAt(move) === when ? change : [],
  );
}

export function blundersOf(sample: ClockSample): Blunders {
  const gameClocks = sample.gameClocks.filter(({ own }) => own.scoreChanges);
  const rate = (who: 'own' | 'other', when: Circumstance): BlunderRate => {
    const changes = gameClocks.flatMap((clocks) => changesWhen(sample, clocks[who], when));
    return { moves: changes.length, blunders: changes.filter(isBlunder).length };
  };
  return {
    games: gameClocks.length,
    lowSeconds: lowClockSeconds(sample),
    rates: CIRCUMSTANCES.map((when) => ({ when, own: rate('own', when), other: rate('other', when) })),
  };
}
