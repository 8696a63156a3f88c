import { z } from 'zod';
import { round, sum } from '../../stats/describe.js';
import { type Filter, mapFiltered } from '../corpus/filters.js';
import type { GameTable } from '../corpus/table.js';
import { meanRating, openingCountsOf } from '../players/playerGame.js';
import { NODE_COUNT } from './node.js';

/** How often the average player of a group uses each opening. Without ratings, the group is the masters. */
export const averageRepertoireSchema = z.object({
  from: z.number().optional(),
  to: z.number().optional(),
  players: z.int().positive(),
  shares: z.array(z.number()).length(NODE_COUNT),
});

export type AverageRepertoire = z.infer<typeof averageRepertoireSchema>;

/** Those of the paper's Fig. 4, and one for beginners. */
export const REPERTOIRE_BANDS = [1100, 1500, 1900, 2300].map((from) => ({ from, to: from + 100 }));

export function averageRepertoire(
  table: GameTable,
  filter: Filter,
  band?: { from: number; to: number },
): AverageRepertoire[] {
  const repertoires = mapFiltered(table, filter, (playerGames) => {
    const rating = meanRating(playerGames) ?? -1;
    return !band || (rating >= band.from && rating < band.to) ? openingCountsOf(playerGames) : undefined;
  });
  const shares = new Array<number>(NODE_COUNT).fill(0);
  for (const openingCounts of repertoires) {
    const games = sum(openingCounts.values());
    for (const [node, count] of openingCounts) shares[node] += count / games / repertoires.length;
  }
  return repertoires.length === 0
    ? []
    : [{ ...band, players: repertoires.length, shares: shares.map((share) => round(share, 5)) }];
}
