import { z } from 'zod';
import type { PositionKey } from '../../chess/board.js';
import { boardAfter } from '../../chess/fen.js';
import { KeyIndex } from '../../chess/keyIndex.js';
import type { Move } from '../../chess/move.js';
import { type Opening, openingAt } from '../../chess/openingNames.js';
import { countEach, groupBy, rankBy } from '../../stats/group.js';
import { scramble } from '../../stats/random.js';
import { type GameTable, moveAt, playerGameAt, TABLE_PLIES } from '../corpus/table.js';
import type { MoveTree } from '../tree/tree.js';
import { moveSchema } from './codes.js';

export const NARROWNESS_PLIES = 4;
const NARROWNESS_SHARE = 0.9;

const namedLineSchema = z.object({
  eco: z.string(),
  name: z.string(),
  moves: z.array(moveSchema).min(1),
  games: z.int().positive(),
});

export const theorySchema = z.object({
  /** Each name that the games reach, by its commonest move order; most played first. */
  lines: z.array(namedLineSchema),
  /** `[position key, games, continuations]`: how few continuations of four plies cover 90% of the games. */
  narrowness: z.array(z.tuple([z.number(), z.int(), z.int()])),
});

export type NamedLine = z.infer<typeof namedLineSchema>;
export type Theory = z.infer<typeof theorySchema>;

const SAMPLED_ORDERS = 40;
const MIN_NARROWNESS_GAMES = 100;
const SAMPLED_GAMES = 700_000;

function linesToCover(continuations: readonly number[]): number {
  let covered = 0;
  const counts = [...countEach(continuations).values()].sort((a, b) => b - a);
  return (
    1 +
    counts.findIndex((count) => {
      covered += count;
      return covered >= NARROWNESS_SHARE * continuations.length;
    })
  );
}

/** A hash of the next plies, or nothing if the game ends before them. */
function continuationAt(table: GameTable, row: number, ply: number): number | undefined {
  if (ply + NARROWNESS_PLIES > TABLE_PLIES || moveAt(table, row, ply + NARROWNESS_PLIES - 1) === 0)
    return undefined;
  let hash = 0;
  for (let i = 0; i < NARROWNESS_PLIES; i++) hash = scramble(hash ^ moveAt(table, row, ply + i));
  return hash >>> 2;
}

export function fitTheory(table: GameTable, tree: MoveTree): Theory {
  const named = new Map<Opening, { games: number; orders: Move[][] }>();
  const index = new KeyIndex();
  const continuations = tree.keys.map((key): [PositionKey, number[]] => [key, []]);
  for (const [key] of continuations) index.add(key);
  const start = boardAfter();
  const board = boardAfter();
  for (let row = 0; row < table.size; row += Math.ceil(table.size / SAMPLED_GAMES)) {
    board.copyFrom(start);
    for (let ply = 1; ply <= TABLE_PLIES && moveAt(table, row, ply - 1) !== 0; ply++) {
      board.play(moveAt(table, row, ply - 1));
      const common = index.indexOf(board.key());
      const seen = common < 0 ? undefined : continuations[common][1];
      const continuation = seen && continuationAt(table, row, ply);
      if (continuation !== undefined) seen?.push(continuation);
      const opening = openingAt(board);
      if (!opening) continue;
      const entry = named.get(opening) ?? { games: 0, orders: [] };
      if (entry.games === 0) named.set(opening, entry);
      if (entry.games++ < SAMPLED_ORDERS)
        entry.orders.push(Array.from(playerGameAt(table, row, 'white').moves).slice(0, ply));
    }
  }
  const lines = Array.from(named, ([opening, { games, orders }]) => ({
    ...opening,
    moves: rankBy(groupBy(orders, String).values(), ({ length }) => length)[0][0],
    games,
  }));
  return {
    // Several positions can share a name; the most played stands for it.
    lines: Array.from(
      groupBy(
        rankBy(lines, ({ games }) => games),
        ({ name }) => name,
      ).values(),
      ([first]) => first,
    ),
    narrowness: continuations
      .filter(([, { length }]) => length >= MIN_NARROWNESS_GAMES)
      .map(([key, seen]) => [key, seen.length, linesToCover(seen)]),
  };
}

/** With the newer games' counts, and the names that they add. What only the older games reach is kept. */
export function renewedTheory(old: Theory, newer: Theory): Theory {
  const known = new Set(old.lines.map(({ name }) => name));
  const narrowness = new Map([...old.narrowness, ...newer.narrowness].map((row) => [row[0], row]));
  // Counts from two sets of games do not compare, so a new name ranks last.
  const added = newer.lines.filter(({ name }) => !known.has(name)).map((line) => ({ ...line, games: 1 }));
  return { lines: [...old.lines, ...added], narrowness: [...narrowness.values()] };
}
