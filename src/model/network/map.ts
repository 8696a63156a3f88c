import { z } from 'zod';
import { COLOURS } from '../../chess/colour.js';
import { NODE_COUNT } from '../openings/node.js';
import { nodeSchema } from './relatedness.js';

const communitySchema = z.object({
  colour: z.enum(COLOURS),
  name: z.string(),
  /** As Leiden found them, a few of the other colour included. */
  members: z.array(nodeSchema),
});

export const mapSchema = z
  .object({
    pool: z.enum(['online', 'board']),
    modularity: z.number(),
    /** The least agreement with the communities from other seeds, as an adjusted Rand index. */
    stability: z.number(),
    communities: z.array(communitySchema),
    /** Where each opening is drawn: a point in the unit disc, and the community whose disc it is. */
    places: z.array(z.tuple([z.number(), z.number(), z.int().nonnegative()]).nullable()).length(NODE_COUNT),
  })
  .refine(({ places, communities }) =>
    places.every((place) => place === null || place[2] < communities.length),
  );

export type Community = z.infer<typeof communitySchema>;
export type OpeningMap = z.infer<typeof mapSchema>;
