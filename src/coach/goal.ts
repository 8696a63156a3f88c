import type { Colour } from '../chess/colour.js';

import type { Move } from '../chess/move.js';
import { makeSans } from '../chess/notation.js';
import { classify } from '../chess/replay.js';
import type { Expectation } from '../model/expectation.js';
import { gamesThrough } from './lines.js';
import { type Results, resultsOf } from './results.js';
import type { Played } from './sample.js';

/** A line to work on. */
export interface Aim {
  readonly colour: Colour;
  readonly moves: readonly Move[];
  /** A game counts as a try once it reaches the position after this move. */
  readonly branchPly: number;
}

export interface Goal extends Aim {
  readonly setAtMs: number;
  /** Whether the weekly post may show it. */
  readonly isShared: boolean;
}

export interface GoalProgress {
  readonly colour: Colour;
  readonly name: string;
  /** Up to the move that counts. */
  readonly moves: readonly string[];
  /** Games since the goal was set that reached the position before that move. */
  readonly chances: number;
  /** Absent until it has been tried. */
  readonly results: Results | undefined;
}

export function progressOf(expectation: Expectation, goal: Goal, all: readonly Played[]): GoalProgress {
  const { colour, moves, branchPly, setAtMs } = goal;
  const since = all.filter((each) => each.colour === colour && (each.game.playedAtMs ?? 0) >= setAtMs);
  const line = moves.slice(0, branchPly + 1);
  const tried = gamesThrough(since, line);
  return {
    colour,
    name: classify(moves)?.name ?? '',
    moves: makeSans(line),
    chances: new Set([...tried, ...gamesThrough(since, line.slice(0, -1))]).size,
    results: tried.length > 0 ? resultsOf(expectation, tried) : undefined,
  };
}
