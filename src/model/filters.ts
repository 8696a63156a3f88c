import { z } from 'zod';
import { COLOURS } from '../chess/colour.js';
import { SPEEDS } from '../games/timeControl.js';
import { mapCareers } from './corpus/careers.js';
import type { GameTable } from './corpus/table.js';
import { DAY_MS, type Outing, type Repertoire, repertoireOf } from './outing.js';

/** Which games and players a part of the model is fitted on. An absent key does not filter. */
export const filterSchema = z.object({
  speeds: z.array(z.enum(SPEEDS)).optional(),
  /** Inclusive. */
  from: z.iso.date().optional(),
  /** Exclusive. */
  until: z.iso.date().optional(),
  ratedOver: z.number().optional(),
  maxRatingGap: z.number().optional(),
  minGames: z.number().optional(),
  minGamesEachColour: z.number().optional(),
});

export type Filter = z.infer<typeof filterSchema>;

export const filtersSchema = z.object({
  preset: z.string(),
  onlineNetwork: filterSchema,
  boardNetwork: filterSchema,
  fitness: filterSchema,
});

export type Filters = z.infer<typeof filtersSchema>;

export const DEFAULT_FILTERS: Filters = {
  preset: 'default',
  onlineNetwork: { minGames: 10 },
  boardNetwork: { minGamesEachColour: 50 },
  // Bullet says little about theory, and occasional players show best which openings need none.
  fitness: { speeds: ['blitz', 'rapid', 'classical'] },
};

export function dayOf(isoDate: string): number {
  return Date.parse(isoDate) / DAY_MS;
}

/** The player's games that pass, or nothing if too few do. */
export function applyFilter(filter: Filter, outings: readonly Outing[]): Outing[] | undefined {
  const { speeds, ratedOver, maxRatingGap, minGames = 1, minGamesEachColour = 0 } = filter;
  const from = filter.from === undefined ? undefined : dayOf(filter.from);
  const until = filter.until === undefined ? undefined : dayOf(filter.until);
  // An unknown value fails every comparison.
  const kept = outings.filter(
    ({ speed, day = Number.NaN, rating = Number.NaN, opponentRating = Number.NaN }) =>
      (speeds === undefined || (speed !== undefined && speeds.includes(speed))) &&
      (from === undefined || day >= from) &&
      (until === undefined || day < until) &&
      (ratedOver === undefined || rating > ratedOver) &&
      (maxRatingGap === undefined || Math.abs(rating - opponentRating) <= maxRatingGap),
  );
  const eachColour = COLOURS.every(
    (colour) => kept.filter((outing) => outing.colour === colour).length >= minGamesEachColour,
  );
  return kept.length >= minGames && eachColour ? kept : undefined;
}

export function mapFiltered<T>(
  table: GameTable,
  filter: Filter,
  summarise: (outings: Outing[]) => T | undefined,
): T[] {
  return mapCareers(table, filter.minGames ?? 2 * (filter.minGamesEachColour ?? 0), ({ outings }) => {
    const kept = applyFilter(filter, outings);
    return kept && summarise(kept);
  });
}

export function repertoiresIn(table: GameTable, filter: Filter): Repertoire[] {
  return mapFiltered(table, filter, repertoireOf);
}
