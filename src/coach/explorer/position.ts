import type { Board } from '../../chess/board.js';
import { boardAfter } from '../../chess/fen.js';
import { legalMoves } from '../../chess/legalMoves.js';
import type { Move } from '../../chess/move.js';
import { PAWN, roleOf } from '../../chess/piece.js';
import type { Model } from '../../model/model.js';
import { EVERY_CELL, popularAmong } from '../../model/tree/peers.js';
import { moveTreeOf } from '../../model/tree/tree.js';
import { range } from '../../stats/group.js';

/** Where a pawn of the wanted position has not moved. Once it has, that position cannot come. */
function unmovedPawns(wanted: Board): number[] {
  const { squares } = boardAfter();
  return range(squares.length).filter(
    (square) => roleOf(squares[square]) === PAWN && wanted.squares[square] === squares[square],
  );
}

/** By the commonest moves first, and then one move that the model may lack. */
function movesInTree(model: Model, wanted: Board): Move[] | undefined {
  const tree = moveTreeOf(model);
  const pawns = unmovedPawns(wanted);
  const seen = new Set([boardAfter().key()]);
  const waiting: { board: Board; moves: Move[] }[] = [{ board: boardAfter(), moves: [] }];
  for (const { board, moves } of waiting)
    for (const { move } of popularAmong(tree.branchesAt(board), EVERY_CELL)) {
      const after = board.after(move);
      if (after.key() === wanted.key()) return [...moves, move];
      const mayLeadThere =
        after.pieceCount >= wanted.pieceCount &&
        pawns.every((square) => after.squares[square] === wanted.squares[square]);
      if (mayLeadThere && !seen.has(after.key())) waiting.push({ board: after, moves: [...moves, move] });
      seen.add(after.key());
    }
  for (const { board, moves } of waiting) {
    const last = isOneMoveFrom(board, wanted)
      ? legalMoves(board).find((move) => board.after(move).key() === wanted.key())
      : undefined;
    if (last !== undefined) return [...moves, last];
  }
  return undefined;
}

/** Castling changes the most squares. */
const MOST_CHANGED_SQUARES = 4;

function isOneMoveFrom(board: Board, wanted: Board): boolean {
  const changed = board.squares.filter((piece, square) => piece !== wanted.squares[square]);
  return board.turn !== wanted.turn && changed.length <= MOST_CHANGED_SQUARES;
}

/** Moves that lead to the position, if it is a named one, or within a move of the model's games. */
export function movesToPosition(model: Model, wanted: Board): readonly Move[] | undefined {
  if (wanted.key() === boardAfter().key()) return undefined;
  const named = model.theory.lines.find(({ moves }) => boardAfter(moves).key() === wanted.key());
  return named?.moves ?? movesInTree(model, wanted);
}
