import { makeTimeControl, type TimeControl } from '../../../games/timeControl.js';
import { isTimed, PHASES, type PlayerClock, playerClocksOf } from '../../../model/clock/playerClock.js';
import { mean, round } from '../../../stats/describe.js';
import { MIN_TIMED_GAMES } from '../../clock/evidence.js';
import { type ClockHabit, clockHabitsOf } from '../../clock/habits/index.js';
import { clockSampleOf, mainTimeControl } from '../../clock/timedGames.js';
import type { CoachedPlayer } from '../../player/coachedPlayer.js';
import type { SampledGame } from '../../player/sample.js';
import type { Valued } from './tasks.js';

/** A figure to bring from where it is to a target, on average over the week's games in one time control. */
export interface ClockTask {
  readonly kind: 'clock';
  readonly habit: 'slowOpening' | 'slowMiddlegame' | 'rushedMiddlegame' | 'timeTrouble';
  readonly timeControl: TimeControl;
  /** Seconds a move; for time trouble, the share of games in which the clock falls under `lowSeconds`. */
  readonly usual: number;
  readonly target: number;
  readonly lowSeconds?: number;
}

export interface ClockMeasure {
  readonly games: number;
  readonly value: number;
}

export const MIN_CLOCK_GAMES = 3;
/** A habit of the clock is as hard to change as one of moves. This is judgement. */
const MENDABLE = 0.1;

/** Half way to the peers. Nothing for a habit that a week's games cannot show to have changed. */
function taskFor(finding: ClockHabit, timeControl: TimeControl): ClockTask | undefined {
  switch (finding.kind) {
    case 'slowOpening':
    case 'slowMiddlegame':
    case 'rushedMiddlegame': {
      const { kind: habit, seconds, peerSeconds } = finding;
      return {
        kind: 'clock',
        habit,
        timeControl,
        usual: seconds,
        target: round((seconds + peerSeconds) / 2, 1),
      };
    }
    case 'timeTrouble': {
      const { kind: habit, share, otherShare, lowSeconds } = finding;
      const target = round((share + otherShare) / 2, 2);
      return target < share
        ? { kind: 'clock', habit, timeControl, usual: share, target, lowSeconds }
        : undefined;
    }
    default:
      return undefined;
  }
}

/** One at most. */
export function clockTasks(player: CoachedPlayer): Valued<ClockTask>[] {
  const { games } = player.sample;
  const timed = mainTimeControl(games);
  if (timed.length < MIN_TIMED_GAMES) return [];
  const sample = clockSampleOf(player, (game) => game);
  // The latest games say which time control is still played.
  const latest = games.slice(0, 2 * MIN_TIMED_GAMES);
  const share = latest.filter((each) => timed.includes(each)).length / latest.length;
  return player.judge
    .tentatively(() => clockHabitsOf(sample))
    .flatMap((finding) => {
      const task = taskFor(finding, sample.timeControl);
      return task && share > 0 ? { task, worth: MENDABLE * share * finding.cost } : [];
    })
    .slice(0, 1);
}

function valuesIn({ habit, lowSeconds = 0 }: ClockTask, { seconds, left }: PlayerClock): number[] {
  if (habit === 'timeTrouble') return [Number(left.some((each) => each !== null && each < lowSeconds))];
  const { firstMove, lastMove } = PHASES[habit === 'slowOpening' ? 0 : 1];
  return seconds.slice(firstMove, lastMove + 1).filter((spent) => spent !== null);
}

export function clockMeasure(task: ClockTask, games: readonly SampledGame[]): ClockMeasure {
  const byGame = games
    .filter(
      ({ game }) => isTimed(game) && makeTimeControl(game.timeControl) === makeTimeControl(task.timeControl),
    )
    .map(({ game, colour }) => valuesIn(task, playerClocksOf(game)[colour]))
    .filter(({ length }) => length > 0);
  return { games: byGame.length, value: round(mean(byGame.flat()) || 0, 2) };
}

export function isOnTarget({ usual, target }: ClockTask, { games, value }: ClockMeasure): boolean {
  return games >= MIN_CLOCK_GAMES && (target < usual ? value <= target : value >= target);
}
