import { z } from 'zod';
import type { Board, PositionKey } from '../../chess/board.js';
import { type Centipawns, type EvalSource, JUDGING_DEPTH } from '../../chess/evaluation.js';
import { boardAfter, parseFen } from '../../chess/fen.js';
import { namedPositions } from '../../chess/openingNames.js';
import { rankBy } from '../../stats/group.js';
import { EVERY_CELL, popularAmong } from './peers.js';
import type { MoveTree } from './tree.js';

const isNumber = (value: unknown): boolean => typeof value === 'number';

/** Stockfish's evals of positions, at the judging depth. */
export const vettingSchema = z
  .object({
    keys: z.array(z.custom<PositionKey>(isNumber)),
    centipawns: z.array(z.custom<Centipawns>(isNumber)),
  })
  .refine(({ keys, centipawns }) => keys.length === centipawns.length);

type Vetting = z.infer<typeof vettingSchema>;

export const NO_VETTING: Vetting = { keys: [], centipawns: [] };

/** A model's evals: of the common positions, and of the named ones. */
interface Vetted {
  readonly vetting: Vetting;
  readonly bookVetting?: Vetting;
}

const sources = new WeakMap<Vetted, EvalSource>();

export function modelEvals(model: Vetted): EvalSource {
  const known = sources.get(model);
  if (known) return known;
  const scores = new Map<PositionKey, Centipawns>();
  for (const { keys, centipawns } of [model.bookVetting ?? NO_VETTING, model.vetting])
    for (const [i, key] of keys.entries()) scores.set(key, centipawns[i]);
  const source: EvalSource = (position) => {
    const centipawns = scores.get(position);
    return centipawns === undefined
      ? undefined
      : { centipawns, depth: JUDGING_DEPTH, engine: 'model', bestLine: [] };
  };
  sources.set(model, source);
  return source;
}

const LAST_VETTED_PLY = 14;
const MIN_VETTED_GAMES = 40;
/** At a tenth of a second each. */
const MAX_POSITIONS = 9000;

interface Reached {
  readonly board: Board;
  readonly games: number;
}

/** The most played early positions. */
export function commonBoards(tree: MoveTree): Board[] {
  const start: Reached = { board: boardAfter(), games: Number.MAX_SAFE_INTEGER };
  const reached = new Map([[start.board.key(), start]]);
  let layer = [start];
  for (let ply = 0; ply < LAST_VETTED_PLY; ply++) {
    const steps = layer.flatMap(({ board }) =>
      popularAmong(tree.branchesAt(board), EVERY_CELL)
        .filter(({ games }) => games >= MIN_VETTED_GAMES)
        .map(({ move, games }): Reached => ({ board: board.after(move), games })),
    );
    layer = [];
    for (const step of rankBy(steps, ({ games }) => games)) {
      if (reached.has(step.board.key())) continue;
      reached.set(step.board.key(), step);
      layer.push(step);
    }
  }
  return rankBy(reached.values(), ({ games }) => games)
    .slice(0, MAX_POSITIONS)
    .map(({ board }) => board);
}

export function namedBoards(): Board[] {
  return namedPositions().map(([epd]) => parseFen(epd));
}

/** Adds the boards that have no eval yet. */
export async function extendVetting(
  known: Vetting,
  boards: readonly Board[],
  evaluate: (board: Board, done: number, all: number) => Promise<Centipawns>,
): Promise<Vetting> {
  const scores = new Map(known.keys.map((key, i) => [key, known.centipawns[i]]));
  const lacking = boards.filter((board) => !scores.has(board.key()));
  for (const [done, board] of lacking.entries())
    scores.set(board.key(), await evaluate(board, done, lacking.length));
  return { keys: [...scores.keys()], centipawns: [...scores.values()] };
}
