import { z } from 'zod';
import { range, rankBy } from '../../stats/group.js';
import { dot } from '../../stats/linear.js';
import { sigmoid } from '../../stats/logistic.js';
import type { Relatedness } from '../network/relatedness.js';
import { NODE_COUNT, type OpeningNode } from '../openings/node.js';
import type { OpeningCounts } from '../players/playerGame.js';
import { FEATURE_COUNT, Features } from './features.js';

export const forecastSchema = z.object({
  /** See `Pulls`. */
  pulls: z
    .array(
      z.custom<number[]>((row) => Array.isArray(row) && row.length % 2 === 0 && row.every(Number.isInteger)),
    )
    .length(NODE_COUNT),
  /** The logistic weights of the `Features`. */
  blend: z.array(z.number()).length(FEATURE_COUNT),
});

export type Forecast = z.infer<typeof forecastSchema>;

interface Basis {
  readonly forecast: Forecast;
  readonly network: Relatedness;
}

const NODES: readonly OpeningNode[] = range(NODE_COUNT);

/** Keeps a short list as it goes, since sorting all openings would be most of the work for a player. */
export function bestUnplayed(
  scores: ArrayLike<number>,
  openingCounts: OpeningCounts,
  count: number,
  among: readonly OpeningNode[] = NODES,
): OpeningNode[] {
  const best: OpeningNode[] = [];
  for (const node of among) {
    if ((best.length === count && scores[node] <= scores[best[count - 1]]) || openingCounts.has(node))
      continue;
    let at = Math.min(best.length, count - 1);
    for (; at > 0 && scores[best[at - 1]] < scores[node]; at--) best[at] = best[at - 1];
    best[at] = node;
  }
  return best;
}

/** Which openings a player takes up within as many games again. */
class Forecaster {
  private readonly features: Features;
  private readonly blend: Float64Array;
  private readonly logits: Float64Array = new Float64Array(NODE_COUNT);
  /** Likeliest first, for a player whose repertoire says nothing of them. */
  private readonly byPopularity: readonly OpeningNode[];

  constructor({ forecast, network }: Basis) {
    this.features = new Features(forecast.pulls, network);
    this.blend = Float64Array.from(forecast.blend);
    this.byPopularity = rankBy(NODES, (node) => this.logitOf(node));
  }

  /** For every opening. */
  chances(openingCounts: OpeningCounts): Float64Array {
    this.features.load(openingCounts);
    return this.logits.map((_, node) => sigmoid(this.logitOf(node)));
  }

  /** Most openings are untouched by a repertoire, and only the most popular of those need be scored. */
  likeliest(openingCounts: OpeningCounts, count: number): OpeningNode[] {
    const { touched, isTouched } = this.features.load(openingCounts);
    const untouched: OpeningNode[] = [];
    for (const node of this.byPopularity) {
      if (isTouched[node] === 0 && !openingCounts.has(node) && untouched.push(node) === count) break;
    }
    const candidates = untouched.concat(touched);
    for (const node of candidates) this.logits[node] = this.logitOf(node);
    return bestUnplayed(this.logits, openingCounts, count, candidates);
  }

  private logitOf(node: OpeningNode): number {
    return dot(this.features.of(node), this.blend);
  }
}

const forecasters = new WeakMap<Basis, Forecaster>();

export function forecasterOf(population: Basis): Forecaster {
  const forecaster = forecasters.get(population) ?? new Forecaster(population);
  forecasters.set(population, forecaster);
  return forecaster;
}
