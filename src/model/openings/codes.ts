import { z } from 'zod';
import { boardAfter } from '../../chess/fen.js';
import type { Move } from '../../chess/move.js';
import { openingAt } from '../../chess/openingNames.js';
import { groupBy, rankBy } from '../../stats/group.js';
import { type GameTable, playerGameAt } from '../corpus/table.js';
import { ECO_COUNT, nodeEco } from './node.js';

export const moveSchema = z
  .int()
  .min(1)
  .max(0x7fff)
  .transform((code) => code as Move);

const codeSchema = z.object({ name: z.string(), moves: z.array(moveSchema).min(1) });

/** For each ECO code, the commonest way into it; null if no game shows one. */
export const codesSchema = z.array(codeSchema.nullable()).length(ECO_COUNT);

export type Code = z.infer<typeof codeSchema>;
export type Codes = z.infer<typeof codesSchema>;

const GAMES_FOR_EACH_CODE = 300;

function wayInto(eco: string, moves: ArrayLike<Move>): Code | undefined {
  const board = boardAfter();
  for (let ply = 0; ply < moves.length; ply++) {
    board.play(moves[ply]);
    const opening = openingAt(board);
    if (opening?.eco === eco) return { name: opening.name, moves: Array.from(moves).slice(0, ply + 1) };
  }
  return undefined;
}

/** The table of names has no move orders, so they are taken from the games. */
export function fitCodes(table: GameTable): Codes {
  const samples = Array.from({ length: ECO_COUNT }, (): Code[] => []);
  for (let row = 0; row < table.size; row++) {
    const playerGame = playerGameAt(table, row, 'white');
    const { node } = playerGame;
    const way =
      samples[node].length < GAMES_FOR_EACH_CODE ? wayInto(nodeEco(node), playerGame.moves) : undefined;
    if (way) samples[node].push(way);
  }
  return samples.map(
    (ways) =>
      rankBy(groupBy(ways, ({ moves }) => moves.join()).values(), ({ length }) => length).at(0)?.[0] ?? null,
  );
}

export function sharedPlies(a: Code | null, b: Code | null): number {
  const parting = a?.moves.findIndex((move, ply) => move !== b?.moves[ply]) ?? 0;
  return parting < 0 ? (a?.moves.length ?? 0) : parting;
}
