import { expectedPoints } from '../../model/players/expectation.js';
import { mean, variance } from '../../stats/describe.js';
import type { CoachedPlayer } from '../player/coachedPlayer.js';
import { PLAYER_PRIOR_GAMES, POINTS_PER_CHANCE } from '../player/results.js';
import type { SampledGame } from '../player/sample.js';

/** A way to tell how far some games fall short of par. The arrays have an entry for each game. */
export interface Measure {
  readonly basis: 'position' | 'results';
  readonly games: readonly SampledGame[];
  readonly surplus: Float64Array;
  readonly variances: Float64Array;
  /** A game's surplus if the player were at par in every line. `luck` is from 0 to 1. */
  readonly draw: (game: number, luck: number) => number;
  /** A line's mean is shrunk by this many games at par. */
  readonly priorGames: number;
  /** Real points for a surplus of one. */
  readonly points: number;
}

export function byResults({ model, sample: { games } }: CoachedPlayer): Measure {
  const expected = Float64Array.from(games, (sampled) => expectedPoints(model.expectation, sampled));
  const drawRate = mean(games.map(({ points }) => Number(points === 0.5)));
  const drawChances = expected.map((points) => Math.min(drawRate, points, 1 - points));
  return {
    basis: 'results',
    games,
    surplus: expected.map((points, i) => games[i].points - points),
    variances: expected.map((points, i) => points * (1 - points) - drawChances[i] / 4),
    draw(i: number, luck: number): number {
      const points = luck < drawChances[i] ? 0.5 : Number(luck < expected[i] + drawChances[i] / 2);
      return points - expected[i];
    },
    priorGames: PLAYER_PRIOR_GAMES,
    points: 1,
  };
}

/** The winning chances with which a game starts. */
const PAR = { white: 0.53, black: 0.47 };
/** A line's true chance after move 10 strays about five points from par, against eighteen for a game: (18 / 5)². */
const POSITION_PRIOR_GAMES = 13;
const MIN_SCANNED_SHARE = 0.8;
/** Games that all stand alike still differ by the search's noise. */
const LEAST_VARIANCE = 0.03 ** 2;

/** By the winning chance after move 10. Nothing until most of the games have been scanned. */
export function byPosition({ sample, scans }: CoachedPlayer): Measure | undefined {
  const scanned = scans(sample.games);
  if (scanned.length === 0 || scanned.length < MIN_SCANNED_SHARE * sample.games.length) return undefined;
  const surplus = Float64Array.from(
    scanned,
    ({ sampled, chanceAfterTen }) => chanceAfterTen - PAR[sampled.colour],
  );
  const centre = mean(surplus);
  return {
    basis: 'position',
    games: scanned.map(({ sampled }) => sampled),
    surplus,
    variances: new Float64Array(surplus.length).fill(Math.max(LEAST_VARIANCE, variance(surplus))),
    draw: (_, luck) => surplus[Math.floor(luck * surplus.length)] - centre,
    priorGames: POSITION_PRIOR_GAMES,
    points: POINTS_PER_CHANCE,
  };
}
