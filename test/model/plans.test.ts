import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { endOf, movesOf, parseLine } from '../../src/chess/line.js';
import { BLACK, PIECE_LETTERS, WHITE } from '../../src/chess/piece.js';
import { makeSquare } from '../../src/chess/square.js';
import { exampleGames, plansIn } from '../../src/coach/plans/plans.js';
import { planScores } from '../../src/model/eval/plans.js';
import { findScore } from '../../src/model/eval/scorecard.js';
import { readModel, readModelFile, writeModel } from '../../src/model/file.js';
import { ExampleTally } from '../../src/model/plans/examples.js';
import { fitPlans, MIN_PLAN_GAMES } from '../../src/model/plans/fit.js';
import { seenBy } from '../../src/model/plans/plans.js';
import { decodeMove, sampleOf } from '../../src/model/plans/samples.js';
import { ModelStore } from '../../src/model/refresh/store.js';
import { range } from '../../src/stats/group.js';
import { dumpText, startDumps } from '../support/dumps.js';
import { account, collect, defaultModel, gameFrom, pgn, tempDir, tempFile } from '../support/games.js';
import { corpusOf, simulatedPopulation } from '../support/population.js';
import { tabiya } from '../support/program.js';
import { zstdDump } from '../support/zstd.js';

const BREYER =
  'e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3 O-O h3 Nb8 d4 Nbd7 Nbd2 Bb7 Bc2 Re8 Nf1 Bf8 Ng3 g6 a4 c5 d5 c4 Bg5 h6 Be3 Nc5 Qd2 h5 Bg5 Be7';
const CARLSBAD =
  'd4 d5 c4 e6 Nc3 Nf6 cxd5 exd5 Bg5 c6 e3 Be7 Bd3 O-O Qc2 Nbd7 Nf3 Re8 O-O Nf8 Rab1 a5 a3 Ng6 b4 axb4 axb4 Bd6 b5 h6 Bxf6 Qxf6';

const after = (sans, plies) => endOf(parseLine(sans).slice(0, plies));
const seats = (i, rating) => ({ white: account(`w${i}`, rating), black: account(`b${i}`, rating) });

function gamesOf(count, rating, lines = [BREYER, CARLSBAD]) {
  const games = lines.map((moves) => gameFrom({ moves }));
  // Thousands of games with the same moves and ratings would have some fingerprints in common.
  const seat = (name, i) => ({ kind: 'human', name, rating: rating + (i % 97) });
  return range(count).map((i) => ({
    ...games[i % games.length],
    players: { white: seat(`w${i}`, i), black: seat(`b${i}`, i) },
  }));
}

const tableOf = async (games) => (await corpusOf(games)).games.table();

function madeBy(side, sans, ply) {
  return Array.from(sampleOf(movesOf(parseLine(sans)), ply, side, 8).made, ([code, route]) => {
    const { role, isTrade } = decodeMove(code);
    return (
      PIECE_LETTERS[role] + route.map((square) => makeSquare(seenBy(side, square))).join(isTrade ? 'x' : '-')
    );
  });
}

test('a sample has routes and the trades that a side began, but no recapture and nothing past eight moves', () => {
  expect(madeBy(WHITE, BREYER, 20)).toEqual(expect.arrayContaining(['Nb1-d2', 'Nb1-d2-f1-g3', 'Bc1-g5-e3']));
  expect(madeBy(WHITE, BREYER, 20)).not.toContain('Qd1-d2');
  expect(madeBy(WHITE, CARLSBAD, 6)).toContain('Pc4xd5');
  expect(madeBy(BLACK, CARLSBAD, 6).join(' ')).toBe('Pc7-c6 Bf8-e7 Ke8-g8 Nb8-d7 Rh8-f8-e8 Nb8-d7-f8 Pa7-a5');
});

test('the fit learns each structure’s own plan from strong players alone, and beats its baseline', async () => {
  const weak = gamesOf(2000, 1900, [
    'e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3 O-O h3 Nb8 d4 Nbd7 g4 h5 g5 Nh7 Kh1 Kh8 Rg1 g6 Rg2 Rg8',
  ]);
  const table = await tableOf([...gamesOf(MIN_PLAN_GAMES, 2100), ...weak]);
  const plans = fitPlans(table);
  const names = (board) =>
    plansIn({ plans }, board).white.flatMap(({ name, share }) => (share > 0.5 ? name : []));
  expect(plans.games).toBe(MIN_PLAN_GAMES);
  expect(names(after(BREYER, 20))).toEqual(expect.arrayContaining(['Nd2', 'Nf1', 'Ng3', 'a4']));
  expect(names(after(BREYER, 20))).not.toContain('g4');
  expect(names(after(BREYER, 20))).not.toContain('b4');
  expect(names(after(CARLSBAD, 20))).toEqual(expect.arrayContaining(['Rb1', 'b4', 'b5']));
  const scores = planScores(plans, table);
  expect(findScore(scores, 'plans.moves').value).toBeGreaterThan(
    findScore(scores, 'plans.moves', 'each piece by its square alone').value,
  );
  expect(fitPlans(await tableOf(gamesOf(MIN_PLAN_GAMES - 1, 2100)))).toBeUndefined();
}, 60_000);

