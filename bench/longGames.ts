import { boardAfter } from '../src/chess/fen.js';
import { legalMoves } from '../src/chess/legalMoves.js';
import { endOf, parseLine } from '../src/chess/line.js';
import { makeSan } from '../src/chess/notation.js';
import { range } from '../src/stats/group.js';
import { makeSans } from '../test/support/games.js';

/** Four plies that lead back to the board, if there are any. */
function shuffleFrom(board, moves = [], start = board.key()) {
  if (moves.length === 4) return board.key() === start ? moves : undefined;
  for (const move of legalMoves(board)) {
    const san = makeSan(board, move);
    const isReversible = /^[NBQ][a-h][1-8]$/.test(san) && san[0] === (moves.at(-2) ?? san)[0];
    const found = isReversible && shuffleFrom(board.after(move), [...moves, san], start);
    if (found) return found;
  }
  return undefined;
}

const clocksFor = (plies) => range(plies + 1).map((ply) => 18_000 - Math.round((15_000 * ply) / plies));

/** A game of Lichess's export, with its opening and then a shuffle of pieces up to `plies`. */
export function lengthened(game, plies) {
  const opening = game.moves.split(' ').slice(0, 24);
  const shuffle = shuffleFrom(endOf(parseLine(opening.join(' '))));
  if (!shuffle) return game;
  const moves = range(plies).map((ply) => opening[ply] ?? shuffle[(ply - opening.length) % 4]);
  return { ...game, moves: moves.join(' '), clocks: clocksFor(plies), clock: { initial: 180, increment: 2 } };
}

/** The same, with a game in which no position comes twice. */
export function wandering(game, plies) {
  const [moves, seen] = [[], new Set()];
  for (let board = boardAfter(); moves.length < plies; ) {
    const quiet = legalMoves(board).filter(
      (move) => !/[x+#]/.test(makeSan(board, move)) && !seen.has(board.after(move).key()),
    );
    moves.push(quiet[(7919 * moves.length) % quiet.length]);
    board = board.after(moves.at(-1));
    seen.add(board.key());
  }
  return { ...game, moves: makeSans(moves).join(' '), clocks: clocksFor(plies) };
}
