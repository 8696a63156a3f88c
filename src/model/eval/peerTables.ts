import { moverAt } from '../../chess/colour.js';
import { boardAfter } from '../../chess/fen.js';
import { sum } from '../../stats/describe.js';
import type { Model } from '../model.js';
import { speedGroupOf } from '../players/bands.js';
import { pointsByRating } from '../players/expectation.js';
import type { PlayerGame } from '../players/playerGame.js';
import { type Cell, tallyIn } from '../tree/cells.js';
import { ONLINE_CELLS, peerScore, wideningCohorts } from '../tree/peers.js';
import { type Branch, moveTreeOf } from '../tree/tree.js';
import { MODEL, type ModelScore, modelScoreOf, type Statistic } from './scorecard.js';

/** Sums over one player's games. */
export interface PeerTest {
  moves: number;
  surprise: number;
  surpriseOfAll: number;
  games: number;
  error: number;
  errorOfRating: number;
}

const TESTED_PLIES = 8;
const TESTED_GAMES = 20;
/** Every legal move, of about thirty, is given a little chance. */
const LEGAL_MOVES = 30;
const SMOOTHING = 0.2;
/** A band's own counts are backed by this many games' worth of everyone's. */
const BACKING_GAMES = 200;

function countsIn(
  branches: readonly Branch[],
  move: number,
  cells: readonly Cell[],
): [chosen: number, all: number] {
  const games = branches.map(({ tallies }) => tallyIn(tallies, cells).games);
  return [games[branches.findIndex((branch) => branch.move === move)] ?? 0, sum(games)];
}

export function observePeerTables(
  model: Pick<Model, 'peers' | 'expectation'>,
  career: readonly PlayerGame[],
): PeerTest {
  const tree = moveTreeOf(model);
  const test: PeerTest = { moves: 0, surprise: 0, surpriseOfAll: 0, games: 0, error: 0, errorOfRating: 0 };
  for (const playerGame of career.slice(0, TESTED_GAMES)) {
    const { rating, speed, colour, node, points } = playerGame;
    if (rating === undefined || speed === undefined) continue;
    const cohorts = wideningCohorts(rating, speedGroupOf(speed));
    const board = boardAfter();
    for (const [ply, move] of Array.from(playerGame.moves).slice(0, TESTED_PLIES).entries()) {
      if (moverAt(ply) === colour) {
        const [byAll, all] = countsIn(tree.branchesAt(board), move, ONLINE_CELLS);
        const [byPeers, peers] = countsIn(tree.branchesAt(board), move, cohorts[0].cells);
        const chance = (byAll + SMOOTHING) / (all + SMOOTHING * LEGAL_MOVES);
        test.moves++;
        test.surpriseOfAll -= Math.log2(chance);
        test.surprise -= Math.log2((byPeers + BACKING_GAMES * chance) / (peers + BACKING_GAMES));
      }
      board.play(move);
    }
    const byRating = pointsByRating(model.expectation, playerGame);
    test.games++;
    test.errorOfRating += (points - byRating) ** 2;
    test.error +=
      (points - byRating - ((peerScore(model.peers.openings[node], cohorts)?.score ?? 0.5) - 0.5)) ** 2;
  }
  return test;
}

function ratio(total: keyof PeerTest, count: keyof PeerTest): Statistic<PeerTest> {
  return (tests: readonly PeerTest[]): number =>
    sum(tests.map((test) => test[total])) / sum(tests.map((test) => test[count]));
}

export function peerTableScores(tests: readonly PeerTest[]): ModelScore[] {
  return [
    ...modelScoreOf('peers.moves', "Surprise at a player's first four moves, bits a move", tests, {
      [MODEL]: ratio('surprise', 'moves'),
      'all ratings and speeds': ratio('surpriseOfAll', 'moves'),
    }),
    ...modelScoreOf('peers.results', "A game's result from ratings and opening, Brier score", tests, {
      [MODEL]: ratio('error', 'games'),
      'ratings alone': ratio('errorOfRating', 'games'),
    }),
  ];
}
