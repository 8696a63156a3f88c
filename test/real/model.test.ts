import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { findScore } from '../../src/model/eval/scorecard.js';
import { nodeOf } from '../../src/model/openings/node.js';
import { startDumps } from '../support/dumps.js';
import { defaultModel, tempDir } from '../support/games.js';
import { tabiya } from '../support/program.js';
import { DAY_FILES, dataPath } from './data.js';

test('the bars hold on held-out players', async () => {
  const files = [
    ...DAY_FILES,
    ...['lichess-day-evals.pgn.zst', 'lichess-dump-evals.pgn.zst', 'masters.pgn.zst'].map((name) =>
      dataPath(name),
    ),
  ];
  const { method, scores } = (await tabiya(['model', 'eval', '--json', '--games', ...files])).json();
  expect(method).toContain('5 of 5 folds');
  const value = (id, by = 'model') => findScore(scores, id, by).value;
  const bars = [
    ['fitness.blitz', 'model', 0.47],
    ['fitness.reliability', 'model', 0.7],
    ['level.blitz', 'model', 0.66],
    ['forecast.online.precision', 'model', 0.29],
    ['forecast.board.f1', 'model', 0.33],
    ['forecast.board.densityLift', 'density', 1.9],
  ];
  console.log(bars.map(([id, by, bar]) => `${id}: ${value(id, by)} (bar ${bar})`).join('\n'));
  for (const [id, by, bar] of bars) expect.soft(value(id, by), id).toBeGreaterThanOrEqual(bar);
  for (const id of ['outcome.brier', 'outcome.siteBrier']) {
    console.log(
      `${id} over Lichess's formula: ${value(id, 'ratio')}, on a low clock ${value(`${id}.lowClock`, 'ratio')}`,
    );
    expect.soft(value(id, 'ratio')).toBeLessThanOrEqual(0.95);
    expect.soft(value(`${id}.lowClock`, 'ratio')).toBeLessThanOrEqual(0.7);
  }
  for (const id of [
    'forecast.online.precision',
    'forecast.online.f1',
    'forecast.board.precision',
    'forecast.board.f1',
  ]) {
    expect(value(id)).toBeGreaterThan(Math.max(value(id, 'popularity'), value(id, 'density')));
  }
});

test("the masters' communities are the paper's", () => {
  const { map, board } = defaultModel();
  const groups = [
    ['white', 'D37 E32 D85'],
    ['white', 'B90 C88 B12'],
    ['black', 'B90 B33 A30'],
    ['black', 'C88 C54 C42'],
    ['black', 'D37 D11 B12'],
    ['black', 'E97 E62 D85'],
    ['black', 'E32 E12 E11'],
    ['black', 'C11 C02 A80'],
  ].map(([colour, codes]) =>
    codes
      .split(' ')
      .map((eco) => map.communities.findIndex(({ members }) => members.includes(nodeOf(eco, colour)))),
  );
  for (const group of groups) expect(new Set(group).size).toBe(1);
  expect(new Set(groups.flat().filter((community) => community >= 0)).size).toBe(8);
  expect(map.stability).toBeGreaterThan(0.9);
  expect(board.network.degreeError).toBeLessThan(1e-6);
});

test('a refresh on the day files, cut on the way, improves a model of rapid games', async () => {
  const site = await startDumps(Buffer.concat(DAY_FILES.slice(1).map((file) => readFileSync(file))));
  onTestFinished(() => site.close());
  site.faults = [{ cutAfter: 30_000_000 }];
  const options = { cwd: tempDir(), env: { LICHESS_DATABASE_URL: site.url } };
  await tabiya(
    [
      'model',
      'build',
      '--games',
      dataPath('lichess-dump-evals.pgn.zst'),
      dataPath('lichess-rapid-evals.ndjson.zst'),
      '--folds',
      '0',
      '--out',
      'rapid.json',
    ],
    options,
  );
  const { verdicts, bytes } = (
    await tabiya(['model', 'refresh', '--model', 'rapid.json', '--json'], options)
  ).json();
  console.log(verdicts);
  expect([bytes, site.ranges.length]).toEqual([site.bytes.length, 2]);
  for (const part of ['level', 'peers', 'clock'])
    expect(verdicts).toContainEqual(expect.objectContaining({ part, outcome: 'replaced' }));
  expect(
    (await tabiya(['model', 'status', '--json'], options)).json().refreshed.level.at(-1).games,
  ).toBeGreaterThan(150_000);
});
