import { z } from 'zod';
import { bootstrap } from '../../stats/bootstrap.js';
import { nodeSchema } from '../network/relatedness.js';

const scoreSchema = z.object({
  /** `fitness.blitz`, for one. Scripts may rely on these. */
  id: z.string(),
  what: z.string(),
  /** How many units were resampled: players, unless `unit` says otherwise. */
  players: z.int().positive(),
  unit: z.literal('game').optional(),
  /** The model first, then its baselines. */
  entries: z.array(z.object({ by: z.string(), value: z.number(), low: z.number(), high: z.number() })).min(1),
});

const pointsSchema = z.array(z.tuple([z.number(), z.number()]));

const adoptionSchema = z.object({
  /** P(ρ), as [density, chance]. */
  curve: pointsSchema,
  /** Of the density predictor at its best F1. */
  best: z.object({ threshold: z.number(), precision: z.number(), recall: z.number() }),
  /** One player's openings in the first window, and the new ones in the second. */
  example: z.object({ played: z.array(nodeSchema), adopted: z.array(nodeSchema) }),
});

export const scorecardSchema = z.object({
  method: z.string(),
  scores: z.array(scoreSchema),
  adoption: z.object({ online: adoptionSchema.optional(), board: adoptionSchema.optional() }),
  /** Samples of [the paper's fitness, rating] for blitz players, with ECO codes and with six plies. */
  scatter: z.object({ eco: pointsSchema, plies: pointsSchema }),
});

export type ModelScore = z.infer<typeof scoreSchema>;
export type Adoption = z.infer<typeof adoptionSchema>;
export type Scorecard = z.infer<typeof scorecardSchema>;

/** What one part scores on a public dump or puzzle file. */
export interface PartScores {
  readonly part: 'moves' | 'plans' | 'puzzles' | 'mistakes';
  readonly scores: readonly ModelScore[];
  /** Why there are none. */
  readonly lack: 'notInModel' | 'tooFew' | 'noPuzzles' | 'noEngine' | undefined;
  /** Whether the part has learnt from games of that dump. */
  readonly isFittedOn: boolean;
}

export interface PublicScores {
  readonly games: number;
  readonly parts: readonly PartScores[];
}

export type Statistic<T> = (players: readonly T[]) => number;

export const MODEL = 'model';
const MIN_SCORED_PLAYERS = 10;

/** No score if there are too few players, or if the first statistic is undefined on them. */
export function modelScoreOf<T>(
  id: string,
  what: string,
  players: readonly T[],
  statistics: Readonly<Record<string, Statistic<T>>>,
): ModelScore[] {
  if (players.length < MIN_SCORED_PLAYERS) return [];
  const entries = Object.entries(statistics).flatMap(([by, statistic]) => {
    const estimate = bootstrap(players, statistic);
    return estimate ? { by, ...estimate } : [];
  });
  return entries.at(0)?.by === Object.keys(statistics)[0]
    ? [{ id, what, players: players.length, entries }]
    : [];
}

export function findScore(
  scores: readonly ModelScore[],
  id: string,
  by: string = MODEL,
): (ModelScore['entries'][number] & { players: number }) | undefined {
  const score = scores.find((each) => each.id === id);
  const entry = score?.entries.find((each) => each.by === by);
  return score && entry && { ...entry, players: score.players };
}
