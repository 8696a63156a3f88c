import { z } from 'zod';
import type { Board } from '../../chess/board.js';
import { boardAfter } from '../../chess/fen.js';
import { PAWN, roleOf, sideOf, WHITE } from '../../chess/piece.js';
import { fileOf, makeSquare } from '../../chess/square.js';
import { detached, type Game } from '../../games/game.js';
import type { GameBatches } from '../../games/read.js';
import { admit } from '../../games/usable.js';
import { range, rankBy } from '../../stats/group.js';

const LICHESS_ID = /^[A-Za-z0-9]{8}$/;

const exampleSchema = z.object({
  id: z.string().regex(LICHESS_ID),
  /** The lower of the two. */
  rating: z.int(),
  /** When the game has the structure. */
  ply: z.int().nonnegative(),
});

/** Lichess games by central structure, best rated first. */
export const examplesSchema = z.record(z.string(), z.array(exampleSchema));

export type StoredExample = z.infer<typeof exampleSchema>;
export type StoredExamples = z.infer<typeof examplesSchema>;

const MIN_RATING = 2200;
const PLIES = [12, 16, 20, 24];
/** A shorter game would not show the plan carried out. */
const MIN_PLIES = 40;
const GAMES_A_STRUCTURE = 3;
const MOST_STRUCTURES = 5000;
const CENTRAL_SQUARES = range(64).filter((square) => fileOf(square) >= 2 && fileOf(square) <= 5);

/** The c- to f-pawns, White's in capitals: `C2F2D4E5d5e6c7f7`. */
export function centralStructureOf({ squares }: Board): string {
  return CENTRAL_SQUARES.filter((square) => roleOf(squares[square]) === PAWN)
    .map((square) =>
      sideOf(squares[square]) === WHITE ? makeSquare(square).toUpperCase() : makeSquare(square),
    )
    .join('');
}

/** Keeps the best rated games of each structure from those that pass by. */
export class ExampleTally {
  private readonly structures: Map<string, { games: number; best: StoredExample[] }> = new Map();

  async *watch(batches: GameBatches | Iterable<Game[]>): GameBatches {
    for await (const games of batches) {
      for (const game of games) this.add(game);
      yield games;
    }
  }

  /** Those of the commonest structures. */
  examples(): StoredExamples {
    const commonest = rankBy(this.structures, ([, { games }]) => games).slice(0, MOST_STRUCTURES);
    return Object.fromEntries(commonest.map(([structure, { best }]) => [structure, best]));
  }

  private add(game: Game): void {
    const { id, site, players, moves } = game;
    const rating = Math.min(players.white.rating ?? 0, players.black.rating ?? 0);
    if (rating < MIN_RATING || moves.length < MIN_PLIES || site !== 'lichess') return;
    if (id === undefined || !LICHESS_ID.test(id) || !admit(game, {})) return;
    const board = boardAfter();
    let played = 0;
    for (const ply of PLIES) {
      while (played < ply) board.play(moves[played++]);
      const structure = centralStructureOf(board);
      const { games, best } = this.structures.get(structure) ?? { games: 0, best: [] };
      if (best.some((example) => example.id === id)) continue;
      const ranked = rankBy([...best, { id: detached(id), rating, ply }], (example) => example.rating);
      this.structures.set(structure, { games: games + 1, best: ranked.slice(0, GAMES_A_STRUCTURE) });
    }
  }
}
