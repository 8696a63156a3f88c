import { z } from 'zod';
import { sum } from '../../stats/describe.js';
import { Z_95 } from '../../stats/normal.js';
import { scramble } from '../../stats/random.js';
import type { PlayerGame } from '../players/playerGame.js';

/** Features are hashed into this many slots, so the hash is part of the model's format. */
export const LEVEL_SLOTS = 2 ** 16;
const PREFIX_MOVES = 6;
const SINGLE_MOVES = 10;
export const MAX_FEATURES: number = PREFIX_MOVES + SINGLE_MOVES;

export const levelSchema = z.object({
  /** Tenths of a rating point for each slot. */
  weights: z.custom<number[]>(
    (row) => Array.isArray(row) && row.length === LEVEL_SLOTS && row.every(Number.isInteger),
  ),
  /** rating ≈ centre + slope × raw × games / (games + halfTrustGames). */
  centre: z.number(),
  slope: z.number(),
  halfTrustGames: z.number().nonnegative(),
  /** The standard deviation of real ratings around the level, for players it was not fitted on. */
  error: z.number().nonnegative(),
});

export type LevelModel = z.infer<typeof levelSchema>;

type OwnMoves = Pick<PlayerGame, 'moves' | 'colour'>;

/** Each prefix of the player's own first moves, and each move at its number. The opponent's are not read. */
export function levelFeatures({ moves, colour }: OwnMoves): number[] {
  const side = colour === 'white' ? 0 : 1;
  const slots: number[] = [];
  let prefix = side + 1;
  for (let own = 0; own < SINGLE_MOVES && 2 * own + side < moves.length; own++) {
    const move = moves[2 * own + side];
    slots.push(scramble(((2 * own + side + 1) << 16) | move) & (LEVEL_SLOTS - 1));
    prefix = scramble(Math.imul(prefix, 0x10001) ^ move);
    if (own < PREFIX_MOVES) slots.push(prefix & (LEVEL_SLOTS - 1));
  }
  return slots;
}

/** What one game's first moves are worth, in tenths of a rating point before calibration. */
export function levelTenths(weights: readonly number[], game: OwnMoves): number {
  let total = 0;
  for (const slot of levelFeatures(game)) total += weights[slot];
  return total;
}

export interface Level {
  /** The Lichess blitz rating that these first moves look like. */
  readonly value: number;
  /** Where the ratings of 95% of players with this level lie. */
  readonly interval: readonly [low: number, high: number];
}

/** From the sum of `levelTenths` over so many games. */
export function levelFrom(model: LevelModel, tenths: number, games: number): Level {
  const value = model.centre + (model.slope * tenths) / 10 / (games + model.halfTrustGames);
  return { value, interval: [value - Z_95 * model.error, value + Z_95 * model.error] };
}

export function levelOf(model: LevelModel, playerGames: readonly PlayerGame[]): Level {
  return levelFrom(
    model,
    sum(playerGames.map((playerGame) => levelTenths(model.weights, playerGame))),
    playerGames.length,
  );
}
