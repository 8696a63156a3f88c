import { gzipSync } from 'node:zlib';
import { Chess } from 'chess.js';
import { expect, test } from 'vitest';
import { startClub } from '../support/club.js';
import { manyJson, ndjson, pgn, simulatedJson, tempFile } from '../support/games.js';
import { tabiya } from '../support/program.js';

const games = simulatedJson({ name: 'Knight_a_b', rating: 1500 }, 60);

test('a report from Lichess equals the one from a file of the same games', async () => {
  const { lichess, env } = await startClub();
  lichess.add('Knight_a_b', games);
  const fromSite = await tabiya(['repertoire', 'knight_a_b', '--json', '--max-games', '40'], { env });
  const fromFile = await tabiya([
    'repertoire',
    'knight_a_b',
    '--json',
    '--max-games',
    '40',
    '--file',
    tempFile('any', gzipSync(ndjson(games))),
  ]);
  expect(fromSite.json()).toMatchObject({ games: { used: 40, skipped: {} }, fitness: expect.any(Number) });
  expect(fromFile.json()).toEqual(fromSite.json());
});

test('suggestions are legal lines that branch on a move of the player', async () => {
  const { suggestions } = (
    await tabiya(['suggest', 'Knight_a_b', '--json', '--file', tempFile('g', ndjson(games))])
  ).json();
  expect([1, 2, 3]).toContain(suggestions.length);
  for (const { colour, moves, branchPly, reach, eco } of suggestions) {
    const chess = new Chess();
    for (const san of moves.slice(0, branchPly)) chess.move(san);
    expect(chess.turn()).toBe(colour[0]);
    for (const san of moves.slice(branchPly)) chess.move(san);
    expect(reach).toBeGreaterThanOrEqual(0.03);
    expect(eco).toMatch(/^[A-E]\d\d$/);
  }
});

test('review takes the last game, also one against the computer', async () => {
  const last = {
    ...games.at(-1),
    id: 'computer',
    createdAt: games.at(-1).createdAt + 1,
    players: { white: { aiLevel: 3 }, black: games[0].players.white },
  };
  const review = await tabiya([
    'review',
    'Knight_a_b',
    '--json',
    '--file',
    tempFile('g', ndjson([...games, last])),
  ]);
  expect(review.json()).toMatchObject({ id: 'computer', colour: 'black' });
});

test('games gives one row a game, in order', async () => {
  const file = tempFile(
    'club.pgn',
    pgn('1. e4 { [%eval 0.0] [%clk 0:03:00] } c5 { [%clk 0:03:00] } 2. c3 { [%clk 0:02:53] }', {
      TimeControl: '180+0',
    }) +
      pgn('1. e4 e5', { Variant: 'Atomic' }) +
      pgn('1. e4 e4') +
      '1. d4 f5',
  );
  expect((await tabiya(['games', file, '--json'])).rows()).toEqual([
    {
      eco: 'B22',
      opening: 'Sicilian Defense: Alapin Variation',
      plies: 3,
      isOverTheBoard: false,
      speed: 'blitz',
      timeControl: { baseSeconds: 180, incrementSeconds: 0 },
      moveSeconds: [0, 0, 7],
      expectedScore: [expect.closeTo(0.5, 1), null, null],
    },
    { skipped: 'variant' },
    { skipped: 'illegal move', detail: 'game 3, line 22: 1…e4 cannot be played' },
    {
      eco: 'A80',
      opening: 'Dutch Defense',
      plies: 2,
      isOverTheBoard: true,
      speed: null,
      timeControl: null,
      moveSeconds: [null, null],
      expectedScore: [null, null],
    },
  ]);
});

test.each([
  ['a missing file', () => ['games', 'absent.pgn'], /does not exist/],
  [
    'a file of prose',
    () => ['games', tempFile('notes', 'Dear committee, the boiler is broken again.')],
    /holds no games/,
  ],
  [
    'another player',
    () => ['suggest', 'Nobody', '--file', tempFile('g', ndjson(manyJson(9)))],
    /try "RookLift" or "Rival"/,
  ],
  [
    'no clocks',
    () => ['timeprofile', 'Rival', '--file', tempFile('g', ndjson(manyJson(9)))],
    /0 games with clock times/,
  ],
  ['a broken model', () => ['demo', '--model', tempFile('m', '{"format":')], /not a whole Tabiya model/],
  ['Lichess being down', () => ['repertoire', 'RookLift'], /not answering/],
  [
    'too little to fit',
    () => ['model', 'build', '--out', 'm', '--games', tempFile('g', ndjson(manyJson(9)))],
    /cannot make a model/,
  ],
])('%s fails with one sentence', async (_, args, sentence) => {
  const { status, stdout, stderr } = await tabiya(args());
  expect([status, stdout]).toEqual([1, '']);
  // On a slow machine, progress comes first.
  const said = stderr.replace(/^(Reading:|Fitting).*\n/gm, '');
  expect(said.trimEnd().split('\n')).toEqual([expect.stringMatching(sentence)]);
});

test.each([
  [[]],
  [['dance']],
  [['suggest']],
  [['suggest', 'a', '--max-games', '0']],
  [['suggest', 'a', '--speed', 'slow']],
])('wrong usage exits with 2: %j', async (args) => {
  expect(await tabiya(args)).toMatchObject({ status: 2, stdout: '' });
});
