import { countEach } from '../../stats/group.js';

/**
 * The bipartite configuration model. Players of one diversification share a multiplier, and so do
 * openings of one ubiquity, so it is solved for the distinct degrees alone.
 */
export interface Bicm {
  /** How many players have each diversification. */
  readonly playersByDegree: ReadonlyMap<number, number>;
  /** p = 1 / (e^(θ + μ) + 1), for each ubiquity, in the order of `playersByDegree`. */
  readonly chancesByUbiquity: ReadonlyMap<number, Float64Array>;
  /** The largest gap between an expected degree and the observed one. */
  readonly degreeError: number;
}

const TOLERANCE = 1e-8;
const MAX_ITERATIONS = 20_000;

interface Layer {
  readonly degrees: number[];
  readonly counts: number[];
  /** e^−θ or e^−μ; infinite for a node that is linked to the whole other layer. */
  readonly weights: number[];
}

function chance(x: number, y: number): number {
  return 1 / (1 + 1 / (x * y));
}

function layerOf(degrees: readonly number[], otherSize: number): Layer {
  const classes = [...countEach(degrees)].sort(([a], [b]) => a - b);
  return {
    degrees: classes.map(([degree]) => degree),
    counts: classes.map(([, count]) => count),
    weights: classes.map(([degree]) => Math.sqrt(degree / (otherSize - degree))),
  };
}

/** One fixed-point step on a layer; returns the largest error before it. */
function rescale(layer: Layer, other: Layer): number {
  let worst = 0;
  for (const [i, degree] of layer.degrees.entries()) {
    let expected = 0;
    for (let j = 0; j < other.counts.length; j++)
      expected += other.counts[j] * chance(layer.weights[i], other.weights[j]);
    worst = Math.max(worst, Math.abs(expected - degree));
    layer.weights[i] *= degree / expected;
  }
  return worst;
}

/** Both lists hold positive degrees only. */
export function fitBicm(diversifications: readonly number[], ubiquities: readonly number[]): Bicm {
  const players = layerOf(diversifications, ubiquities.length);
  const openings = layerOf(ubiquities, diversifications.length);
  let degreeError = Number.POSITIVE_INFINITY;
  for (let i = 0; i < MAX_ITERATIONS && degreeError > TOLERANCE; i++) {
    degreeError = Math.max(rescale(players, openings), rescale(openings, players));
  }
  return {
    playersByDegree: new Map(players.degrees.map((degree, i) => [degree, players.counts[i]])),
    chancesByUbiquity: new Map(
      openings.degrees.map((ubiquity, j) => [
        ubiquity,
        Float64Array.from(players.weights, (x) => chance(x, openings.weights[j])),
      ]),
    ),
    degreeError,
  };
}
