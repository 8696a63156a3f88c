import type { TimeControl } from '../../games/timeControl.js';
import { breakEvenSeconds, priceOfSecond } from '../../model/clock/outcome.js';
import type { PaceProfile } from '../../model/clock/pace.js';
import { LAST_TIMED_MOVE, PHASES, type Phase } from '../../model/clock/side.js';
import type { Model } from '../../model/model.js';
import { round } from '../../stats/describe.js';
import { range } from '../../stats/group.js';
import type { GameCounts, Sample } from '../sample.js';
import { type Blunders, blundersOf } from './blunders.js';
import { movesOf, type Pacing, pacingOver } from './evidence.js';
import { type Finding, findingsOf } from './findings/index.js';
import { type ClockPeers, type ClockSample, clockSampleOf, paceOfSides } from './timedGames.js';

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
  readonly peers: ClockPeers;
  /** Costliest first. */
  readonly findings: readonly Finding[];
  readonly phases: readonly (Phase & Pacing)[];
  readonly moves: readonly ({ move: number } & Pacing)[];
  readonly pace: PaceProfile;
  readonly peerPace: PaceProfile;
  readonly blunders: Blunders;
  readonly prices: Prices | undefined;
  readonly engine: Sample['engine'];
}

const PRICED_CLOCKS = [10, 15, 20, 30, 45, 60, 90, 120, 180, 300];

function pricesOf({ outcome, timeControl }: ClockSample): Prices | undefined {
  const clocks = PRICED_CLOCKS.filter((seconds) => seconds <= Math.max(30, timeControl.baseSeconds));
  return (
    outcome && {
      perSecond: clocks.map((clockSeconds) => ({
        clockSeconds,
        pawns: round(priceOfSecond(outcome, clockSeconds, timeControl.incrementSeconds), 4),
      })),
      pieceCancelledAt: breakEvenSeconds(outcome, 300, 25),
    }
  );
}

export function timeProfile(model: Model, games: Sample): TimeProfile {
  const sample = clockSampleOf(model, games);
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
    player: games.name,
    games: sample.counts,
    timeControl: sample.timeControl,
    peers: sample.peers,
    findings: findingsOf(sample),
    phases: PHASES.flatMap((phase) => pacing(phase, movesOf(phase))),
    moves: range(LAST_TIMED_MOVE + 1).flatMap((move) => pacing({ move }, [move])),
    pace: paceOfSides(
      sample.duels.map(({ own }) => own),
      sample.timeControl,
    ),
    peerPace: sample.peerPace,
    blunders: blundersOf(sample),
    prices: pricesOf(sample),
    engine: games.engine,
  };
}
