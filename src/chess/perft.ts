import { range } from '../stats/group.js';
import { Board } from './board.js';
import { type Move, origin, promotionOf, target } from './move.js';
import { EMPTY, KING, otherSide, PAWN, roleOf } from './piece.js';
import { hasLegalMove, holdsEnemy, legalMoves } from './rules.js';
import { midway, type Square } from './square.js';
import { couldAttack } from './squareSets.js';

/**
 * The games of a given length, by their last move. Checks are as Labelle defines them: direct if a piece
 * that moved gives it, a castling rook too, and discovered if one that did not. The four kinds add up
 * to `checks`, which includes mates.
 */
export interface GameCounts {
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

function countCheck(counts: GameCounts, after: Board, moved: Square): void {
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

function countLastMove(counts: GameCounts, board: Board, move: Move, king: Square, after: Board): void {
  const from = origin(move);
  const to = target(move);
  const role = roleOf(board.squares[from]);
  const isEnPassant = role === PAWN && to === board.enPassant;
  const isCastling = role === KING && Math.abs(to - from) === 2;
  counts.nodes++;
  if (isEnPassant || board.squares[to] !== EMPTY) counts.captures++;
  if (isEnPassant) counts.enPassant++;
  if (isCastling) counts.castles++;
  if (promotionOf(move) !== EMPTY) counts.promotions++;

  // Most moves cannot give check, and need not be played.
  const isPlain = !isEnPassant && !isCastling && promotionOf(move) === EMPTY;
  const isAimed = couldAttack(board.squares[from], to, king) && board.isClear(to, king);
  if (isPlain && !isAimed && !board.shields(from, king, board.turn)) return;
  after.copyFrom(board).play(move);
  if (after.inCheck) countCheck(counts, after, isCastling ? midway(from, to) : to);
}

/** Repetitions and the fifty-move rule end no game here, since those draws must be claimed. */
export function countGames(start: Board, plies: number): GameCounts {
  const counts: GameCounts = {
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
  const visit = (ply: number): void => {
    const board = boards[ply];
    const next = boards[ply + 1];
    const king = board.kingOf(otherSide(board.turn));
    for (const move of legalMoves(board)) {
      if (ply + 1 === plies) countLastMove(counts, board, move, king, next);
      else {
        next.copyFrom(board).play(move);
        visit(ply + 1);
      }
    }
  };
  if (plies > 0) visit(0);
  return counts;
}
