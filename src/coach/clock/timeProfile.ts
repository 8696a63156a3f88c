import { atOnce, type Steps, step } from '../../base/steps.js';
import type { TimeControl } from '../../games/timeControl.js';
import type { UsableGame } from '../../games/usable.js';
import { breakEvenSeconds, priceOfSecond } from '../../model/clock/outcome.js';
import type { PaceProfile } from '../../model/clock/pace.js';
import { LAST_TIMED_MOVE, PHASES, type Phase } from '../../model/clock/playerClock.js';
import { round } from '../../stats/describe.js';
import { range } from '../../stats/group.js';
import type { CoachedPlayer } from '../player/coachedPlayer.js';
import type { EngineState, GameCounts } from '../player/sample.js';
import { type Blunders, blundersOf } from './blunders.js';
import { moveNumbersOf, type Pacing, pacingOver } from './evidence.js';
import { type ClockHabit, clockHabitsOf } from './habits/index.js';
import { type ClockPeers, type ClockSample, clockSampleSteps, paceOf } from './timedGames.js';

export interface Prices {
  /** In a level position, with this much on both clocks. */
  readonly perSecond: readonly { readonly clockSeconds: number; readonly pawns: number }[];
  /** Without an increment, a side that is a piece up against 25 s is only even with this much. */
  readonly pieceCancelledAt: number;
}

export interface TimeProfile {
  readonly player: string;
  readonly games: GameCounts;
  readonly timeControl: TimeControl;
  readonly isControlInferred: boolean;
  readonly peers: ClockPeers;
  /** Costliest first. */
  readonly findings: readonly ClockHabit[];
  readonly phases: readonly (Phase & Pacing)[];
  readonly moves: readonly ({ move: number } & Pacing)[];
  readonly pace: PaceProfile;
  readonly peerPace: PaceProfile;
  readonly blunders: Blunders;
  readonly prices: Prices | undefined;
  readonly engine: EngineState;
}

const PIECE_CENTIPAWNS = 300;
const PIECE_RIVAL_SECONDS = 25;

const PRICED_CLOCKS = [10, 15, 20, 30, 45, 60, 90, 120, 180, 300];

function pricesOf({ outcome, timeControl }: ClockSample): Prices | undefined {
  const clocks = PRICED_CLOCKS.filter((seconds) => seconds <= Math.max(30, timeControl.baseSeconds));
  return (
    outcome && {
      perSecond: clocks.map((clockSeconds) => ({
        clockSeconds,
        pawns: round(priceOfSecond(outcome, clockSeconds, timeControl.incrementSeconds), 4),
      })),
      pieceCancelledAt: breakEvenSeconds(outcome, PIECE_CENTIPAWNS, PIECE_RIVAL_SECONDS),
    }
  );
}

/** `withEvals` gives a game the evals that the engine has made of it. */
export function* timeProfileSteps(
  player: CoachedPlayer,
  engine: EngineState,
  withEvals: (game: UsableGame) => UsableGame = (game) => game,
): Steps<TimeProfile> {
  const sample = yield* clockSampleSteps(player, withEvals);
  const findings = yield* step(() => clockHabitsOf(sample));
  const pacing = <T extends object>(label: T, moves: readonly number[]): (T & Pacing)[] => {
    const measured = pacingOver(sample, moves);
    return measured
      ? [
          {
            ...label,
            games: measured.games,
            seconds: measured.seconds,
            margin: measured.margin,
            peerSeconds: measured.peerSeconds,
          },
        ]
      : [];
  };
  return {
    player: player.sample.name,
    games: sample.counts,
    timeControl: sample.timeControl,
    isControlInferred: sample.gameClocks.some(({ sampled }) => sampled.game.controlNote === 'inferred'),
    peers: sample.peers,
    findings,
    phases: PHASES.flatMap((phase) => pacing(phase, moveNumbersOf(phase))),
    moves: range(LAST_TIMED_MOVE + 1).flatMap((move) => pacing({ move }, [move])),
    pace: paceOf(
      sample.gameClocks.map(({ own }) => own),
      sample.timeControl,
    ),
    peerPace: sample.peerPace,
    blunders: blundersOf(sample),
    prices: pricesOf(sample),
    engine,
  };
}

export function timeProfile(player: CoachedPlayer, engine: EngineState): TimeProfile {
  return atOnce(timeProfileSteps(player, engine));
}
