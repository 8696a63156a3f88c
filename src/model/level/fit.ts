import { mean, round, variance } from '../../stats/describe.js';
import { countEach, groupBy, rankBy } from '../../stats/group.js';
import { conjugateGradient, dot } from '../../stats/linear.js';
import { mapCareers } from '../corpus/careers.js';
import type { GameTable } from '../corpus/table.js';
import { meanRating } from '../outing.js';
import { LEVEL_SLOTS, type LevelModel, levelFeatures } from './level.js';

/** A player at one speed, since each speed has a rating of its own. */
interface Example {
  readonly player: number;
  readonly isBlitz: boolean;
  readonly games: number;
  readonly rating: number;
  readonly slots: Uint16Array;
  /** How often each slot occurs, per game. */
  readonly rates: Float32Array;
}

const RIDGE = 10;
const STEPS = 60;
/** A player's weight levels off around this many games, so that the busiest do not rule the fit. */
const SATURATION_GAMES = 8;
/** Reports rest on many games, so the calibration does too. */
const CALIBRATION_MIN_GAMES = 12;
/** One regular in this many is kept out of the regression, to calibrate it. */
const CALIBRATION_STRIDE = 4;
const MIN_CALIBRATION_PLAYERS = 10;

function predict(weights: Float64Array, { slots, rates }: Example): number {
  let total = 0;
  for (let i = 0; i < slots.length; i++) total += weights[slots[i]] * rates[i];
  return total;
}

function ridge(examples: readonly Example[], centre: number): Float64Array {
  const spread = (into: Float64Array, amountOf: (example: Example) => number): Float64Array => {
    for (const example of examples) {
      const { slots, rates, games } = example;
      const amount = (amountOf(example) * games) / (1 + games / SATURATION_GAMES);
      for (let i = 0; i < slots.length; i++) into[slots[i]] += amount * rates[i];
    }
    return into;
  };
  return conjugateGradient(
    (weights) =>
      spread(
        weights.map((weight) => RIDGE * weight),
        (example) => predict(weights, example),
      ),
    spread(new Float64Array(LEVEL_SLOTS), ({ rating }) => rating - centre),
    STEPS,
  );
}

/** Averages over few games are noisy and over many are compressed; this line undoes both. */
function calibrate(examples: readonly Example[], weights: Float64Array): Omit<LevelModel, 'weights'> {
  const ratings = examples.map(({ rating }) => rating);
  const lines = [0, 1, 2, 3, 4, 6, 8, 12].map((halfTrustGames) => {
    const xs = examples.map(
      (example) => (predict(weights, example) * example.games) / (example.games + halfTrustGames),
    );
    const middle = mean(xs);
    const centred = xs.map((x) => x - middle);
    const slope = dot(centred, ratings) / (dot(centred, centred) || 1);
    const centre = mean(ratings) - slope * middle;
    const error = Math.sqrt(variance(ratings.map((rating, i) => rating - slope * xs[i])));
    return { centre: round(centre, 1), slope: round(slope, 4), halfTrustGames, error: round(error, 1) };
  });
  return rankBy(lines, ({ error }) => -error)[0];
}

export function fitLevel(table: GameTable): LevelModel | undefined {
  const examples = mapCareers(table, 1, ({ player, outings }) =>
    [...groupBy(outings, ({ speed }) => speed).values()].flatMap((games): Example | [] => {
      const rating = meanRating(games);
      if (rating === undefined) return [];
      const counts = countEach(games.flatMap(levelFeatures));
      const rates = Float32Array.from(counts.values(), (count) => count / games.length);
      return {
        player,
        isBlitz: games[0].speed === 'blitz',
        games: games.length,
        rating,
        slots: Uint16Array.from(counts.keys()),
        rates,
      };
    }),
  ).flat();
  const regulars = examples.filter(({ games }) => games >= CALIBRATION_MIN_GAMES);
  // Each speed has its own rating scale; the level is on blitz's if it can be.
  const blitz = regulars.filter(({ isBlitz }) => isBlitz);
  const calibration = (blitz.length >= regulars.length / 10 ? blitz : regulars).filter(
    (_, i) => i % CALIBRATION_STRIDE === 0,
  );
  if (calibration.length < MIN_CALIBRATION_PLAYERS) return undefined;

  const heldOut = new Set(calibration.map(({ player }) => player));
  const training = examples.filter(({ player }) => !heldOut.has(player));
  const weights = ridge(training, mean(training.map(({ rating }) => rating)));
  return { weights: Array.from(weights, (weight) => round(10 * weight)), ...calibrate(calibration, weights) };
}
