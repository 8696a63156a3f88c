import { z } from 'zod';
import { sum } from '../../stats/describe.js';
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
  /** The logistic weights of `visitFeatures`. */
  blend: z.array(z.number()).length(BLEND_WIDTH),
});

export type Forecast = z.infer<typeof forecastSchema>;

const PULL_FLOOR = 0.02;

function pullsOf(pulls: Forecast['pulls'], repertoire: Repertoire): Float64Array {
  const pull = new Float64Array(NODE_COUNT);
  for (const [node, games] of repertoire) {
    const row = pulls[node];
    const strength = Math.log1p(games) * WEIGHT_UNIT;
    for (let i = 0; i < row.length; i += 2) pull[row[i]] += strength * row[i + 1];
  }
  return pull;
}

const popularities = new WeakMap<Relatedness, Float64Array>();

function logPopularity(network: Relatedness): Float64Array {
  const logs =
    popularities.get(network) ??
    Float64Array.from(network.ubiquities, (players) => Math.log((players + 0.5) / network.players));
  popularities.set(network, logs);
  return logs;
}

const LOG_PULL_FLOOR = Math.log(PULL_FLOOR);

/** Visits every opening with the repertoire's pull towards it, its popularity and its density. `features` is reused. */
export function visitFeatures(
  pulls: Forecast['pulls'],
  network: Relatedness,
  repertoire: Repertoire,
  visit: (node: OpeningNode, features: Float64Array) => void,
): void {
  const [pull, popularity, density] = [
    pullsOf(pulls, repertoire),
    logPopularity(network),
    densities(network.neighbours, repertoire),
  ];
  const features = Float64Array.of(1, 0, 0, 0, 0, Math.log(sum(repertoire.values())));
  for (let node = 0; node < NODE_COUNT; node++) {
    features[1] = pull[node];
    features[2] = pull[node] > 0 ? Math.log(pull[node] + PULL_FLOOR) : LOG_PULL_FLOOR;
    features[3] = popularity[node];
    features[4] = Math.sqrt(density[node]);
    visit(node, features);
  }
}

/** For every opening, the log odds that the player takes it up within as many games again. */
export function adoptionLogits(
  { pulls, blend }: Forecast,
  network: Relatedness,
  repertoire: Repertoire,
): Float64Array {
  const logits = new Float64Array(NODE_COUNT);
  const weights = Float64Array.from(blend);
  visitFeatures(pulls, network, repertoire, (node, features) => {
    let logit = 0;
    for (let i = 0; i < BLEND_WIDTH; i++) logit += features[i] * weights[i];
    logits[node] = logit;
  });
  return logits;
}

export function adoptionChances(
  forecast: Forecast,
  network: Relatedness,
  repertoire: Repertoire,
): Float64Array {
  return adoptionLogits(forecast, network, repertoire).map(sigmoid);
}

/** Keeps a short list as it goes, since sorting all openings would be most of the work for a player. */
export function likeliestUnplayed(
  scores: ArrayLike<number>,
  repertoire: Repertoire,
  count: number,
): OpeningNode[] {
  const best: OpeningNode[] = [];
  for (let node = 0; node < NODE_COUNT; node++) {
    if ((best.length === count && scores[node] <= scores[best[count - 1]]) || repertoire.has(node)) continue;
    let at = Math.min(best.length, count - 1);
    for (; at > 0 && scores[best[at - 1]] < scores[node]; at--) best[at] = best[at - 1];
    best[at] = node;
  }
  return best;
}
