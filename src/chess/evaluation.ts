import type { PositionKey } from './board.js';
import type { Brand } from './brand.js';
import type { Colour } from './colour.js';
import type { Move } from './move.js';

/** For White, unless something says otherwise. */
export type Centipawns = Brand<number, 'Centipawns'>;

/** What an engine made of a position. */
export interface PositionEval {
  readonly centipawns: Centipawns;
  readonly depth: number;
  readonly engine: string;
  /** The best move and what follows it. A model file does not keep these. */
  readonly bestLine: readonly Move[];
}

export type EvalSource = (position: PositionKey) => PositionEval | undefined;

/** A shallower search contradicts itself too often to judge a move by. */
export const JUDGING_DEPTH = 14;
/** For a sacrifice or a named move that the judging depth faults. It takes about four times as long. */
export const DEEPER_DEPTH = 18;
/** For each move of a game that is being played. It takes a sixth of the time. */
export const QUICK_DEPTH = 10;
/** For every position of a player's openings. It takes a fortieth of the time. */
export const SCAN_DEPTH = 7;
/** For simulated games, whose many evals would otherwise push out those of players' scans. */
export const SCREENING_DEPTH = 6;

const MATE_CENTIPAWNS = 100_000;
/** The two constants of Lichess's formula. */
const LOGIT_PER_CENTIPAWN = 0.00368208;
const DECISIVE_CENTIPAWNS = 1000;

/** A forced mate as centipawns beyond any real score; `moves` is negative when Black mates. */
export function mateEval(moves: number): Centipawns {
  return (Math.sign(moves) * MATE_CENTIPAWNS - moves) as Centipawns;
}

/** Turns White's score into that colour's, and back. */
export function scoreFor(colour: Colour, centipawns: Centipawns): Centipawns {
  return (colour === 'white' ? centipawns : 0 - centipawns) as Centipawns;
}

/** From 0 to 1, by Lichess's formula, which knows nothing of the clocks. */
export function winningChance(centipawns: Centipawns): number {
  const bounded = Math.max(-DECISIVE_CENTIPAWNS, Math.min(DECISIVE_CENTIPAWNS, centipawns));
  return 1 / (1 + Math.exp(-LOGIT_PER_CENTIPAWN * bounded));
}
