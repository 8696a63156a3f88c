import { z } from 'zod';
import { clockSchema } from './clock/clock.js';
import { outcomeSchema } from './clock/outcome.js';
import { codesSchema } from './codes.js';
import { sourceSchema } from './corpus/source.js';
import { evaluationSchema } from './eval/evaluation.js';
import { expectationSchema } from './expectation.js';
import { filtersSchema } from './filters.js';
import { fitnessSchema } from './fitness/fitness.js';
import { forecastSchema } from './forecast/forecast.js';
import { levelSchema } from './level/level.js';
import { mapSchema } from './network/map.js';
import { relatednessSchema } from './network/relatedness.js';
import type { Outing } from './outing.js';
import { averageRepertoireSchema } from './repertoires.js';
import { theorySchema } from './theory.js';
import { peerTablesSchema } from './tree/tree.js';
import { vettingSchema } from './tree/vetting.js';

export const MODEL_FORMAT = 'tabiya-model';
export const MODEL_VERSION = 1;

/** The parts that new online games can replace. */
export const PART_NAMES = ['forecast', 'fitness', 'level', 'peers', 'clock', 'outcome'] as const;

export type PartName = (typeof PART_NAMES)[number];

/** What one pool of players plays together, and takes up next. */
const habitsSchema = z.object({ network: relatednessSchema, forecast: forecastSchema });

export const modelSchema = z
  .object({
    format: z.literal(MODEL_FORMAT),
    version: z.literal(MODEL_VERSION),
    sources: z.array(sourceSchema),
    filters: filtersSchema,
    counts: z.object({ games: z.int(), players: z.int(), playerShare: z.number() }),
    online: habitsSchema.optional(),
    board: habitsSchema.optional(),
    codes: codesSchema,
    map: mapSchema,
    fitness: fitnessSchema,
    level: levelSchema.optional(),
    expectation: expectationSchema,
    peers: peerTablesSchema,
    masters: peerTablesSchema.optional(),
    vetting: vettingSchema,
    /** Every named position, however rare, so that the leaderboard knows the unsound ones. */
    bookVetting: vettingSchema.optional(),
    theory: theorySchema,
    repertoires: z.array(averageRepertoireSchema),
    clock: clockSchema,
    outcome: outcomeSchema.optional(),
    evaluation: evaluationSchema.optional(),
    /** The parts that a refresh has replaced, each with what it was fitted on instead of `sources`. */
    refreshed: z.partialRecord(z.enum(PART_NAMES), z.array(sourceSchema)).optional(),
  })
  .refine((model) => model[model.map.pool] !== undefined);

export type Habits = z.infer<typeof habitsSchema>;
export type Model = z.infer<typeof modelSchema>;

export function mapHabits(model: Model): Habits {
  const habits = model[model.map.pool];
  if (!habits) throw new Error('a validated model has the network that its map shows');
  return habits;
}

/** The habits of the pool in which a player has most of their games, if the model has it. */
export function habitsIn(model: Model, onlineShare: number): Habits {
  return (onlineShare >= 0.5 ? model.online : model.board) ?? mapHabits(model);
}

export function habitsFor(model: Model, outings: readonly Outing[]): Habits {
  return habitsIn(model, outings.filter(({ speed }) => speed !== undefined).length / outings.length);
}
