import { range } from '../stats/group.js';
import { Board } from './board.js';
import { hasLegalMove, MAX_MOVES, writeLegalMoves } from './legalMoves.js';
import * as moves from './move.js';
import { type MoveArray, moveArray } from './move.js';
import * as pieces from './piece.js';
import { holdsEnemy } from './rules.js';
import { midway, NO_SQUARE, type Square } from './square.js';
import * as squareSets from './squareSets.js';

// Constants, for the speed that `board.ts` gains by them.
const { origin, promotionOf, target } = moves;
const { EMPTY, KING, otherSide, PAWN, roleOf } = pieces;
const { couldAttack } = squareSets;

/**
 * The games of a given length, by their last move. Checks are as Labelle defines them: direct if a piece
 * that moved gives it, a castling rook too, and discovered if one that did not. The four kinds add up
 * to `checks`, which includes mates.
 */
export interface PerftCounts {
  nodes: number;
  captures: number;
  enPassant: number;
  castles: number;
  promotions: number;
  checks: number;
  directChecks: number;
  discoveredChecks: number;
  directAndDiscoveredChecks: number;
  doubleDiscoveredChecks: number;
  /** The last two kinds together. */
  doubleChecks: number;
  checkmates: number;
}

function checkers(board: Board): Square[] {
  const king = board.kingOf(board.turn);
  const squares: Square[] = [];
  for (let from = 0; from < 64; from++) {
    if (holdsEnemy(board, from) && couldAttack(board.squares[from], from, king) && board.isClear(from, king))
      squares.push(from);
  }
  return squares;
}

function countCheck(counts: PerftCounts, after: Board, moved: Square): void {
  const all = checkers(after);
  const isDirect = all.includes(moved);
  counts.checks++;
  if (all.length === 1) counts[isDirect ? 'directChecks' : 'discoveredChecks']++;
  else {
    counts[isDirect ? 'directAndDiscoveredChecks' : 'doubleDiscoveredChecks']++;
    counts.doubleChecks++;
  }
  if (!hasLegalMove(after)) counts.checkmates++;
}

/** Castling, en passant and promotions aside, a move can give check only if it aims at the king or uncovers it. */
function countLastMoves(
  counts: PerftCounts,
  board: Board,
  list: MoveArray,
  length: number,
  after: Board,
): void {
  const { squares, turn, enPassant } = board;
  const king = board.kingOf(otherSide(turn));
  counts.nodes += length;
  for (let i = 0, from = NO_SQUARE, uncovers = false; i < length; i++) {
    const move = list[i];
    const to = target(move);
    if (origin(move) !== from) {
      from = origin(move);
      uncovers = board.shields(from, king, turn);
    }
    const piece = squares[from];
    const isEnPassant = to === enPassant && roleOf(piece) === PAWN;
    const isCastling = roleOf(piece) === KING && Math.abs(to - from) === 2;
    const isPromotion = promotionOf(move) !== EMPTY;
    if (isEnPassant || squares[to] !== EMPTY) counts.captures++;
    if (isEnPassant) counts.enPassant++;
    else if (isCastling) counts.castles++;
    else if (isPromotion) counts.promotions++;
    else if (!uncovers && !(couldAttack(piece, to, king) && board.isClear(to, king))) continue;
    after.copyFrom(board).play(move);
    if (after.inCheck) countCheck(counts, after, isCastling ? midway(from, to) : to);
  }
}

/** Repetitions and the fifty-move rule end no game here, since those draws must be claimed. */
export function countGames(start: Board, plies: number): PerftCounts {
  const counts: PerftCounts = {
    nodes: Number(plies === 0),
    captures: 0,
    enPassant: 0,
    castles: 0,
    promotions: 0,
    checks: 0,
    directChecks: 0,
    discoveredChecks: 0,
    directAndDiscoveredChecks: 0,
    doubleDiscoveredChecks: 0,
    doubleChecks: 0,
    checkmates: 0,
  };
  const boards = [start, ...range(plies).map(() => new Board())];
  const lists = range(plies).map(() => moveArray(MAX_MOVES));
  const visit = (ply: number): void => {
    const board = boards[ply];
    const next = boards[ply + 1];
    const length = writeLegalMoves(board, lists[ply]);
    if (ply + 1 === plies) countLastMoves(counts, board, lists[ply], length, next);
    else {
      for (let i = 0; i < length; i++) {
        next.copyFrom(board).play(lists[ply][i]);
        visit(ply + 1);
      }
    }
  };
  if (plies > 0) visit(0);
  return counts;
}
