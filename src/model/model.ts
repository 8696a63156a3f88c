import { z } from 'zod';
import { clockSchema } from './clock/clock.js';
import { outcomeSchema } from './clock/outcome.js';
import { filtersSchema } from './corpus/filters.js';
import { sourceSchema } from './corpus/source.js';
import { scorecardSchema } from './eval/scorecard.js';
import { fitnessSchema } from './fitness/fitness.js';
import { forecastSchema } from './forecast/forecast.js';
import { levelSchema } from './level/level.js';
import { storedMovesSchema } from './moves/moves.js';
import { mapSchema } from './network/map.js';
import { relatednessSchema } from './network/relatedness.js';
import { averageRepertoireSchema } from './openings/averageRepertoires.js';
import { codesSchema } from './openings/codes.js';
import { theorySchema } from './openings/theory.js';
import { examplesSchema } from './plans/examples.js';
import { plansSchema } from './plans/plans.js';
import { expectationSchema } from './players/expectation.js';
import type { PlayerGame } from './players/playerGame.js';
import { peerTablesSchema } from './tree/tree.js';
import { vettingSchema } from './tree/vetting.js';

export const MODEL_FORMAT = 'tabiya-model';
export const MODEL_VERSION = 1;

/** The parts that new online games can replace. */
export const PART_NAMES = [
  'forecast',
  'fitness',
  'level',
  'peers',
  'clock',
  'outcome',
  'plans',
  'moves',
] as const;

export type PartName = (typeof PART_NAMES)[number];

/** What one pool of players plays together, and takes up next. */
const populationSchema = z.object({ network: relatednessSchema, forecast: forecastSchema });

export const modelSchema = z
  .object({
    format: z.literal(MODEL_FORMAT),
    version: z.literal(MODEL_VERSION),
    sources: z.array(sourceSchema),
    filters: filtersSchema,
    counts: z.object({ games: z.int(), players: z.int(), playerShare: z.number() }),
    online: populationSchema.optional(),
    board: populationSchema.optional(),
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
    plans: plansSchema.optional(),
    moves: storedMovesSchema,
    /** Only a refresh adds these, since the table of games has no ids. */
    examples: examplesSchema.optional(),
    evaluation: scorecardSchema.optional(),
    /** The parts that a refresh has replaced, each with what it was fitted on instead of `sources`. */
    refreshed: z.partialRecord(z.enum(PART_NAMES), z.array(sourceSchema)).optional(),
  })
  .refine((model) => model[model.map.pool] !== undefined);

export type Population = z.infer<typeof populationSchema>;
export type Model = z.infer<typeof modelSchema>;

export function mapPopulation(model: Model): Population {
  const population = model[model.map.pool];
  if (!population) throw new Error('a validated model has the network that its map shows');
  return population;
}

/** The population among which a player has most of their games, if the model has it. */
export function populationIn(model: Model, onlineShare: number): Population {
  return (onlineShare >= 0.5 ? model.online : model.board) ?? mapPopulation(model);
}

export function populationFor(model: Model, playerGames: readonly PlayerGame[]): Population {
  return populationIn(
    model,
    playerGames.filter(({ speed }) => speed !== undefined).length / playerGames.length,
  );
}
