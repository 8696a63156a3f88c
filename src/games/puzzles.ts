import { Failure } from '../base/problem.js';
import { legalMoves } from '../chess/legalMoves.js';
import { makePly, type Ply } from '../chess/line.js';
import { makeUci } from '../chess/move.js';
import { readFen } from '../chess/typedFen.js';
import { decodeAs } from './decode.js';
import { fileBytes } from './files.js';
import { namedFailure } from './read.js';
import { unpack } from './unpack.js';

/** A row of Lichess's puzzle file. */
export interface Puzzle {
  readonly id: string;
  /** Before the mistake that the solver is to punish. */
  readonly fen: string;
  /** In UCI, from that mistake on. */
  readonly moves: readonly string[];
  readonly rating: number;
  /** Lichess's themes. */
  readonly tags: readonly string[];
}

const COLUMNS = ['PuzzleId', 'FEN', 'Moves', 'Rating', 'Themes'];
/** Far longer than any row, so a file without line breaks is not held in memory. */
const MAX_ROW_CHARACTERS = 10_000;

async function* rowsIn(path: string): AsyncGenerator<string[]> {
  let rest = '';
  for await (const text of decodeAs('utf-8', unpack(fileBytes(path)))) {
    const rows = (rest + text).split(/\r?\n/);
    rest = (rows.pop() ?? '').slice(0, MAX_ROW_CHARACTERS);
    yield rows;
  }
  yield [rest];
}

/** In batches, packed or not. The first row names the columns, and no field is quoted. */
export async function* readPuzzles(path: string): AsyncGenerator<Puzzle[]> {
  let places: number[] | undefined;
  try {
    for await (const rows of rowsIn(path)) {
      if (rows.length === 0) continue;
      const columns = places ?? COLUMNS.map((name) => rows[0].split(',').indexOf(name));
      if (columns.includes(-1)) throw new Failure({ kind: 'notPuzzles', path });
      places = columns;
      yield rows.flatMap((row) => {
        const fields = row.split(',');
        const [id, fen, moves, rating, themes] = columns.map((place) => fields[place] ?? '');
        return Number(rating) > 0
          ? { id, fen, moves: moves.split(' '), rating: Number(rating), tags: themes.split(' ') }
          : [];
      });
    }
  } catch (error) {
    throw namedFailure(path, error);
  }
}

export function moveNumberOf({ fen }: Puzzle): number {
  return Number(fen.slice(fen.lastIndexOf(' ')));
}

/** Nothing if the row is damaged. */
export function mistakeOf(puzzle: Puzzle): Ply | undefined {
  const board = readFen(puzzle.fen);
  if (typeof board === 'string') return undefined;
  const move = legalMoves(board).find((each) => makeUci(each) === puzzle.moves[0]);
  if (move === undefined) return undefined;
  return makePly(board, 2 * (moveNumberOf(puzzle) - 1) + Number(board.colourToMove === 'black'), move);
}
