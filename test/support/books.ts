import { boardAfter } from '../../src/chess/fen.js';
import { legalMoves } from '../../src/chess/legalMoves.js';
import { seededRandom } from '../../src/stats/random.js';

/** Simulated: a book for White with that many positions, of random moves, one or two replies to each. */
export function largeBook(positions) {
  const random = seededRandom(1);
  const pick = (board) => legalMoves(board)[Math.floor(random() * legalMoves(board).length)];
  const moves = new Map();
  const waiting = [{ board: boardAfter() }];
  let count = 0;
  for (const { board, from, reply } of waiting) {
    const own = pick(board);
    if (count === positions) break;
    if (moves.has(board.key()) || own === undefined) continue;
    count++;
    if (from) moves.set(from.key(), [...(moves.get(from.key()) ?? []), { move: reply }]);
    moves.set(board.key(), [{ move: own }]);
    const next = board.after(own);
    for (const move of new Set([pick(next), ...(count < 20 || random() < 0.5 ? [pick(next)] : [])]))
      if (move !== undefined) waiting.push({ board: next.after(move), from: next, reply: move });
  }
  return { colour: 'white', moves };
}
