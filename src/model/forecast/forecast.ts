import { z } from 'zod';
import { sum } from '../../stats/describe.js';
import { range, rankBy } from '../../stats/group.js';
import { dot } from '../../stats/linear.js';
import { sigmoid } from '../../stats/logistic.js';
import { densities } from '../network/projection.js';
import type { Relatedness } from '../network/relatedness.js';
import { NODE_COUNT, type OpeningNode } from '../node.js';
import type { Repertoire } from '../outing.js';

export const BLEND_WIDTH = 6;
export const WEIGHT_UNIT = 1e-4;

export const forecastSchema = z.object({
  /** By played opening, flat pairs: another opening, and the pull towards it in `WEIGHT_UNIT`s. */
  pulls: z
    .array(
      z.custom<number[]>((row) => Array.isArray(row) && row.length % 2 === 0 && row.every(Number.isInteger)),
    )
    .length(NODE_COUNT),
  /** The logistic weights of `blendFeatures`. */
  blend: z.array(z.number()).length(BLEND_WIDTH),
});

export type Forecast = z.infer<typeof forecastSchema>;

/** For every opening: the repertoire's pull towards it, its popularity and its density. */
export function blendFeatures(
  pulls: Forecast['pulls'],
  network: Relatedness,
  repertoire: Repertoire,
): number[][] {
  const pull = new Float64Array(NODE_COUNT);
  for (const [node, games] of repertoire) {
    const row = pulls[node];
    const strength = Math.log1p(games) * WEIGHT_UNIT;
    for (let i = 0; i < row.length; i += 2) pull[row[i]] += strength * row[i + 1];
  }
  const density = densities(network.neighbours, repertoire);
  const logGames = Math.log(sum(repertoire.values()));
  return range(NODE_COUNT).map((node) => [
    1,
    pull[node],
    Math.log(Math.max(0, pull[node]) + 0.02),
    Math.log((network.ubiquities[node] + 0.5) / network.players),
    Math.sqrt(density[node]),
    logGames,
  ]);
}

/** For every opening, the chance that the player takes it up within as many games again. */
export function adoptionChances(forecast: Forecast, network: Relatedness, repertoire: Repertoire): number[] {
  return blendFeatures(forecast.pulls, network, repertoire).map((features) =>
    sigmoid(dot(features, forecast.blend)),
  );
}

/** Keeps a short list as it goes, since sorting all openings would be most of the work for a player. */
export function likeliestUnplayed(
  scores: ArrayLike<number>,
  repertoire: Repertoire,
  count: number,
): OpeningNode[] {
  let best: OpeningNode[] = [];
  for (let node = 0; node < NODE_COUNT; node++) {
    if ((best.length === count && scores[node] <= scores[best[count - 1]]) || repertoire.has(node)) continue;
    best = rankBy([...best, node], (each) => scores[each]).slice(0, count);
  }
  return best;
}
