import { Failure } from '../../base/problem.js';
import type { Board } from '../../chess/board.js';
import { type Colour, moverAt } from '../../chess/colour.js';
import { isStartFen } from '../../chess/fen.js';
import { lineOf } from '../../chess/line.js';
import { type Path, pathOf } from '../../chess/path.js';
import { EMPTY, sideOf } from '../../chess/piece.js';
import { readFen } from '../../chess/typedFen.js';
import type { Model } from '../../model/model.js';
import type { NamedLine } from '../../model/openings/theory.js';
import { countEach } from '../../stats/group.js';
import { looksLikeFen, type Resolved, resolveOpening } from './lookup.js';
import { movesToPosition } from './position.js';

/** Where the browser stands. */
export interface Place {
  readonly path: Path;
  /** The viewer's side: the board, their games and their book are that colour's. */
  readonly colour: Colour;
  /** The key of a kept preparation, whose opponent's games are shown too. */
  readonly prepKey?: string;
}

const MOST_PIECES_A_SIDE = 16;

export function placeOf({ moves, colour = moverAt(moves.length - 1) }: Resolved): Place {
  return { path: pathOf(lineOf(moves)), colour };
}

function hasTooManyPieces({ squares }: Board): boolean {
  const counts = countEach([...squares].filter((piece) => piece !== EMPTY).map(sideOf));
  return Math.max(...counts.values()) > MOST_PIECES_A_SIDE;
}

/** With the moves that lead there, if the model knows any. */
function placeOfFen(model: Model, fen: string): Place {
  const board = readFen(fen);
  if (typeof board === 'string') throw new Failure({ kind: 'unknownPosition', fault: board });
  if (hasTooManyPieces(board))
    throw new Failure({ kind: 'unknownPosition', fault: 'one side has more than sixteen pieces' });
  const moves = movesToPosition(model, board);
  if (moves) return placeOf({ moves });
  const moveNumber = Number(/ \d+ +([1-9]\d{0,3})\s*$/.exec(fen)?.[1] ?? 1);
  const colour = board.colourToMove;
  const index = 2 * (moveNumber - 1) + (colour === 'white' ? 0 : 1);
  return { path: { from: board, index, plies: [] }, colour };
}

/** For a name, an ECO code, moves, any legal FEN, or nothing. `other` is what else a name may have meant. */
export function placeTyped(model: Model, typed: string): { place: Place; other?: NamedLine } {
  if (typed.trim() === '' || isStartFen(typed)) return { place: { path: pathOf([]), colour: 'white' } };
  if (looksLikeFen(typed)) return { place: placeOfFen(model, typed) };
  const resolved = resolveOpening(model, typed, Number.POSITIVE_INFINITY);
  return { place: placeOf(resolved), other: resolved.other };
}
