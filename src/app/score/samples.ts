import { moverAt } from '../../chess/colour.js';
import { type Centipawns, scoreFor } from '../../chess/evaluation.js';
import type { Ply } from '../../chess/line.js';
import type { Move } from '../../chess/move.js';
import { LIMITS, lossOf } from '../../coach/judge.js';
import type { Game } from '../../games/game.js';
import { mistakeOf, moveNumberOf, type Puzzle, readPuzzles } from '../../games/puzzles.js';
import { range, rankBy } from '../../stats/group.js';
import { hashText } from '../../stats/random.js';

/** The reasons were tuned on one half of the puzzles and moves, so figures are of the other. */
export type Split = 'tuning' | 'test';

/** Moves 3 to 12. */
export const SCORED_PLIES = { from: 4, to: 24 };

/** Those of Lichess's themes that the reasons have a name for. */
export const PUZZLE_TAGS: readonly string[] = [
  'fork',
  'pin',
  'skewer',
  'discoveredAttack',
  'trappedPiece',
  'hangingPiece',
  'intermezzo',
  'attraction',
  'deflection',
  'capturingDefender',
];

/** The same ones in whatever order they come. */
export function drawn<T extends { readonly id: string }>(
  items: readonly T[],
  half: Split,
  count: number,
): T[] {
  const inHalf = items.filter(({ id }) => hashText(id, 1) % 2 === (half === 'test' ? 0 : 1));
  return rankBy(inHalf, ({ id }) => -hashText(id)).slice(0, count);
}

export interface DrawnPuzzle extends Puzzle {
  /** Its mistake alone. */
  readonly plies: readonly Ply[];
}

export function hasNamedTactic({ tags }: Puzzle): boolean {
  return !tags.includes('mate') && tags.some((tag) => PUZZLE_TAGS.includes(tag));
}

/** Of those in the opening. The file has millions, so only the ones drawn so far are kept. */
export async function drawPuzzles(
  path: string,
  half: Split,
  count: number,
  isWanted: (puzzle: Puzzle) => boolean,
): Promise<DrawnPuzzle[]> {
  let kept: Puzzle[] = [];
  for await (const puzzles of readPuzzles(path)) {
    kept.push(...puzzles.filter((each) => 2 * moveNumberOf(each) <= SCORED_PLIES.to && isWanted(each)));
    if (kept.length > 2 * count) kept = drawn(kept, half, count);
  }
  return drawn(kept, half, count).flatMap((puzzle) => {
    const mistake = mistakeOf(puzzle);
    return mistake ? { ...puzzle, plies: [mistake] } : [];
  });
}

export interface GameMove {
  readonly id: string;
  readonly rating: number | undefined;
  /** Up to and with it. */
  readonly moves: readonly Move[];
}

export function gameId({ moves }: Game): string {
  return moves.slice(0, 40).join();
}

/** One of the game's opening moves that are wanted, if it has any. */
export function moveIn(game: Game, isWanted: (game: Game, ply: number) => boolean): GameMove[] {
  const plies = range(Math.min(game.moves.length, SCORED_PLIES.to)).filter(
    (ply) => ply >= SCORED_PLIES.from && isWanted(game, ply),
  );
  if (plies.length === 0) return [];
  const id = gameId(game);
  const ply = plies[hashText(id, 2) % plies.length];
  return [{ id, rating: game.players[moverAt(ply)].rating, moves: game.moves.slice(0, ply + 1) }];
}

/** By the game's own evals. */
export function isMistakeAt({ evals = [] }: Game, ply: number): boolean {
  const scores = evals.slice(ply - 1, ply + 1).filter((each): each is Centipawns => each !== null);
  const [before, after] = scores.map((each) => scoreFor(moverAt(ply), each));
  return scores.length === 2 && lossOf({ before, after }) >= LIMITS.mistake;
}
