import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { moverAt } from '../../src/chess/colour.js';
import { boardAfter } from '../../src/chess/fen.js';
import { hasLegalMove, legalMoves } from '../../src/chess/legalMoves.js';
import { lineOf } from '../../src/chess/line.js';
import { drawMove, humanMoves } from '../../src/coach/player/humanMoves.js';
import { readGameFile } from '../../src/games/files.js';
import { Corpus } from '../../src/model/corpus/corpus.js';
import { readModelFile } from '../../src/model/file.js';
import { fitExpectation } from '../../src/model/players/expectation.js';
import { Holdout } from '../../src/model/refresh/holdout.js';
import { fitPeerTables } from '../../src/model/tree/fit.js';
import { bootstrap } from '../../src/stats/bootstrap.js';
import { mean, round } from '../../src/stats/describe.js';
import { groupBy, range, rankBy } from '../../src/stats/group.js';
import { seededRandom } from '../../src/stats/random.js';
import { collect, defaultModel, tempDir } from '../support/games.js';
import { tabiya } from '../support/program.js';
import { DAY_FILES } from './data.js';
import { openAnalysis } from './engine.js';
import { lossAt } from './laterGames.js';

const analysis = openAnalysis();
let lastDay = [];

beforeAll(async () => {
  lastDay = await collect(readGameFile(DAY_FILES[3]));
});

afterAll(() => analysis.close());

/** The baseline: how often a move between those squares is made when it is legal. */
function bySquares(games) {
  const times = new Map();
  for (const { moves } of games) {
    const board = boardAfter();
    for (const played of moves.slice(0, 30)) {
      for (const move of legalMoves(board)) {
        const [made, legal] = times.get(move) ?? [0, 0];
        times.set(move, [made + Number(move === played), legal + 1]);
      }
      board.play(played);
    }
  }
  const rateOf = (move) => ((times.get(move)?.[0] ?? 0) + 0.1) / ((times.get(move)?.[1] ?? 0) + 3);
  return (_, { board }) => {
    const moves = rankBy(legalMoves(board), rateOf);
    const total = moves.reduce((all, move) => all + rateOf(move), 0);
    return moves.map((move) => ({ move, share: rateOf(move) / total }));
  };
}

function outcomesOf(games, predict) {
  return games.flatMap(({ moves, players, speed }) =>
    lineOf(moves.slice(0, 40))
      .slice(5)
      .map(({ before: board, index, move }) => {
        const { rating } = players[moverAt(index)];
        const shares = predict({ rating, speed }, { board, lastMoves: moves.slice(0, index) });
        const place = shares.findIndex((each) => each.move === move);
        return { ply: index + 1, rating, place, bits: -Math.log2(shares[place].share) };
      }),
  );
}

const summaryOf = (outcomes) => ({
  moves: outcomes.length,
  top: round(mean(outcomes.map(({ place }) => Number(place === 0))), 4),
  topThree: round(mean(outcomes.map(({ place }) => Number(place < 3))), 4),
  bits: round(mean(outcomes.map(({ bits }) => bits)), 3),
});

const tested = (outcomes) => outcomes.filter(({ ply }) => ply <= 30);

test('plies 6 to 30 of a day that neither the network nor the counts have seen', async () => {
  const { moves } = defaultModel();
  expect(moves.sources.map(({ name }) => name).filter((name) => /day-(4|evals)/.test(name))).toEqual([]);
  const corpus = new Corpus();
  for (const file of DAY_FILES.slice(0, 3)) await corpus.read(file, readGameFile(file));
  const table = corpus.games.table();
  const blended = { moves, peers: fitPeerTables(table, fitExpectation(table)) };
  const alone = { moves, peers: { ...blended.peers, branches: [] } };
  const games = lastDay.filter((_, i) => i % 16 === 0);
  const outcomes = outcomesOf(games, (...given) => humanMoves(blended, ...given));
  const by = (rows, keyOf) =>
    rankBy(groupBy(rows, keyOf), ([key]) => -key).map(([key, same]) => [key, summaryOf(same)]);
  const summary = summaryOf(tested(outcomes));
  const baseline = bySquares(lastDay.filter((_, i) => i % 16 === 1));
  console.table({
    blended: summary,
    'network alone': summaryOf(tested(outcomesOf(games, (...given) => humanMoves(alone, ...given)))),
    'by squares': summaryOf(tested(outcomesOf(games, baseline))),
  });
  console.table(Object.fromEntries(by(outcomes, ({ ply }) => 5 * Math.ceil(ply / 5))));
  const bandOf = ({ rating }) => Math.max(800, Math.min(2000, 400 * Math.floor(rating / 400)));
  console.table(Object.fromEntries(by(tested(outcomes), bandOf)));
  expect(summary.top).toBeGreaterThanOrEqual(0.48);
  expect(summary.bits).toBeLessThanOrEqual(2.4);
});

