import { type Expectation, expectedPoints } from '../../model/players/expectation.js';
import type { PlayerGame } from '../../model/players/playerGame.js';
import { mean, round } from '../../stats/describe.js';
import { Z_95 } from '../../stats/normal.js';

/** How some games went. Scores are shares of the points on offer. */
export interface Results {
  readonly games: number;
  readonly score: number;
  /** From the ratings and the colour. */
  readonly expected: number;
}

export function resultsOf(expectation: Expectation, playerGames: readonly PlayerGame[]): Results {
  return {
    games: playerGames.length,
    score: round(mean(playerGames.map(({ points }) => points)), 3),
    expected: round(mean(playerGames.map((playerGame) => expectedPoints(expectation, playerGame))), 3),
  };
}

/** At the 95% level. A game's score has a variance of at most p(1 − p). */
export function isBeyondChance({ games, score, expected }: Results): boolean {
  return Math.abs(score - expected) > Z_95 * Math.sqrt((expected * (1 - expected)) / games);
}

/** A player's true score in a line strays about eight points from expectation, against fifty for a game: (50 / 8)². */
export const PLAYER_PRIOR_GAMES = 40;

/** Points a game beyond expectation, shrunk so that a few games count for little. */
export function shrunkSurplus({ games, score, expected }: Results): number {
  return ((score - expected) * games) / (games + PLAYER_PRIOR_GAMES);
}

/** What a whole game's winning chance, lost in the opening, costs in results. Opponents give the rest back. */
export const POINTS_PER_CHANCE = 0.32;
