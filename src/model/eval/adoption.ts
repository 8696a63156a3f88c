import { mean, round, sum } from '../../stats/describe.js';
import { range, rankBy } from '../../stats/group.js';
import { applyFilter, type WindowFilter } from '../corpus/filters.js';
import type { Pool } from '../corpus/table.js';
import { halvesOf, type Windows } from '../forecast/fit.js';
import { bestUnplayed, forecasterOf } from '../forecast/forecast.js';
import type { Population } from '../model.js';
import { densities } from '../network/projection.js';
import { NODE_COUNT } from '../openings/node.js';
import { openingCountsOf, type PlayerGame } from '../players/playerGame.js';
import { type Adoption, MODEL, type ModelScore, modelScoreOf, type Statistic } from './scorecard.js';

const PREDICTORS = [MODEL, 'popularity', 'density'] as const;

type Predictor = (typeof PREDICTORS)[number];

/** Every predictor gives a value from 0 to 1, and thresholds are tried in steps of 1 / THRESHOLDS. */
const THRESHOLDS = 200;
const TOP = 5;

interface Predictions {
  readonly hitsInTop: number;
  /** For each threshold, the unplayed openings at or above it, and how many of those were taken up. */
  readonly predicted: Uint16Array;
  readonly hits: Uint16Array;
}

export interface Adopter {
  readonly played: readonly number[];
  readonly adopted: readonly number[];
  readonly by: Readonly<Record<Predictor, Predictions>>;
}

export function windowsOf(filter: WindowFilter, career: readonly PlayerGame[]): Windows | undefined {
  const first = applyFilter(filter.before, career);
  if (!first || !filter.after) return first && halvesOf(first);
  const second = applyFilter(filter.after, career);
  return second && { before: openingCountsOf(first), after: openingCountsOf(second) };
}

function predictionsOf(values: ArrayLike<number>, { before, after }: Windows): Predictions {
  const predicted = new Uint16Array(THRESHOLDS + 2);
  const hits = new Uint16Array(THRESHOLDS + 2);
  for (let node = 0; node < NODE_COUNT; node++) {
    if (before.has(node)) continue;
    const step = Math.floor(THRESHOLDS * values[node] + 1e-9);
    predicted[step]++;
    if (after.has(node)) hits[step]++;
  }
  for (let step = THRESHOLDS; step >= 0; step--) {
    predicted[step] += predicted[step + 1];
    hits[step] += hits[step + 1];
  }
  return {
    hitsInTop: bestUnplayed(values, before, TOP).filter((node) => after.has(node)).length,
    predicted,
    hits,
  };
}

export function observeAdoption(population: Population, windows: Windows): Adopter {
  const { network } = population;
  const { before, after } = windows;
  return {
    played: [...before.keys()],
    adopted: [...after.keys()].filter((node) => !before.has(node)),
    by: {
      [MODEL]: predictionsOf(forecasterOf(population).chances(before), windows),
      popularity: predictionsOf(
        network.ubiquities.map((players) => players / network.players),
        windows,
      ),
      density: predictionsOf(densities(network.neighbours, before), windows),
    },
  };
}

interface Outcome {
  readonly precision: number;
  readonly recall: number;
  readonly f1: number;
}

function outcomeAt(players: readonly Adopter[], predictor: Predictor, step: number): Outcome {
  const hits = sum(players.map(({ by }) => by[predictor].hits[step]));
  const predicted = sum(players.map(({ by }) => by[predictor].predicted[step]));
  const adopted = sum(players.map((player) => player.adopted.length));
  return {
    precision: hits / (predicted || 1),
    recall: hits / (adopted || 1),
    f1: (2 * hits) / (predicted + adopted),
  };
}

function bestStep(players: readonly Adopter[], predictor: Predictor): number {
  return rankBy(range(THRESHOLDS + 1), (step) => outcomeAt(players, predictor, step).f1)[0];
}

export function adoptionScores(pool: Pool, players: readonly Adopter[]): ModelScore[] {
  const who = pool === 'online' ? 'online players' : 'masters';
  const each = (
    statistic: (predictor: Predictor) => Statistic<Adopter>,
  ): Record<string, Statistic<Adopter>> =>
    Object.fromEntries(PREDICTORS.map((predictor) => [predictor, statistic(predictor)]));
  const f1 = each((predictor) => {
    const step = bestStep(players, predictor);
    return (sample) => outcomeAt(sample, predictor, step).f1;
  });
  // A random ranking does best by predicting everything, and its precision is the base rate.
  const random = (sample: readonly Adopter[]): Outcome => outcomeAt(sample, MODEL, 0);
  return [
    ...modelScoreOf(`forecast.${pool}.precision`, `Forecast for ${who}, precision at ${TOP}`, players, {
      ...each((predictor) => (sample) => mean(sample.map(({ by }) => by[predictor].hitsInTop)) / TOP),
      random: (sample) => random(sample).precision,
    }),
    ...modelScoreOf(`forecast.${pool}.f1`, `Forecast for ${who}, best F1`, players, {
      ...f1,
      random: (sample) => random(sample).f1,
    }),
    ...modelScoreOf(`forecast.${pool}.densityLift`, `Density's best F1 over random's, for ${who}`, players, {
      density: (sample) => f1.density(sample) / random(sample).f1,
    }),
  ];
}

const CURVE_BINS = 10;
const MIN_BIN_OPENINGS = 50;

export function adoptionOf(players: readonly Adopter[]): Adoption | undefined {
  if (players.length === 0) return undefined;
  const curve = range(CURVE_BINS).flatMap((bin): [number, number][] => {
    const from = (bin * THRESHOLDS) / CURVE_BINS;
    const to = bin === CURVE_BINS - 1 ? THRESHOLDS + 1 : ((bin + 1) * THRESHOLDS) / CURVE_BINS;
    const within = (counts: 'hits' | 'predicted'): number =>
      sum(players.map(({ by }) => by.density[counts][from] - by.density[counts][to]));
    return within('predicted') < MIN_BIN_OPENINGS
      ? []
      : [[(bin + 0.5) / CURVE_BINS, round(within('hits') / within('predicted'), 4)]];
  });
  const step = bestStep(players, 'density');
  const { precision, recall } = outcomeAt(players, 'density', step);
  const typical = rankBy(players, ({ adopted }) => adopted.length)[Math.floor(players.length / 2)];
  return {
    curve,
    best: { threshold: step / THRESHOLDS, precision: round(precision, 3), recall: round(recall, 3) },
    example: {
      played: typical.played.toSorted((a, b) => a - b),
      adopted: typical.adopted.toSorted((a, b) => a - b),
    },
  };
}
