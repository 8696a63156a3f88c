import { z } from 'zod';
import { median } from '../../stats/describe.js';
import { NODE_COUNT } from '../openings/node.js';
import type { OpeningCounts } from '../players/playerGame.js';
import { validatedProjection } from './projection.js';

export const nodeSchema = z
  .int()
  .min(0)
  .max(NODE_COUNT - 1);

/** The relatedness network of one pool of players. */
export const relatednessSchema = z.object({
  players: z.int().positive(),
  medianDiversification: z.number(),
  /** The BiCM's largest miss of a diversification or a ubiquity. */
  degreeError: z.number(),
  /** How many of the players play each opening. */
  ubiquities: z.array(z.int().nonnegative()).length(NODE_COUNT),
  neighbours: z.array(z.array(nodeSchema)).length(NODE_COUNT),
});

export type Relatedness = z.infer<typeof relatednessSchema>;

const MIN_NETWORK_PLAYERS = 20;

export function fitRelatedness(repertoires: readonly OpeningCounts[]): Relatedness | undefined {
  if (repertoires.length < MIN_NETWORK_PLAYERS) return undefined;
  const { network, ubiquities, bicm } = validatedProjection(repertoires);
  return {
    players: repertoires.length,
    medianDiversification: median(repertoires.map(({ size }) => size)),
    degreeError: Number(bicm.degreeError.toPrecision(1)),
    ubiquities: [...ubiquities],
    neighbours: network.map((nodes) => [...nodes]),
  };
}
