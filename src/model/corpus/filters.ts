import { z } from 'zod';
import { DAY_MS } from '../../base/time.js';
import { COLOURS } from '../../chess/colour.js';
import { SPEEDS } from '../../games/timeControl.js';
import { type OpeningCounts, openingCountsOf, type PlayerGame } from '../players/playerGame.js';
import { mapCareers } from './careers.js';
import type { GameTable } from './table.js';

/** Which games and players a part of the model is fitted on. An absent key does not filter. */
const filterSchema = z.object({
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

/** A forecast's two windows. Without `after`, they are the halves of `before`. */
const windowSchema = z.object({ before: filterSchema, after: filterSchema.optional() });

export const filtersSchema = z.object({
  preset: z.string(),
  /** Applied while reading; its counts of games are not. */
  games: filterSchema,
  maxGames: z.int().positive(),
  networks: z.object({ online: filterSchema, board: filterSchema }),
  fitness: filterSchema,
  /** For the paper's own maps and its average repertoires. */
  controls: filterSchema,
  /** The players whose fitness and level are compared with their rating, a speed at a time. */
  scored: filterSchema,
  windows: z.object({ online: windowSchema, board: windowSchema }),
  holdsOutPlayers: z.boolean(),
});

export type WindowFilter = z.infer<typeof windowSchema>;
export type Filters = z.infer<typeof filtersSchema>;

export const DEFAULT_FILTERS: Filters = {
  preset: 'default',
  games: {},
  // About 180 MB of table.
  maxGames: 2_000_000,
  networks: { online: { minGames: 10 }, board: { minGamesEachColour: 50 } },
  // Bullet says little about theory, and occasional players show best which openings need none.
  fitness: { speeds: ['blitz', 'rapid', 'classical'] },
  controls: { minGames: 5 },
  scored: { minGames: 20 },
  windows: {
    online: { before: { minGames: 40 } },
    board: {
      before: { from: '2014-01-01', until: '2016-01-01', minGamesEachColour: 25 },
      after: { from: '2016-01-01', until: '2018-01-01', minGamesEachColour: 25 },
    },
  },
  holdsOutPlayers: true,
};

const PAPER_YEAR: Filter = {
  speeds: ['blitz'],
  from: '2015-10-01',
  until: '2016-10-01',
  minGamesEachColour: 100,
};

/** The Methods section of De Marzo and Servedio, for Lichess's dumps of October 2015 to December 2016. */
const PAPER_FILTERS: Filters = {
  preset: 'paper',
  games: { from: '2015-10-01', until: '2017-01-01', maxRatingGap: 50 },
  maxGames: 50_000_000,
  networks: { ...DEFAULT_FILTERS.networks, online: { ...PAPER_YEAR, ratedOver: 2000 } },
  fitness: PAPER_YEAR,
  controls: PAPER_YEAR,
  scored: PAPER_YEAR,
  windows: {
    ...DEFAULT_FILTERS.windows,
    online: {
      before: { speeds: ['blitz'], from: '2016-07-01', until: '2016-10-01', minGamesEachColour: 50 },
      after: { speeds: ['blitz'], from: '2016-10-01', until: '2017-01-01', minGamesEachColour: 50 },
    },
  },
  holdsOutPlayers: false,
};

export const PRESETS = { default: DEFAULT_FILTERS, paper: PAPER_FILTERS } as const;

export function dayOf(isoDate: string): number {
  return Date.parse(isoDate) / DAY_MS;
}

/** The filter's test of a single game. */
export function gameTest({
  speeds,
  from,
  until,
  ratedOver,
  maxRatingGap,
}: Filter): (playerGame: PlayerGame) => boolean {
  const [firstDay, endDay] = [from, until].map((date) => (date === undefined ? undefined : dayOf(date)));
  // An unknown value fails every comparison.
  return ({
    speed,
    day = Number.NaN,
    rating = Number.NaN,
    opponentRating = Number.NaN,
  }: PlayerGame): boolean =>
    (speeds === undefined || (speed !== undefined && speeds.includes(speed))) &&
    (firstDay === undefined || day >= firstDay) &&
    (endDay === undefined || day < endDay) &&
    (ratedOver === undefined || rating > ratedOver) &&
    (maxRatingGap === undefined || Math.abs(rating - opponentRating) <= maxRatingGap);
}

/** The player's games that pass, or nothing if too few do. */
export function applyFilter(filter: Filter, playerGames: readonly PlayerGame[]): PlayerGame[] | undefined {
  const { minGames = 1, minGamesEachColour = 0 } = filter;
  const kept = playerGames.filter(gameTest(filter));
  const eachColour = COLOURS.every(
    (colour) => kept.filter((playerGame) => playerGame.colour === colour).length >= minGamesEachColour,
  );
  return kept.length >= minGames && eachColour ? kept : undefined;
}

export function mapFiltered<T>(
  table: GameTable,
  filter: Filter,
  summarise: (playerGames: PlayerGame[]) => T | undefined,
): T[] {
  return mapCareers(table, filter.minGames ?? 2 * (filter.minGamesEachColour ?? 0), ({ playerGames }) => {
    const kept = applyFilter(filter, playerGames);
    return kept && summarise(kept);
  });
}

export function repertoiresIn(table: GameTable, filter: Filter): OpeningCounts[] {
  return mapFiltered(table, filter, openingCountsOf);
}

/** Cross-validation holds out one of so many groups of players at a time. */
export const FOLDS = 5;
