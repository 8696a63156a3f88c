import { join } from 'node:path';
import { expect, test } from 'vitest';
import { boardAfter, parseFen } from '../../src/chess/fen.js';
import { legalMoves } from '../../src/chess/legalMoves.js';
import { endOf, movesOf, parseLine } from '../../src/chess/line.js';
import { makeSan } from '../../src/chess/notation.js';
import { drawMove, humanMoves } from '../../src/coach/player/humanMoves.js';
import { moveScores } from '../../src/model/eval/moves.js';
import { findScore } from '../../src/model/eval/scorecard.js';
import { readModel, readModelFile, writeModel } from '../../src/model/file.js';
import { drawSamples, fitMoves } from '../../src/model/moves/fit.js';
import { loadKernels, MOVE_FEATURES, POSITION_FEATURES, ROWS_A_MOVE } from '../../src/model/moves/kernels.js';
import { MoveLearner } from '../../src/model/moves/learner.js';
import { MOVE_LAYOUT, movesSchema } from '../../src/model/moves/moves.js';
import { MoveNetwork } from '../../src/model/moves/network.js';
import { sum } from '../../src/stats/describe.js';
import { range } from '../../src/stats/group.js';
import { seededRandom } from '../../src/stats/random.js';
import { defaultModel, pgn, tempDir, tempFile } from '../support/games.js';
import { plainKernels } from '../support/plainLayers.js';
import { corpusOf, simulatedPopulation } from '../support/population.js';
import { tabiya } from '../support/program.js';

const CLUB_PLAYER = { rating: 1500, speed: 'blitz' };

function sharesAfter(sans, player = CLUB_PLAYER, model = defaultModel()) {
  const line = parseLine(sans);
  const shares = humanMoves(model, player, { board: endOf(line), lastMoves: movesOf(line) });
  return Object.fromEntries(shares.map(({ move, share }) => [makeSan(endOf(line), move), share]));
}

/** Random games go through promotions, checks and bare endings. */
function* randomPositions(games) {
  const random = seededRandom(1);
  for (const _ of range(games)) {
    const board = boardAfter();
    const lastMoves = [];
    for (let legal = legalMoves(board); lastMoves.length < 250; legal = legalMoves(board)) {
      yield { board, lastMoves };
      if (legal.length === 0) break;
      lastMoves.push(legal[Math.floor(random() * legal.length)]);
      board.play(lastMoves.at(-1));
    }
  }
}

const MOST_MOVES = parseFen('R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - -');

test('every legal move has a share, likeliest first, and they add up to 1', () => {
  const check = (position, rating) => {
    const moves = humanMoves(defaultModel(), { rating, speed: undefined }, position);
    const shares = moves.map(({ share }) => share);
    expect(moves.map(({ move }) => move).sort()).toEqual(legalMoves(position.board).sort());
    expect(shares.every((share, i) => share > 0 && share <= (shares[i - 1] ?? 1))).toBe(true);
    expect(sum(shares)).toBeCloseTo(Math.sign(moves.length), 9);
  };
  for (const position of randomPositions(4)) check(position, 15 * position.lastMoves.length);
  check({ board: MOST_MOVES, lastMoves: [] }, 1500);
});

test('no feature picks a row outside its table', () => {
  const kernels = loadKernels();
  const network = new MoveNetwork(kernels);
  const integers = (address, count) => new Int32Array(kernels.memory.buffer, address, count);
  const outside = [];
  for (const position of randomPositions(20)) {
    const count = network.score(CLUB_PLAYER, position);
    for (const [move, rows] of integers(kernels.MOVE_ROW_COUNTS.value, count).entries()) {
      const picked = integers(kernels.MOVE_ROWS.value + 4 * ROWS_A_MOVE * move, rows);
      const isInOrder = picked.every((row, i) => row > (picked[i - 1] ?? -1) && row < MOVE_FEATURES);
      if (rows >= ROWS_A_MOVE || !isInOrder) outside.push([...picked]);
    }
    const ofPosition = integers(kernels.POSITION_ROWS.value, kernels.describe(0, 15, 0, 0));
    if (ofPosition.some((row) => row < 0 || row >= POSITION_FEATURES)) outside.push([...ofPosition]);
  }
  expect(outside).toEqual([]);
});

test.each([
  ['mates', 'r1bqkb1r/pppp1ppp/2n2n2/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR w KQkq -', 'Qxf7#'],
  ['mates on the back rank', 'r5k1/5ppp/8/8/8/8/5PPP/6K1 b - -', 'Ra1#'],
  ['takes a queen', 'rnb1kbnr/ppp2ppp/3p4/4p1q1/4P3/P4N1P/1PPP1PP1/RNBQKB1R w KQkq -', 'Nxg5'],
  ['promotes to a queen', '8/8/4k3/8/8/8/1p4K1/8 b - -', 'b1=Q'],
])('without the last moves, the likeliest move %s', (_, fen, san) => {
  const board = parseFen(fen);
  expect(makeSan(board, humanMoves(defaultModel(), CLUB_PLAYER, { board, lastMoves: [] })[0].move)).toBe(san);
});

test('beyond the tables, weaker players overlook a threat more often', () => {
  const unguarded = (rating) => {
    const shares = sharesAfter('a3 a6 h3 h6 e4 e5 Bc4 Nc6 Qf3', { rating, speed: 'blitz' });
    return 1 - sum(['Nf6', 'Qf6', 'Qe7', 'f6', 'f5', 'd5'].map((san) => shares[san]));
  };
  expect(unguarded(2100)).toBeLessThan(0.1);
  expect(unguarded(700)).toBeGreaterThan(2 * unguarded(2100));
});

