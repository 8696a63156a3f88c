import { expect, test } from 'vitest';
import { simulateGames } from '../../src/app/model/simulate.js';
import { drawPuzzles, hasNamedTactic } from '../../src/app/score/samples.js';
import { range } from '../../src/stats/group.js';
import { dumpText } from '../support/dumps.js';
import { SHALLOW_ENGINE } from '../support/engine.js';
import { defaultModel, tempFile } from '../support/games.js';
import { tabiya } from '../support/program.js';
import { zstdDump } from '../support/zstd.js';

const HEAD = 'PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl,OpeningTags';
/** After 1. e4 c5 2. Nf3 d6 3. c3 Nf6 4. Be2, taking on e4 loses the knight to Qa4+. */
const FORK = 'rnbqkb1r/pp2pppp/3p1n2/2p5/4P3/2P2N2/PP1PBPPP/RNBQK2R b KQkq - 2 4,f6e4 d1a4 c8d7 a4e4';
const row = (id, themes, position = FORK) => `${id},${position},900,80,90,100,${themes},,Sicilian_Defense`;
const puzzleFile = (rows) => tempFile('puzzles.csv.zst', zstdDump([HEAD, ...rows, ''].join('\r\n'), 1000));
const puzzlesTagged = (themes) => puzzleFile(range(60).map((i) => row(`p${i}`, themes)));

const games = [2200, 900].flatMap((rating) =>
  simulateGames(defaultModel(), { name: `Simulated_${rating}`, rating }, 80),
);
const dump = zstdDump(dumpText(games, 40), 20_000);

async function scored(args, env = SHALLOW_ENGINE) {
  const { parts } = (
    await tabiya(['model', 'score', tempFile('dump', dump), '--json', ...args], { env })
  ).json();
  const scores = parts.flatMap((part) => part.scores);
  return {
    parts,
    ...Object.fromEntries(scores.map(({ id, entries }) => [id, entries.map(({ value }) => value)])),
  };
}

test('moves, plans and reasons are each scored beside a baseline', async () => {
  const scores = await scored([
    '--puzzles',
    puzzlesTagged('fork opening'),
    '--max-puzzles',
    '12',
    '--max-mistakes',
    '30',
  ]);
  expect(scores.parts.map(({ notScored, fittedOnTheseGames }) => [notScored, fittedOnTheseGames])).toEqual(
    Array(4).fill([null, false]),
  );
  expect(scores['reasons.puzzles']).toEqual([1, 1]);
  expect(scores['moves.top'][0]).toBeGreaterThan(2 * scores['moves.top'][1]);
  expect(scores['plans.made']).toHaveLength(3);
  expect(scores['reasons.mistakes'][0]).toBeGreaterThanOrEqual(scores['reasons.mistakes'][1]);
});

test('a tactic that Lichess names otherwise is a miss', async () => {
  const scores = await scored([
    '--puzzles',
    puzzlesTagged('skewer'),
    '--max-games',
    '1',
    '--max-mistakes',
    '1',
  ]);
  expect(scores['reasons.puzzles']).toEqual([0, 0]);
  expect(scores.parts.map(({ notScored }) => notScored)).toEqual(['tooFew', 'tooFew', null, 'tooFew']);
});

test('the start of a dump is enough, and without an engine the reasons are left out in plain words', async () => {
  const { status, stdout } = await tabiya([
    'model',
    'score',
    tempFile('start', dump.subarray(0, dump.length * 0.6)),
  ]);
  expect(status).toBe(0);
  expect(stdout).toMatch(
    /first [89]\d games.*Tabiya +\d+\.\d%.*any legal move.*usual moves.*needs Stockfish/s,
  );
});

test('a file that is not the puzzles is refused', async () => {
  const path = tempFile('dump', dump);
  expect(await tabiya(['model', 'score', path, '--puzzles', path])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("is not Lichess's puzzle file"),
  });
});

test('mates, late puzzles and damaged rows are not drawn, and the order of the file does not matter', async () => {
  const rows = range(40).flatMap((i) => [
    row(`good${i}`, 'fork'),
    row(`mate${i}`, 'fork mate'),
    row(`late${i}`, 'fork', FORK.replace('2 4', '2 13')),
    row(`damaged${i}`, 'fork', FORK.replace('rnbqkb1r', 'x')),
  ]);
  const idsIn = async (some) =>
    (await drawPuzzles(puzzleFile(some), 'test', 8, hasNamedTactic)).map(({ id }) => id);
  const ids = await idsIn(rows);
  expect(ids.join()).toMatch(/^(good\d+,?)+$/);
  expect(await idsIn(rows.toReversed())).toEqual(ids);
});
