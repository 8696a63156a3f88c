import type { Board } from './board.js';
import type { Move } from './move.js';
import * as moves from './move.js';
import type { Piece, Role } from './piece.js';
import * as pieces from './piece.js';
import { castlingMove, holdsEnemy, isLastRank } from './rules.js';
import type { Square } from './square.js';
import * as geometry from './square.js';
import * as squareSets from './squareSets.js';

// Constants, for the speed that `board.ts` gains by them.
const { makeMove } = moves;
const { EMPTY, KING, KNIGHT, PAWN, PIECE_LETTERS, pawnStep, QUEEN, WHITE } = pieces;
const { fileOf, NO_SQUARE, rankOf, squareAt } = geometry;
const { firstSquare, sourcesOf } = squareSets;

const ANY = -1;
const FILE_A = 'a'.charCodeAt(0);
const RANK_1 = '1'.charCodeAt(0);

const ROLE_BY_CODE = new Uint8Array(256);
for (let role = PAWN; role <= KING; role++) ROLE_BY_CODE[PIECE_LETTERS.charCodeAt(role)] = role;

const [PLUS, HASH, BANG, QUERY, EQUALS, CAPTURE, DASH, LETTER_O] = Array.from('+#!?=x-O', (sign) =>
  sign.charCodeAt(0),
);

function isSuffix(code: number): boolean {
  return code === PLUS || code === HASH || code === BANG || code === QUERY;
}

/** The longest SAN, `Qa1xb2`, with room for marks. */
const scratch = new Uint8Array(12);

/** The one legal move that `san` names. Check marks and capture signs are optional. */
export function parseSan(board: Board, san: string): Move | undefined {
  if (san.length > scratch.length) return undefined;
  for (let i = 0; i < san.length; i++) scratch[i] = Math.min(0xff, san.charCodeAt(i));
  return parseSanIn(board, scratch, 0, san.length);
}

/** As `parseSan`, for a stretch of a text's character codes, which saves making a string for every move. */
export function parseSanIn(board: Board, codes: Uint8Array, start: number, limit: number): Move | undefined {
  let end = limit;
  while (end > start && isSuffix(codes[end - 1])) end--;
  if (end - start < 2) return undefined;
  if (codes[start] === LETTER_O) return parseCastling(board, codes, start, end);

  const promotion = ROLE_BY_CODE[codes[end - 1]];
  if (promotion !== EMPTY) end -= codes[end - 2] === EQUALS ? 2 : 1;
  if (end - start < 2) return undefined;
  const to = squareAt(codes[end - 2] - FILE_A, codes[end - 1] - RANK_1);
  if (to === NO_SQUARE || (board.squares[to] !== EMPTY && !holdsEnemy(board, to))) return undefined;

  const named = ROLE_BY_CODE[codes[start]];
  let file = ANY;
  let rank = ANY;
  for (let at = named === EMPTY ? start : start + 1; at < end - 2; at++) {
    const code = codes[at];
    if (code >= FILE_A && code < FILE_A + 8 && file === ANY) file = code - FILE_A;
    else if (code >= RANK_1 && code < RANK_1 + 8 && rank === ANY) rank = code - RANK_1;
    else if (code !== CAPTURE) return undefined;
  }
  if (named === EMPTY || named === PAWN) return pawnMove(board, to, file, rank, promotion);
  return promotion === EMPTY ? pieceMove(board, board.turn | named, to, file, rank) : undefined;
}

function parseCastling(board: Board, codes: Uint8Array, start: number, end: number): Move | undefined {
  for (let at = start; at < end; at++)
    if (codes[at] !== ((at - start) % 2 === 0 ? LETTER_O : DASH)) return undefined;
  if (end - start === 3) return castlingMove(board, 'kingside');
  return end - start === 5 ? castlingMove(board, 'queenside') : undefined;
}

function pieceMove(board: Board, piece: Piece, to: Square, file: number, rank: number): Move | undefined {
  let found: Move | undefined;
  for (let half = 0; half < 2; half++) {
    for (let bits = board.setOf(piece, half) & sourcesOf(piece, to, half); bits !== 0; bits &= bits - 1) {
      const from = firstSquare(bits, half);
      if ((file !== ANY && fileOf(from) !== file) || (rank !== ANY && rankOf(from) !== rank)) continue;
      if (!board.isClear(from, to) || !board.keepsKingSafe(makeMove(from, to))) continue;
      if (found !== undefined) return undefined;
      found = makeMove(from, to);
    }
  }
  return found;
}

function pawnMove(board: Board, to: Square, file: number, rank: number, promotion: Role): Move | undefined {
  if (isLastRank(to) ? promotion < KNIGHT || promotion > QUEEN : promotion !== EMPTY) return undefined;
  const from = file === ANY || file === fileOf(to) ? pushOrigin(board, to) : captureOrigin(board, to, file);
  if (from === NO_SQUARE || board.squares[from] !== (board.turn | PAWN)) return undefined;
  if (rank !== ANY && rankOf(from) !== rank) return undefined;
  const move = makeMove(from, to, promotion);
  return board.keepsKingSafe(move) ? move : undefined;
}

function pushOrigin(board: Board, to: Square): Square {
  if (board.squares[to] !== EMPTY) return NO_SQUARE;
  const behind = to - pawnStep(board.turn);
  const isDoubleStep = rankOf(to) === (board.turn === WHITE ? 3 : 4) && board.squares[behind] === EMPTY;
  return isDoubleStep ? behind - pawnStep(board.turn) : behind;
}

function captureOrigin(board: Board, to: Square, file: number): Square {
  if (board.squares[to] === EMPTY && to !== board.enPassant) return NO_SQUARE;
  return Math.abs(file - fileOf(to)) === 1 ? squareAt(file, rankOf(to - pawnStep(board.turn))) : NO_SQUARE;
}