test('the peers’ counts outweigh the network where they are many', () => {
  const { branches } = defaultModel().peers;
  const [g4] = movesOf(parseLine('g4'));
  const boosted = branches.map((row) =>
    row[0] === -1 && row[1] === g4 ? [-1, g4, ...range(18).flatMap((cell) => [cell, 1e7, 0])] : row,
  );
  const model = { moves: defaultModel().moves, peers: { ...defaultModel().peers, branches: boosted } };
  expect([sharesAfter('').g4 < 0.02, sharesAfter('', CLUB_PLAYER, model).g4 > 0.95]).toEqual([true, true]);
});

test('moves are drawn as often as their shares say', () => {
  const random = seededRandom(2);
  const shares = [0.7, 0.3].map((share, move) => ({ move, share }));
  expect(sum(range(2000).map(() => drawMove(shares, random))) / 2000).toBeCloseTo(0.3, 1);
});

const tableOf = async (prefix) => (await corpusOf(simulatedPopulation(10, 10, prefix))).games.table();

test('a fit is the same every time, learns what holds in other games, and can be carried on', async () => {
  const [table, other] = [await tableOf('Member'), await tableOf('Guest')];
  const fit = (from) => fitMoves(table, { positions: 3000, sources: [], from });
  const surprise = (moves, by) => findScore(moveScores(moves, other), 'moves.surprise', by).value;
  const moves = fit();
  expect(movesSchema.parse(fit())).toEqual(moves);
  expect(surprise(moves)).toBeLessThan(surprise(moves, 'any legal move') - 0.05);
  // These players move at random beyond the tables, which the default does not expect.
  const carriedOn = fit(defaultModel().moves);
  expect(carriedOn.positions).toBe(defaultModel().moves.positions + 3000);
  expect(surprise(carriedOn)).toBeLessThan(surprise(defaultModel().moves));
});

test('WebAssembly learns what plain arithmetic does', async () => {
  const table = await tableOf('Member');
  const [fast, plain] = [loadKernels(), plainKernels()].map((kernels) => {
    const random = seededRandom(3);
    const learner = new MoveLearner(random, kernels);
    learner.randomize();
    const samples = drawSamples(table, random);
    for (const _ of range(20)) {
      const { mover, position, played } = samples.next().value;
      learner.learn(mover, position, played, 1);
    }
    return learner.shares.slice(0, learner.score(CLUB_PLAYER, { board: boardAfter(), lastMoves: [] }));
  });
  for (const [move, share] of fast.entries()) expect(share).toBeCloseTo(plain[move], 5);
});

test('a model file without moves takes the default’s, and damaged weights are refused', () => {
  const path = join(tempDir(), 'old.json');
  const { moves } = defaultModel();
  writeModel(path, { ...defaultModel(), moves: undefined });
  expect([readModelFile(path).moves, readModel(path).moves.positions]).toEqual([undefined, moves.positions]);
  for (const last of [moves.tables.second, { unit: 1, weights: 'no weights' }])
    expect(movesSchema.safeParse({ ...moves, tables: { ...moves.tables, last } }).success).toBe(false);
});

test('weights of another layout give way to the default’s', () => {
  const moves = { layout: MOVE_LAYOUT + 1, positions: 1 };
  const path = tempFile('other.json', JSON.stringify({ ...defaultModel(), moves }));
  expect(readModel(path).moves.positions).toBe(defaultModel().moves.positions);
});

test('a few games cannot refit the moves', async () => {
  const files = [
    '--games',
    tempFile('one.pgn', pgn('1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7')),
    '--out',
    join(tempDir(), 'model.json'),
  ];
  const { stderr } = await tabiya(['model', 'build', '--only-moves', '--workers', '1', ...files]);
  expect(stderr).toContain('cannot teach the moves, so give 20,000 games or more');
});

test('predict gives a line for each game, at the ratings in its tags', async () => {
  const shuffle = range(12).flatMap(() => ['Nf3', 'Nf6', 'Ng1', 'Ng8']);
  const games = [
    pgn('1. e4 e5 2. Qh5', { WhiteElo: 700, BlackElo: '?', TimeControl: '180+2' }),
    pgn('1. e4 e5 2. Qh5', { WhiteElo: 2300, TimeControl: '180+2' }),
    pgn('1. e5'),
    pgn(shuffle),
    pgn('1... b1=Q', { FEN: '8/8/4k3/8/8/8/1p4K1/8 b - - 0 1' }),
  ];
  const { stdout } = await tabiya(['predict', tempFile('games.pgn', games.join('')), '--json']);
  const [weak, strong, broken, long, ending] = stdout.trim().split('\n').map(JSON.parse);
  expect(weak).toMatchObject({ ratings: { white: 700, black: 1500 }, speed: 'blitz' });
  expect(weak.likeliest).toEqual(['e4', 'e5', 'Nf3']);
  expect(weak.probability[2]).toBeGreaterThan(3 * strong.probability[2]);
  expect([Object.keys(broken), long.probability.length, ending.likeliest]).toEqual([['error'], 40, ['b1=Q']]);
  expect((await tabiya(['predict', '1. e4 h5'])).stdout).toMatch(/h5 +0% +likeliest: e5, \d+%/);
});
