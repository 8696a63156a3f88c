import { z } from 'zod';
import type { Board, PositionKey } from '../../chess/board.js';
import { bookEntries } from '../../chess/book.js';
import { boardAfter, parseFen } from '../../chess/fen.js';
import type { Move } from '../../chess/move.js';
import { rankBy } from '../../stats/group.js';
import { EVERY_CELL, popularAmong } from './peers.js';
import type { MoveTree } from './tree.js';

export const VETTING_DEPTH = 14;

/** Stockfish's verdicts on the common positions, in centipawns for White, by position key. */
export const vettingSchema = z
  .object({ keys: z.array(z.number()), centipawns: z.array(z.number()) })
  .refine(({ keys, centipawns }) => keys.length === centipawns.length);

export type Vetting = z.infer<typeof vettingSchema>;

export type Verdicts = ReadonlyMap<PositionKey, number>;

export const NO_VETTING: Vetting = { keys: [], centipawns: [] };

const indexes = new WeakMap<Vetting, Verdicts>();

export function verdictsOf(vetting: Vetting): Verdicts {
  const verdicts =
    indexes.get(vetting) ?? new Map(vetting.keys.map((key, i) => [key, vetting.centipawns[i]]));
  indexes.set(vetting, verdicts);
  return verdicts;
}

const LAST_PLY = 14;
const MIN_GAMES = 40;
/** At a tenth of a second each. */
const MAX_POSITIONS = 9000;

interface Line {
  readonly moves: readonly Move[];
  readonly board: Board;
  readonly games: number;
}

/** The most played early positions, each by its commonest move order. */
function linesToVet(tree: MoveTree): Line[] {
  const start: Line = { moves: [], board: boardAfter(), games: Number.POSITIVE_INFINITY };
  const lines = new Map([[start.board.key(), start]]);
  for (let layer = [start], ply = 0; ply < LAST_PLY; ply++) {
    const steps = layer.flatMap(({ moves, board }) =>
      popularAmong(tree.branchesAt(board), EVERY_CELL)
        .filter(({ games }) => games >= MIN_GAMES)
        .map(({ move, games }): Line => ({ moves: [...moves, move], board: board.after(move), games })),
    );
    layer = [];
    for (const line of rankBy(steps, ({ games }) => games)) {
      if (lines.has(line.board.key())) continue;
      lines.set(line.board.key(), line);
      layer.push(line);
    }
  }
  return rankBy(lines.values(), ({ games }) => Math.min(games, Number.MAX_SAFE_INTEGER)).slice(
    0,
    MAX_POSITIONS,
  );
}

export interface Judge {
  readonly evaluate: (position: string | readonly Move[]) => Promise<number>;
  readonly onProgress: (done: number, all: number) => void;
}

async function extend(
  known: Vetting,
  positions: readonly [PositionKey, string | readonly Move[]][],
  { evaluate, onProgress }: Judge,
): Promise<Vetting> {
  const verdicts = new Map(verdictsOf(known));
  const unjudged = positions.filter(([key]) => !verdicts.has(key));
  for (const [done, [key, position]] of unjudged.entries()) {
    onProgress(done, unjudged.length);
    verdicts.set(key, await evaluate(position));
  }
  return { keys: [...verdicts.keys()], centipawns: [...verdicts.values()] };
}

/** Adds the tree's positions that have no verdict yet. */
export function extendVetting(known: Vetting, tree: MoveTree, judge: Judge): Promise<Vetting> {
  return extend(
    known,
    linesToVet(tree).map(({ board, moves }) => [board.key(), moves]),
    judge,
  );
}

/** Adds the book's positions that have no verdict yet. */
export function extendBookVetting(known: Vetting, judge: Judge): Promise<Vetting> {
  return extend(
    known,
    bookEntries().map(([epd]) => [parseFen(epd).key(), `${epd} 0 1`]),
    judge,
  );
}
