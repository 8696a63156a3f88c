import { z } from 'zod';
import { clamp, sum } from '../../stats/describe.js';
import { rankBy } from '../../stats/group.js';
import { normalCdf, Z_95 } from '../../stats/normal.js';
import { NODE_COUNT } from '../openings/node.js';
import { SPEED_GROUPS, type SpeedGroup } from '../players/bands.js';
import type { OpeningCounts } from '../players/playerGame.js';

/** How mean credit varies in a group: its centre, between players' true values, and from game to game. */
const spreadSchema = z.object({
  players: z.int().positive(),
  mean: z.number(),
  between: z.number().positive(),
  within: z.number().positive(),
});

const peerGroupSchema = spreadSchema.extend({
  /** The speed group, under the name that model files have for it. */
  pace: z.enum(SPEED_GROUPS).optional(),
  from: z.number(),
  to: z.number(),
});

export const fitnessSchema = z.object({
  /** The paper's Q over the game-weighted mean Q; null for an opening that too few play. */
  complexity: z.array(z.number().positive().nullable()).length(NODE_COUNT),
  /** What one game in each opening adds to fitness, in standard deviations of a game. */
  credit: z.array(z.number()).length(NODE_COUNT),
  everyone: spreadSchema,
  peerGroups: z.array(peerGroupSchema),
});

export type Spread = z.infer<typeof spreadSchema>;
export type FitnessPeers = z.infer<typeof peerGroupSchema>;
export type FitnessModel = z.infer<typeof fitnessSchema>;

export interface Fitness {
  /** 50 for the average player; 10 is one standard deviation between players. */
  readonly value: number;
  /** 95%. */
  readonly interval: readonly [low: number, high: number];
}

export function meanCredit(credit: readonly number[], openingCounts: OpeningCounts): number {
  return (
    sum(Array.from(openingCounts, ([node, games]) => games * credit[node])) / sum(openingCounts.values())
  );
}

/**
 * How much the player's credit varies from game to game. Those who play rare openings vary more than
 * the group; those who seem to vary less have only not met one yet.
 */
export function gameVariance(credit: readonly number[], group: Spread, openingCounts: OpeningCounts): number {
  const centre = meanCredit(credit, openingCounts);
  const squares = sum(Array.from(openingCounts, ([node, games]) => games * (credit[node] - centre) ** 2));
  return Math.max(group.within ** 2, squares / sum(openingCounts.values()));
}

/** The normal posterior of the player's true value, in standard deviations of the group. */
function posterior(
  credit: readonly number[],
  group: Spread,
  openingCounts: OpeningCounts,
): { z: number; margin: number } {
  const games = sum(openingCounts.values());
  const trust = group.between ** 2 / (group.between ** 2 + group.within ** 2 / games);
  // The error has two parts: chance in the games, and the pull towards the group.
  const variance =
    (trust ** 2 * gameVariance(credit, group, openingCounts)) / games / group.between ** 2 + (1 - trust) ** 2;
  return {
    z: (trust * (meanCredit(credit, openingCounts) - group.mean)) / group.between,
    margin: Z_95 * Math.sqrt(variance),
  };
}

/** Shrunk towards the average player; no rating enters it. */
export function fitnessOf(model: FitnessModel, openingCounts: OpeningCounts): Fitness {
  const { z, margin } = posterior(model.credit, model.everyone, openingCounts);
  return { value: 50 + 10 * z, interval: [50 + 10 * (z - margin), 50 + 10 * (z + margin)] };
}

export interface Standing {
  readonly percentile: number;
  readonly interval: readonly [low: number, high: number];
  /** The peers' mean, on the scale of `Fitness`. */
  readonly peerFitness: number;
  readonly peers: Pick<FitnessPeers, 'from' | 'to' | 'players'> & { readonly speedGroup?: SpeedGroup };
}

export function standingOf(
  model: FitnessModel,
  openingCounts: OpeningCounts,
  rating: number,
  speedGroup: SpeedGroup | undefined,
): Standing | undefined {
  const ofSpeed = model.peerGroups.filter((group) => group.pace === speedGroup);
  const groups = ofSpeed.length > 0 ? ofSpeed : model.peerGroups.filter((group) => group.pace === undefined);
  const group = rankBy(groups, ({ from, to }) => -Math.abs((from + to) / 2 - rating)).at(0);
  if (!group) return undefined;
  const { z, margin } = posterior(model.credit, group, openingCounts);
  const percentile = (deviations: number): number => clamp(Math.round(100 * normalCdf(deviations)), 1, 99);
  return {
    percentile: percentile(z),
    interval: [percentile(z - margin), percentile(z + margin)],
    peerFitness: 50 + (10 * (group.mean - model.everyone.mean)) / model.everyone.between,
    peers: { speedGroup: group.pace, from: group.from, to: group.to, players: group.players },
  };
}
