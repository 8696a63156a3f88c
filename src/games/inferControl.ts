import { median } from '../stats/describe.js';
import { rankBy } from '../stats/group.js';
import type { SecondsByPly } from './game.js';
import type { TimeControl } from './timeControl.js';

/** A game's clocks, and the times that it states for its moves. */
export interface Times {
  readonly clocks: SecondsByPly;
  readonly elapsed: SecondsByPly | undefined;
}

const USUAL_MINUTES = [
  1, 2, 3, 4, 5, 7, 8, 10, 12, 15, 20, 25, 30, 35, 40, 45, 50, 55, 60, 65, 70, 75, 80, 90, 100, 105, 110, 120,
  150,
];
const USUAL_INCREMENTS = [0, 1, 2, 3, 5, 10, 15, 20, 30, 60];
/** Before any second period. */
const FIRST_PERIOD_PLIES = 60;
/** The quickest of a game's moves takes less than this share of the increment, or a few seconds without one. */
const QUICKEST = { share: 0.4, seconds: 3 };
/** Ninety minutes is hardly ever played with anything else. */
const STANDARD: TimeControl = { baseSeconds: 5400, incrementSeconds: 30 };

/** What the quicker player has left after the first move. */
export const LEAST_START_SHARE = 0.88;
/** Nobody plays an hour with two seconds a move: such a rise is a longer increment less a slow move. */
const LEAST_INCREMENT_SHARE = 1 / 600;

/** The greater of both sides' first clocks. A board may have missed the first move's. */
export function startingClock(clocks: SecondsByPly): number | undefined {
  const first = [0, 1].flatMap((ply) => clocks[ply] ?? clocks[ply + 2] ?? []);
  return first.length > 0 ? Math.max(...first) : undefined;
}

/** By how much the clock rose with each move, and then with the move's own time added. */
export function risesIn({ clocks, elapsed }: Times): {
  readonly bare: number[];
  readonly withElapsed: number[];
} {
  const moves = clocks.slice(2, FIRST_PERIOD_PLIES).flatMap((after, earlier) => {
    const before = clocks[earlier];
    return after === null || before === null
      ? []
      : { rise: after - before, spent: elapsed?.[earlier + 2] ?? null };
  });
  return {
    bare: moves.map(({ rise }) => rise),
    withElapsed: moves.flatMap(({ rise, spent }) => (spent === null ? [] : rise + spent)),
  };
}

export function inferIncrement(times: Times): number | undefined {
  const { bare, withElapsed } = risesIn(times);
  if (withElapsed.length > 0) {
    const gain = median(withElapsed);
    const [nearest] = rankBy(USUAL_INCREMENTS, (each) => -Math.abs(each - gain));
    return Math.abs(nearest - gain) <= QUICKEST.seconds ? nearest : undefined;
  }
  // The second greatest, since an arbiter may have given time once.
  const rise = rankBy(bare, Number).at(1) ?? Number.NEGATIVE_INFINITY;
  if (rise <= 0) return rise >= -QUICKEST.seconds ? 0 : undefined;
  return USUAL_INCREMENTS.find((each) => rise <= each && rise >= (1 - QUICKEST.share) * each);
}

/** The shortest usual time that the first clocks fit. Some clocks add the increment before the first move. */
function inferBaseSeconds(clocks: SecondsByPly, incrementSeconds: number): number | undefined {
  const start = startingClock(clocks) ?? Number.NaN;
  return USUAL_MINUTES.map((minutes) => 60 * minutes).find(
    (base) => start <= base + 3 * incrementSeconds && start >= LEAST_START_SHARE * base,
  );
}

/** Nothing unless the clocks show both the time and the increment. */
export function inferControl(times: Times): TimeControl | undefined {
  const incrementSeconds = inferIncrement(times);
  if (incrementSeconds === undefined)
    return inferBaseSeconds(times.clocks, STANDARD.incrementSeconds) === STANDARD.baseSeconds
      ? STANDARD
      : undefined;
  const baseSeconds = inferBaseSeconds(times.clocks, incrementSeconds);
  if (baseSeconds === undefined) return undefined;
  const isUnusual = incrementSeconds > 0 && incrementSeconds < LEAST_INCREMENT_SHARE * baseSeconds;
  return isUnusual && !times.elapsed ? undefined : { baseSeconds, incrementSeconds };
}
