import { z } from 'zod';
import type { Board, PositionKey } from '../../chess/board.js';
import { boardAfter } from '../../chess/fen.js';
import type { Move } from '../../chess/move.js';
import { rankBy } from '../../stats/group.js';
import { EVERY_CELL, popularAmong } from './peers.js';
import { branchesAt, type MoveTree } from './tree.js';

export const VETTING_DEPTH = 14;

/** Stockfish's verdicts on the common positions, in centipawns for White, by position key. */
export const vettingSchema = z
  .object({ keys: z.array(z.number()), centipawns: z.array(z.number()) })
  .refine(({ keys, centipawns }) => keys.length === centipawns.length);

export type Vetting = z.infer<typeof vettingSchema>;

export type Verdicts = ReadonlyMap<PositionKey, number>;

export function verdictsOf({ keys, centipawns }: Vetting): Map<PositionKey, number> {
  return new Map(keys.map((key, i) => [key, centipawns[i]]));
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
      popularAmong(branchesAt(tree, board), EVERY_CELL)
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

/** Adds the tree's positions that have no verdict yet. */
export async function extendVetting(
  known: Vetting,
  tree: MoveTree,
  evaluate: (moves: readonly Move[]) => Promise<number>,
  onProgress: (done: number, all: number) => void,
): Promise<Vetting> {
  const verdicts = verdictsOf(known);
  const lines = linesToVet(tree).filter(({ board }) => !verdicts.has(board.key()));
  for (const [done, { moves, board }] of lines.entries()) {
    onProgress(done, lines.length);
    verdicts.set(board.key(), await evaluate(moves));
  }
  return { keys: [...verdicts.keys()], centipawns: [...verdicts.values()] };
}
