import type { Board } from './board.js';
import type { Move } from './move.js';
import * as moves from './move.js';
import { type MoveArray, moveArray } from './move.js';
import * as pieces from './piece.js';
import * as rules from './rules.js';
import { pawnAttacks, raysFrom, type Square } from './square.js';
import * as squareSets from './squareSets.js';

// Constants, for the speed that `board.ts` gains by them.
const { makeMove } = moves;
const { BISHOP, EMPTY, KING, KNIGHT, PAWN, pawnStep, QUEEN, ROOK, roleOf, sideOf, WHITE } = pieces;
const { castlingMove, holdsEnemy, isLastRank } = rules;
const { firstSquare } = squareSets;

/** Room for the moves of any position, however many queens it has. */
export const MAX_MOVES = 512;

const PROMOTIONS = [QUEEN, ROOK, BISHOP, KNIGHT];

/** Every ray of every piece, end to end: each square, and the place where the next ray starts. */
const STEPS: number[] = [];
/** By `role × 64 + square`, where its rays start. */
const STARTS = new Uint16Array((KING + 1) * 64 + 1);
for (let at = KNIGHT * 64; at < STARTS.length - 1; at++) {
  for (const ray of raysFrom(at >> 6, at & 63)) {
    const end = STEPS.length + ray.length;
    for (const square of ray) STEPS.push(square | (end << 6));
  }
  STARTS[at + 1] = STEPS.length;
}

// These write a piece's moves from `start` on, as if checks did not count, and return where they end.

function writePawnMove(from: Square, to: Square, into: MoveArray, start: number): number {
  let end = start;
  if (isLastRank(to)) for (const role of PROMOTIONS) into[end++] = makeMove(from, to, role);
  else into[end++] = makeMove(from, to);
  return end;
}

function writePawnMoves(board: Board, from: Square, into: MoveArray, start: number): number {
  const { squares, turn } = board;
  const ahead = from + pawnStep(turn);
  const attacks = pawnAttacks(turn, from);
  let end = start;
  for (let i = 0; i < attacks.length; i++) {
    const to = attacks[i];
    if (holdsEnemy(board, to) || to === board.enPassant) end = writePawnMove(from, to, into, end);
  }
  if (squares[ahead] !== EMPTY) return end;
  end = writePawnMove(from, ahead, into, end);
  const isUnmoved = from >> 3 === (turn === WHITE ? 1 : 6);
  if (isUnmoved && squares[2 * ahead - from] === EMPTY) into[end++] = makeMove(from, 2 * ahead - from);
  return end;
}

function writePieceMoves({ squares, turn }: Board, from: Square, into: MoveArray, start: number): number {
  const rays = roleOf(squares[from]) * 64 + from;
  let end = start;
  for (let at = STARTS[rays], last = STARTS[rays + 1]; at < last; ) {
    const to = STEPS[at] & 63;
    const piece = squares[to];
    if (piece === EMPTY || sideOf(piece) !== turn) into[end++] = makeMove(from, to);
    at = piece === EMPTY ? at + 1 : STEPS[at] >> 6;
  }
  return end;
}

function writeMovesFrom(board: Board, from: Square, into: MoveArray, start: number): number {
  const end =
    roleOf(board.squares[from]) === PAWN
      ? writePawnMoves(board, from, into, start)
      : writePieceMoves(board, from, into, start);
  if (end === start || !board.mayExposeKing(from)) return end;
  let kept = start;
  for (let at = start; at < end; at++) if (board.keepsKingSafe(into[at])) into[kept++] = into[at];
  return kept;
}

/** As `legalMoves`, into an array from `start` on; it may stop at `enough`. Returns where they end. */
export function writeLegalMoves(
  board: Board,
  into: MoveArray,
  start: number = 0,
  enough: number = MAX_MOVES,
): number {
  let end = start;
  for (let half = 0; half < 2; half++) {
    for (let bits = board.occupiedBy(board.turn, half); bits !== 0; bits &= bits - 1) {
      end = writeMovesFrom(board, firstSquare(bits, half), into, end);
      if (end - start >= enough) return end;
    }
  }
  const kingside = castlingMove(board, 'kingside');
  const queenside = castlingMove(board, 'queenside');
  if (kingside !== undefined) into[end++] = kingside;
  if (queenside !== undefined) into[end++] = queenside;
  return end;
}

const scratch = moveArray(MAX_MOVES);

export function legalMoves(board: Board): Move[] {
  return [...scratch.subarray(0, writeLegalMoves(board, scratch))] as Move[];
}

export function hasLegalMove(board: Board): boolean {
  return writeLegalMoves(board, scratch, 0, 1) > 0;
}

export function isMate(board: Board): boolean {
  return board.inCheck && !hasLegalMove(board);
}
