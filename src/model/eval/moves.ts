import { moverAt } from '../../chess/colour.js';
import { boardAfter } from '../../chess/fen.js';
import { sum } from '../../stats/describe.js';
import { range } from '../../stats/group.js';
import { type GameTable, playerGameAt, poolOf } from '../corpus/table.js';
import { type MoveModel, networkOf } from '../moves/moves.js';
import type { MoveNetwork } from '../moves/network.js';
import { MODEL, type ModelScore, modelScoreOf, type Statistic } from './scorecard.js';

const MOST_TESTED_GAMES = 2000;
/** Counted from 0. The first moves are a matter of counting. */
const TESTED_PLIES = { first: 5, end: 30 };

/** Sums over one game's moves. */
interface MoveTest {
  moves: number;
  hits: number;
  surprise: number;
  hitsAtRandom: number;
  surpriseAtRandom: number;
}

function testGame(network: MoveNetwork, table: GameTable, row: number): MoveTest {
  const test: MoveTest = { moves: 0, hits: 0, surprise: 0, hitsAtRandom: 0, surpriseAtRandom: 0 };
  const moves = playerGameAt(table, row, 'white').moves;
  const board = boardAfter();
  for (const ply of range(Math.min(moves.length, TESTED_PLIES.end))) {
    const { rating, speed } = playerGameAt(table, row, moverAt(ply));
    if (ply >= TESTED_PLIES.first && rating !== undefined) {
      const count = network.score({ rating, speed }, { board, lastMoves: [moves[ply - 2], moves[ply - 1]] });
      const share = network.shares[network.moves.indexOf(moves[ply])];
      test.moves++;
      test.hits += Number(share === Math.max(...network.shares.subarray(0, count)));
      test.surprise -= Math.log2(share);
      test.hitsAtRandom += 1 / count;
      test.surpriseAtRandom += Math.log2(count);
    }
    board.play(moves[ply]);
  }
  return test;
}

/** Of the network alone, without the peers' counts, on online games. */
export function moveScores(moves: MoveModel | undefined, table: GameTable): ModelScore[] {
  if (!moves) return [];
  const online = poolOf(table, 'online');
  const stride = Math.ceil(online.size / MOST_TESTED_GAMES);
  const tests = range(online.size)
    .filter((row) => row % stride === 0)
    .map((row) => testGame(networkOf(moves), online, row))
    .filter((test) => test.moves > 0);
  const aMove =
    (key: keyof MoveTest): Statistic<MoveTest> =>
    (games: readonly MoveTest[]): number =>
      sum(games.map((game) => game[key])) / sum(games.map((game) => game.moves));
  return [
    ...modelScoreOf('moves.top', 'Likeliest move at plies 6 to 30, share played', tests, {
      [MODEL]: aMove('hits'),
      'any legal move': aMove('hitsAtRandom'),
    }),
    ...modelScoreOf('moves.surprise', 'Moves at plies 6 to 30, bits of surprise', tests, {
      [MODEL]: aMove('surprise'),
      'any legal move': aMove('surpriseAtRandom'),
    }),
  ].map((score) => ({ ...score, unit: 'game' }));
}
