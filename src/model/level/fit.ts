import { mean, round, variance } from '../../stats/describe.js';
import { groupBy, rankBy } from '../../stats/group.js';
import { conjugateGradient, dot } from '../../stats/linear.js';
import { mapCareers } from '../corpus/careers.js';
import type { GameTable } from '../corpus/table.js';
import { meanRating, type PlayerGame } from '../players/playerGame.js';
import { LEVEL_SLOTS, type LevelModel, levelFeatures, MAX_FEATURES } from './level.js';

/** A player at one speed, since each speed has a rating of its own. */
interface Example {
  readonly player: number;
  readonly isBlitz: boolean;
  readonly games: number;
  readonly rating: number;
  /** Its stretch of the design. */
  readonly start: number;
  readonly end: number;
}

const RIDGE = 10;
const DESCENT_STEPS = 60;
/** A player's weight levels off around this many games, so that the busiest do not rule the fit. */
const SATURATION_GAMES = 8;
/** Reports rest on many games, so the calibration does too. */
const CALIBRATION_MIN_GAMES = 12;
/** One regular in this many is kept out of the regression, to calibrate it. */
const CALIBRATION_STRIDE = 4;
const MIN_CALIBRATION_PLAYERS = 10;

/** All examples' features in a row, since arrays of their own would cost a cache miss each. */
class Design {
  size: number = 0;
  readonly slots: Uint16Array;
  /** How often each slot occurs, per game. */
  readonly rates: Float32Array;
  private readonly counts: Uint32Array = new Uint32Array(LEVEL_SLOTS);

  constructor(capacity: number) {
    this.slots = new Uint16Array(capacity);
    this.rates = new Float32Array(capacity);
  }

  add(games: readonly PlayerGame[]): { start: number; end: number } {
    const { slots, rates, counts, size: start } = this;
    for (const game of games)
      for (const slot of levelFeatures(game)) if (counts[slot]++ === 0) slots[this.size++] = slot;
    for (let at = start; at < this.size; at++) {
      rates[at] = counts[slots[at]] / games.length;
      counts[slots[at]] = 0;
    }
    return { start, end: this.size };
  }

  predict(weights: Float64Array, { start, end }: Example): number {
    const { slots, rates } = this;
    let total = 0;
    for (let at = start; at < end; at++) total += weights[slots[at]] * rates[at];
    return total;
  }

  spread(into: Float64Array, { start, end, games }: Example, amount: number): void {
    const { slots, rates } = this;
    const weighted = (amount * games) / (1 + games / SATURATION_GAMES);
    for (let at = start; at < end; at++) into[slots[at]] += weighted * rates[at];
  }
}

function ridge(design: Design, examples: readonly Example[], centre: number): Float64Array {
  const times = (weights: Float64Array): Float64Array => {
    const product = weights.map((weight) => RIDGE * weight);
    for (const example of examples) design.spread(product, example, design.predict(weights, example));
    return product;
  };
  const target = new Float64Array(LEVEL_SLOTS);
  for (const example of examples) design.spread(target, example, example.rating - centre);
  return conjugateGradient(times, target, DESCENT_STEPS);
}

/** Averages over few games are noisy and over many are compressed; this line undoes both. */
function calibrate(
  design: Design,
  examples: readonly Example[],
  weights: Float64Array,
): Omit<LevelModel, 'weights'> {
  const ratings = examples.map(({ rating }) => rating);
  const lines = [0, 1, 2, 3, 4, 6, 8, 12].map((halfTrustGames) => {
    const xs = examples.map(
      (example) => (design.predict(weights, example) * example.games) / (example.games + halfTrustGames),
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
  const design = new Design(2 * table.size * MAX_FEATURES);
  const examples = mapCareers(table, 1, ({ player, playerGames }) =>
    [...groupBy(playerGames, ({ speed }) => speed).values()].flatMap((games): Example[] => {
      const rating = meanRating(games);
      if (rating === undefined) return [];
      const { start, end } = design.add(games);
      return [{ player, isBlitz: games[0].speed === 'blitz', games: games.length, rating, start, end }];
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
  const weights = ridge(design, training, mean(training.map(({ rating }) => rating)));
  return {
    weights: Array.from(weights, (weight) => round(10 * weight)),
    ...calibrate(design, calibration, weights),
  };
}
