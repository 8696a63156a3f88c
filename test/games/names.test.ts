import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { extractPlayer } from '../../src/games/extract.js';
import { parseUsername } from '../../src/sites/username.js';
import { pgn, problemOf, read, tempDir } from '../support/games.js';
import { tabiya } from '../support/program.js';

const NAMES = ['Müller, Hans', 'Hans  Muller', 'Müller, Heike', 'Łukasz Nowak-Ørn', 'Weiß,K', 'a-b', 'b-a'];
const games = await read(NAMES.map((White) => pgn('1. e4 e5', { White, Black: '?' })).join(''));
const extract = (typed) => extractPlayer(() => [games], typed);

test.each([
  ['hans muller', ['Müller, Hans', 'Hans  Muller']],
  ['MÜLLER,HANS', ['Müller, Hans', 'Hans  Muller']],
  ['Mu\u0308ller, Heike', ['Müller, Heike']],
  ['heike mueller', ['Müller, Heike']],
  ['nowak orn, lukasz', ['Łukasz Nowak-Ørn']],
  ['Nowak', ['Łukasz Nowak-Ørn']],
  ['Karl Weiss', ['Weiß,K']],
  [' @A-B ', ['a-b']],
])('%j is found', async (typed, names) => {
  expect((await extract(typed)).names).toEqual(names);
});

test.each([
  ['H. Müller', true, ['Müller, Hans', 'Hans  Muller', 'Müller, Heike']],
  ['Lukas Novak', false, ['Łukasz Nowak-Ørn']],
  [undefined, true, NAMES.slice(0, 5)],
])('%j is unclear, so the likeliest are listed', async (typed, isAmbiguous, likeliest) => {
  expect(await problemOf(extract(typed))).toMatchObject({ kind: 'notInFile', isAmbiguous, likeliest });
});

test.each([
  [' @Rook_Lift ', undefined],
  ['<https://lichess.org/@/Rook_Lift/all>', 'lichess'],
  ['chess.com/member/Rook_Lift?ref=x', 'chesscom'],
  ['https://www.chess.com/de/stats/live/blitz/Rook_Lift', 'chesscom'],
])('the typed name %j', (typed, site) => {
  expect(parseUsername(typed)).toEqual({ name: 'Rook_Lift', site });
});

test('--file takes files and folders, before or after the name, and a bad file in a folder costs only itself', async () => {
  const cwd = tempDir();
  mkdirSync(join(cwd, 'club', 'old'), { recursive: true });
  const files = {
    'one.pgn': pgn('1. e4 e5').repeat(3),
    'club/a.pgn': pgn('1. d4 d5').repeat(3) + pgn('1. d4 Ke7'),
    'club/old/b.PGN': pgn('1. c4 c5').repeat(2),
    'club/cut.pgn.gz': '\x1f\x8b\x08',
    'club/photo.jpg': pgn('1. a3 a6'),
  };
  for (const [name, content] of Object.entries(files)) writeFileSync(join(cwd, name), content, 'latin1');
  for (const args of [
    ['rooklift', '--file', 'one.pgn', 'club'],
    ['--file', 'one.pgn', '--file', 'club', 'rooklift'],
  ]) {
    expect((await tabiya(['repertoire', '--json', ...args], { cwd })).json().games).toEqual({
      used: 8,
      skipped: { 'illegal move': 1, unreadable: 1 },
      faults: ['a.pgn, game 4, line 27: 1…Ke7 cannot be played', 'cut.pgn.gz: the file is damaged'],
    });
  }
});

test('an umlaut that is spelt out is the same name, and initials are named as left out', async () => {
  const mixed = await read(
    ['Müller, Hans', 'Mueller, Hans', 'Müller, H.'].map((White) => pgn('1. e4 e5', { White })).join(''),
  );
  expect(await extractPlayer(() => [mixed], 'hans muller')).toMatchObject({
    names: ['Müller, Hans', 'Mueller, Hans'],
    doubtful: ['Müller, H.'],
  });
});
