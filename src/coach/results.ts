import { type Expectation, expectedPoints } from '../model/expectation.js';
import type { Outing } from '../model/outing.js';
import { mean, round } from '../stats/describe.js';

/** How some games went. Scores are shares of the points on offer. */
export interface Results {
  readonly games: number;
  readonly score: number;
  /** From the ratings and the colour. */
  readonly expected: number;
}

export function resultsOf(expectation: Expectation, outings: readonly Outing[]): Results {
  return {
    games: outings.length,
    score: round(mean(outings.map(({ points }) => points)), 3),
    expected: round(mean(outings.map((outing) => expectedPoints(expectation, outing))), 3),
  };
}

/** A player's true score in a line strays about eight points from expectation, against fifty for a game: (50 / 8)². */
const PRIOR_GAMES = 40;

/** Points a game beyond expectation, shrunk so that a few games count for little. */
export function shrunkSurplus({ games, score, expected }: Results): number {
  return ((score - expected) * games) / (games + PRIOR_GAMES);
}