test('two workers fit the very plans that one does', async () => {
  const cwd = tempDir();
  const games = range(MIN_PLAN_GAMES).map((i) =>
    pgn([BREYER, CARLSBAD, 'e4 c5 Nf3 d6 d4 cxd4'][i % 7 ? i % 2 : 2].split(' '), {
      White: `Master ${i % 71}`,
      Black: `Rival ${i}`,
    }),
  );
  const files = [
    tempFile('masters.pgn', games.join('')),
    tempFile('club.pgn', dumpText(simulatedPopulation(60, 24))),
  ];
  const built = [];
  for (const workers of ['1', '2']) {
    await tabiya(
      ['model', 'build', '--games', ...files, '--folds', '0', '--workers', workers, '--out', workers],
      { cwd },
    );
    built.push(readModelFile(join(cwd, workers)).plans);
  }
  expect(built[0].games).toBeGreaterThanOrEqual(MIN_PLAN_GAMES);
  expect(JSON.stringify(built[0]) === JSON.stringify(built[1])).toBe(true);
}, 120_000);

test('a model file without plans takes the default’s', () => {
  const path = join(tempDir(), 'old.json');
  writeModel(path, { ...defaultModel(), plans: undefined });
  expect(readModelFile(path).plans).toBeUndefined();
  expect(plansIn(readModel(path), after(BREYER, 20))).toEqual(plansIn(defaultModel(), after(BREYER, 20)));
}, 60_000);

test('examples are the three best rated long Lichess games of a structure', async () => {
  const tally = new ExampleTally();
  const games = [2300, 2600, 2100, 2500, 2400].map((rating, i) =>
    gameFrom({ moves: BREYER, players: seats(i, rating) }, i),
  );
  const others = [
    gameFrom({ moves: CARLSBAD, players: seats(7, 2900) }, 7),
    gameFrom({ moves: BREYER, players: seats(8, 2900), id: '../admin' }),
    { ...gameFrom({ moves: BREYER, players: seats(9, 2900) }, 9), site: 'chesscom' },
  ];
  expect(await collect(tally.watch([games, others]))).toHaveLength(8);
  const model = { examples: tally.examples() };
  expect(exampleGames(model, after(BREYER, 22))).toEqual([
    { url: 'https://lichess.org/game0001#20', rating: 2600 },
    { url: 'https://lichess.org/game0003#20', rating: 2500 },
    { url: 'https://lichess.org/game0004#20', rating: 2400 },
  ]);
  expect(exampleGames(model, after(CARLSBAD, 20))).toEqual([]);
});

test('a refresh links the dump’s games, and keeps the plans when it has too few to fit', async () => {
  const strong = pgn(BREYER.split(' '), {
    Site: 'https://lichess.org/Abcd1234',
    WhiteElo: 2450,
    BlackElo: 2500,
    TimeControl: '180+2',
  });
  const site = await startDumps(zstdDump(strong + dumpText(simulatedPopulation(300, 20), 10), 300_000));
  onTestFinished(() => site.close());
  const cwd = tempDir();
  const store = new ModelStore(cwd);
  const misjudging = { ...defaultModel(), level: { ...defaultModel().level, centre: 3000 } };
  store.record({ at: '2026-03-01T00:00:00Z', dump: 'an old dump', bytes: 1, verdicts: [] }, misjudging);
  const refresh = await tabiya(['model', 'refresh', '--json'], {
    cwd,
    env: { LICHESS_DATABASE_URL: site.url },
  });
  expect(refresh.json().verdicts).toContainEqual(
    expect.objectContaining({ part: 'plans', outcome: 'too little data' }),
  );
  const model = readModelFile(store.activePath());
  expect(model.plans.games).toBe(defaultModel().plans.games);
  expect(exampleGames(model, after(BREYER, 20))).toEqual([
    { url: 'https://lichess.org/Abcd1234#20', rating: 2450 },
  ]);
}, 120_000);
