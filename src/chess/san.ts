import type { Board } from './board.js';
import { type Move, makeMove } from './move.js';
import {
  EMPTY,
  KING,
  KNIGHT,
  otherSide,
  PAWN,
  PIECE_LETTERS,
  pawnStep,
  QUEEN,
  type Role,
  WHITE,
} from './piece.js';
import { castlingMove, holdsEnemy, isLastRank } from './rules.js';
import { fileOf, NO_SQUARE, pawnAttacks, rankOf, raysFrom, type Square, squareAt } from './square.js';

const ANY = -1;
const FILE_A = 'a'.charCodeAt(0);
const RANK_1 = '1'.charCodeAt(0);

const ROLE_BY_CODE = new Uint8Array(128);
for (let role = PAWN; role <= KING; role++) ROLE_BY_CODE[PIECE_LETTERS.charCodeAt(role)] = role;

const [PLUS, HASH, BANG, QUERY, EQUALS, CAPTURE, DASH, LETTER_O, ZERO] = Array.from('+#!?=x-O0', (sign) =>
  sign.charCodeAt(0),
);

function isSuffix(code: number): boolean {
  return code === PLUS || code === HASH || code === BANG || code === QUERY;
}

function roleNamed(code: number): Role {
  return code < ROLE_BY_CODE.length ? ROLE_BY_CODE[code] : EMPTY;
}

/** The one legal move that `san` names. Check marks and capture signs are optional. */
export function parseSan(board: Board, san: string): Move | undefined {
  return parseSanIn(board, san, 0, san.length);
}

/** As `parseSan`, for a stretch of a longer text, which saves making a string for every move. */
export function parseSanIn(board: Board, text: string, start: number, limit: number): Move | undefined {
  let end = limit;
  while (end > start && isSuffix(text.charCodeAt(end - 1))) end--;
  if (end - start < 2) return undefined;
  const first = text.charCodeAt(start);
  if (first === LETTER_O || first === ZERO) return parseCastling(board, text.slice(start, end));

  const promotion = roleNamed(text.charCodeAt(end - 1));
  if (promotion !== EMPTY) end -= text.charCodeAt(end - 2) === EQUALS ? 2 : 1;
  if (end - start < 2) return undefined;
  const to = squareAt(text.charCodeAt(end - 2) - FILE_A, text.charCodeAt(end - 1) - RANK_1);
  if (to === NO_SQUARE || (board.squares[to] !== EMPTY && !holdsEnemy(board, to))) return undefined;

  const named = roleNamed(first);
  let file = ANY;
  let rank = ANY;
  for (let at = named === EMPTY ? start : start + 1; at < end - 2; at++) {
    const code = text.charCodeAt(at);
    if (code >= FILE_A && code < FILE_A + 8 && file === ANY) file = code - FILE_A;
    else if (code >= RANK_1 && code < RANK_1 + 8 && rank === ANY) rank = code - RANK_1;
    else if (code !== CAPTURE && code !== DASH) return undefined;
  }
  if (named === EMPTY || named === PAWN) return pawnMove(board, to, file, rank, promotion);
  return promotion === EMPTY ? pieceMove(board, named, to, file, rank) : undefined;
}

function parseCastling(board: Board, san: string): Move | undefined {
  if (san === 'O-O' || san === '0-0') return castlingMove(board, 'kingside');
  if (san === 'O-O-O' || san === '0-0-0') return castlingMove(board, 'queenside');
  return undefined;
}

function pieceMove(board: Board, role: Role, to: Square, file: number, rank: number): Move | undefined {
  let found: Move | undefined;
  for (const ray of raysFrom(role, to)) {
    const from = board.firstOccupied(ray);
    if (from === NO_SQUARE || board.squares[from] !== (board.turn | role)) continue;
    if ((file !== ANY && fileOf(from) !== file) || (rank !== ANY && rankOf(from) !== rank)) continue;
    if (!board.keepsKingSafe(makeMove(from, to))) continue;
    if (found !== undefined) return undefined;
    found = makeMove(from, to);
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
  return pawnAttacks(otherSide(board.turn), to).find((from) => fileOf(from) === file) ?? NO_SQUARE;
}
