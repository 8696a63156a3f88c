import { clockScale } from '../../model/clock/clock.js';
import { expectedScore } from '../../model/clock/outcome.js';
import { PHASES, type Phase, type PlayerClock } from '../../model/clock/playerClock.js';
import { mean, round, sum, variance } from '../../stats/describe.js';
import { range } from '../../stats/group.js';
import { Z_95 } from '../../stats/normal.js';
import { MIN_REPORT_GAMES } from '../player/sample.js';
import type { ClockSample, GameClocks } from './timedGames.js';

/** Ten habits are tested, so each must stand this many standard errors clear of chance. */
const CLEAR_Z = 3;
export const MIN_TIMED_GAMES = 15;
/** A smaller difference in time is not worth a change of habit, however certain it is. */
export const NOTABLE_RATIO = 1.25;

/** Whether differences, one a game, are clearly above zero. Games are the unit: moves of one game go together. */
export function isClearlyPositive(differences: readonly number[]): boolean {
  return (
    differences.length >= MIN_TIMED_GAMES &&
    mean(differences) > CLEAR_Z * Math.sqrt(variance(differences) / differences.length)
  );
}

export function isClearlyGreater(a: readonly number[], b: readonly number[]): boolean {
  return (
    Math.min(a.length, b.length) >= MIN_TIMED_GAMES &&
    mean(a) - mean(b) > CLEAR_Z * Math.sqrt(variance(a) / a.length + variance(b) / b.length)
  );
}

/** A measure of the player beside the same of their opponents, over the games in which both have it. */
interface Paired {
  readonly games: number;
  readonly own: number;
  readonly other: number;
  readonly isAbove: boolean;
  readonly isBelow: boolean;
}

export function paired(
  gameClocks: readonly GameClocks[],
  measure: (side: PlayerClock, rival: PlayerClock, clocks: GameClocks) => number,
): Paired {
  const pairs = gameClocks
    .map((clocks) => [measure(clocks.own, clocks.other, clocks), measure(clocks.other, clocks.own, clocks)])
    .filter(([a, b]) => Number.isFinite(a + b));
  return {
    games: pairs.length,
    own: mean(pairs.map(([a]) => a)),
    other: mean(pairs.map(([, b]) => b)),
    isAbove: isClearlyPositive(pairs.map(([a, b]) => a - b)),
    isBelow: isClearlyPositive(pairs.map(([a, b]) => b - a)),
  };
}

export function moveNumbersOf({ firstMove, lastMove }: Phase): number[] {
  return range(lastMove + 1).slice(firstMove);
}

/** Mean seconds a move. `margin` is half the 95% interval of the player's mean. */
export interface Pacing {
  readonly games: number;
  readonly seconds: number;
  readonly margin: number;
  readonly peerSeconds: number;
}

const MIN_PEER_MOVES = 30;

/** The peers' time for a move: the band's mean, or what this game's opponent took. */
function peerSecondsAt({ peers, peerPace }: ClockSample, { other }: GameClocks, move: number): number | null {
  if (peers.kind === 'opponents') return other.seconds[move] ?? null;
  return peerPace.moves[move] >= MIN_PEER_MOVES ? peerPace.seconds.mean[move] : null;
}

/** Over the same move numbers for both. `excess` is each game's seconds beyond the peers'. */
export function pacingOver(
  sample: ClockSample,
  moves: readonly number[],
): (Pacing & { excess: number[] }) | undefined {
  const totals = sample.gameClocks
    .map((clocks) => {
      const total = { moves: 0, own: 0, peer: 0 };
      for (const move of moves) {
        const own = clocks.own.seconds[move] ?? null;
        const peer = peerSecondsAt(sample, clocks, move);
        if (own === null || peer === null) continue;
        total.moves++;
        total.own += own;
        total.peer += peer;
      }
      return total;
    })
    .filter((total) => total.moves > 0);
  if (totals.length < MIN_REPORT_GAMES) return undefined;
  const count = sum(totals.map((game) => game.moves));
  const seconds = sum(totals.map(({ own }) => own)) / count;
  const error =
    Math.sqrt(totals.length * variance(totals.map((game) => game.own - seconds * game.moves))) / count;
  return {
    games: totals.length,
    seconds: round(seconds, 2),
    margin: round(Z_95 * error, 2),
    peerSeconds: round(sum(totals.map(({ peer }) => peer)) / count, 2),
    excess: totals.map(({ own, peer }) => own - peer),
  };
}

const PRICING_MOVE = 30;

/** Points in 100 games that so many more seconds would be worth, in a level position at move 30 or the game's end. */
export function clockWorth({ gameClocks, outcome, timeControl }: ClockSample, seconds: number): number {
  const gains = gameClocks.flatMap(({ own, other }) => {
    const move = Math.min(PRICING_MOVE, own.left.length - 1, other.left.length - 1);
    const ownSeconds = own.left[move];
    const otherSeconds = other.left[move];
    if (ownSeconds === null || otherSeconds === null) return [];
    const level = {
      centipawns: 0,
      ownSeconds,
      otherSeconds,
      incrementSeconds: timeControl.incrementSeconds,
      ply: 2 * move,
    };
    return (
      expectedScore(outcome, { ...level, ownSeconds: ownSeconds + Math.max(0, seconds) }) -
      expectedScore(outcome, level)
    );
  });
  return 100 * (mean(gains) || 0);
}

export type Costed<T> = T & {
  /** Points in 100 games; a rough figure, for ranking. */
  readonly cost: number;
};

const MIN_MIDDLEGAME_MOVES = 12;

export function isFullMiddlegame(moves: number): boolean {
  return moves >= MIN_MIDDLEGAME_MOVES;
}

/** None if the game ended early in it. */
export function middlegameTimes({ seconds }: PlayerClock): number[] {
  const times = seconds.slice(PHASES[1].firstMove, PHASES[1].lastMove + 1).filter((spent) => spent !== null);
  return isFullMiddlegame(times.length) ? times : [];
}

const LOW_CLOCK_SHARE = 0.1;

export function lowClockSeconds({ timeControl }: ClockSample): number {
  return Math.round(LOW_CLOCK_SHARE * clockScale(timeControl));
}

export function lastClock({ left }: PlayerClock): number {
  return left.findLast((seconds) => seconds !== null) ?? Number.NaN;
}

export function hasLost({ sampled, own }: GameClocks, side: PlayerClock): boolean {
  return sampled.points === (side === own ? 0 : 1);
}