const JUDGED = { games: 250, plies: 24, depth: 6 };

function sampledGame(rating, random) {
  const board = boardAfter();
  const lastMoves = [];
  while (lastMoves.length < JUDGED.plies && hasLegalMove(board)) {
    lastMoves.push(
      drawMove(humanMoves(defaultModel(), { rating, speed: 'blitz' }, { board, lastMoves }), random),
    );
    board.play(lastMoves.at(-1));
  }
  return lastMoves;
}

/** Whether each move of the first twelve gives up 5 in 100 of winning chance. */
async function mistakesIn(games) {
  const judged = [];
  for (const moves of games) {
    const losses = [];
    for (const ply of lineOf(moves.slice(0, JUDGED.plies)).toReversed())
      losses.push(hasLegalMove(ply.after) ? await lossAt(analysis, ply, JUDGED.depth) : 0);
    judged.push(losses.map((loss) => Number(loss >= 0.05)));
  }
  return judged;
}

/** In twelve moves of one player's. */
const mistakeRate = (games) => 12 * mean(games.flat());

test.each([1000, 1500, 2000])(
  'at %i, sampled games have about as many mistakes as real ones',
  async (rating) => {
    const isNear = (player) => Math.abs(player.rating - rating) <= 100;
    const games = lastDay.filter(
      ({ speed, players }) => speed === 'blitz' && Object.values(players).every(isNear),
    );
    const random = seededRandom(rating);
    const real = await mistakesIn(games.slice(0, JUDGED.games).map(({ moves }) => moves));
    const sampled = await mistakesIn(real.map(() => sampledGame(rating, random)));
    const ratio = bootstrap(
      range(real.length),
      (drawn) => mistakeRate(drawn.map((i) => sampled[i])) / mistakeRate(drawn.map((i) => real[i])),
    );
    console.log({
      rating,
      games: real.length,
      real: mistakeRate(real),
      sampled: mistakeRate(sampled),
      ratio,
    });
    expect(Math.abs(ratio.value - 1)).toBeLessThanOrEqual(0.25);
  },
);

test('a refresh carries on from the active moves, and keeps whichever does better', async () => {
  const holdout = new Holdout(300_000);
  await holdout.read('the last day', [lastDay]);
  const active = defaultModel();
  const { model, verdicts } = await holdout.judge(active);
  const verdict = verdicts.find(({ part }) => part === 'moves');
  console.log(verdict);
  expect(Math.abs(verdict.candidate - verdict.active)).toBeLessThan(0.02);
  expect(model.moves.positions - active.moves.positions).toBe(
    verdict.candidate <= verdict.active ? 300_000 : 0,
  );
});

test('model build can refit the moves alone', async () => {
  const out = join(tempDir(), 'model.json');
  const options = ['--only-moves', '--move-positions', '10000', '--workers', '1', '--out', out];
  await tabiya(['model', 'build', '--games', DAY_FILES[3], ...options]);
  const [{ moves, plans }, active] = [readModelFile(out), defaultModel()];
  expect([moves.positions - active.moves.positions, moves.sources.at(-1).name]).toEqual([
    10_000,
    'lichess-day-4.pgn.zst',
  ]);
  expect(plans).toEqual(active.plans);
});
