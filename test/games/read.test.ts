import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { readGameFile } from '../../src/games/files.js';
import {
  account,
  collect,
  lichessJson,
  makeSans,
  manyJson,
  ndjson,
  pgn,
  problemOf,
  read,
  tempDir,
  tempFile,
} from '../support/games.js';
import { zstdDump } from '../support/zstd.js';

const sansOf = (games) => games.map((game) => game.flaw ?? makeSans(game.moves).join(' '));

const PGN =
  pgn('1. d4 { [%eval 0.17] [%clk 0:03:00] } Nf6?! $6 (1... d5 { solid } (1... f5)) 2. c4 { [%eval #-4] }', {
    White: 'Grünfeld, E',
  }) + pgn('1.e4 e5 2.Nf3 Nc6 3.Bc4 Bc5 4.0-0', { Result: '1/2-1/2' });

const NDJSON = ndjson([
  lichessJson({ players: { white: account('Grünfeld'), black: account('a"}{b') } }),
  lichessJson({}, 1),
]);

describe.each([
  ['PGN', PGN],
  ['NDJSON', NDJSON],
])('%s', (_, text) => {
  test.each([
    ['plain', text],
    ['gzip', gzipSync(text)],
    ['zstd in several frames', zstdDump(text, 150)],
    ['with a byte-order mark', `\ufeff${text}`],
    ['with Windows line ends', text.replaceAll('\n', '\r\n')],
    ['UTF-16', Buffer.from(`\ufeff${text}`, 'utf16le')],
    ['Windows-1252', Buffer.from(text, 'latin1')],
  ])('reads the same %s, however it is cut into chunks', async (_, content) => {
    const expected = await read(text);
    expect(expected.map(({ flaw }) => flaw)).toEqual([undefined, undefined]);
    expect(expected[0].players.white.name).toContain('Grünfeld');
    for (const chunkBytes of [1, 2, 7, 64, 10_000]) expect(await read(content, chunkBytes)).toEqual(expected);
  });
});

test('PGN gives the main line, its clocks and its evals', async () => {
  const games = await read(PGN);
  expect(sansOf(games)).toEqual(['d4 Nf6 c4', 'e4 e5 Nf3 Nc6 Bc4 Bc5 O-O']);
  expect(games[0]).toMatchObject({ clocks: [180, null, null], evals: [17, null, -99_996], result: 'white' });
  expect(games[1].result).toBe('draw');
});

test('a clock is read from the second of two comments', async () => {
  expect((await read('1. c4 { book } { [%clk 0:03:00] } e5 *'))[0].clocks).toEqual([180, null]);
});

test('the same game is the same record from PGN and from JSON', async () => {
  const tags = {
    Event: 'Rated blitz game',
    Site: 'https://lichess.org/game0000',
    UTCDate: '2026.01.01',
    UTCTime: '00:00:00',
  };
  const more = { WhiteElo: 1500, BlackElo: 1500, TimeControl: '180+2', Termination: 'Normal' };
  expect(await read(pgn('1. e4 e5 2. Nf3 Nc6', { ...tags, ...more }))).toEqual(
    await read(ndjson([lichessJson()])),
  );
});

test.each([
  ['adjacent comments', '1. e4 { book } { [%clk 0:03:00] } e5 *', ['e4 e5']],
  ['a blank line first', `\n${pgn('1. d4 d5')}`, ['d4 d5']],
  ['a comment before the first move', '{ club night } 1. d4 d5 *', ['d4 d5']],
  ['games run together', '1. e4 1-0[Event "B"] 1. d4 *', ['e4', 'd4']],
  ['a game without a result', '[Event "A"]\n1. e4\n[Event "B"]\n1. d4', ['e4', 'd4']],
  ['a title between games', `Round one\n\n${pgn('1. e4')}Round two\n${pgn('1. d4')}`, ['e4', 'd4']],
  ['an illegal move', pgn('1. e4 e5 2. Ke3') + pgn('1. d4'), ['illegal move', 'd4']],
  ['a bracket before the moves', pgn('[32m 1. e4') + pgn('1. d4'), ['unreadable', 'd4']],
  ['JSON pasted with a fence', `~~~json\n${NDJSON}~~~`, ['e4 e5 Nf3 Nc6', 'e4 e5 Nf3 Nc6']],
  ['an unclosed comment', pgn('1. e4 { oops') + pgn('1. d4 { fine }'), ['unreadable', 'd4']],
  ['an unclosed variation', pgn('1. e4 (1. d4') + pgn('1. d4'), ['unreadable', 'd4']],
  [
    'a cut line of JSON',
    `${NDJSON.slice(0, 90)}\n${NDJSON}`,
    ['unreadable', 'e4 e5 Nf3 Nc6', 'e4 e5 Nf3 Nc6'],
  ],
  ['JSON as an array', JSON.stringify(manyJson(2), null, 2), ['e4 e5 Nf3 Nc6', 'e4 e5 Nf3 Nc6']],
])('%s', async (_, text, expected) => {
  for (const chunkBytes of [1, 10_000]) expect(sansOf(await read(text, chunkBytes))).toEqual(expected);
});

test.each([
  ['noGames', () => tempDir()],
  ['noGames', () => tempFile('empty', '')],
  ['damaged', () => tempFile('cut.gz', gzipSync(PGN).subarray(0, 60))],
  ['damaged', () => tempFile('cut.zst', zstdDump(PGN, 150).subarray(0, 200))],
  ['noGames', () => tempFile('huge', `1. e4 { ${'a'.repeat(5_000_000)}`)],
])('an unreadable file: %s', async (cause, path) => {
  expect(await problemOf(collect(readGameFile(path())))).toMatchObject({ kind: 'unreadableFile', cause });
});
