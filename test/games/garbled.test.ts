import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { fileSample } from '../../src/app/player/fileSample.js';
import { extractPlayer } from '../../src/games/extract.js';
import { pgn, problemOf, read, tempFile } from '../support/games.js';
import { tabiya } from '../support/program.js';

const ADVICE = 'save the file as UTF-8';
const game = (White, Black = 'Rival', moves = '1. e4 e5') => pgn(moves, { White, Black });

const FOREIGN = [
  ['cp1251', 'Кузнецова, Вера'],
  ['cp1251', 'Ли, Ян'],
  ['cp1250', 'Dvořák, Jiří'],
  ['cp1250', 'Černý, Jan'],
  ['cp1250', 'Wałęsa, Anna'],
  ['cp1250', 'Kamiński, Jan'],
  ['cp1250', 'Jurić, Ante'],
  ['cp1250', 'Szűcs, Anna'],
  ['cp1253', 'Γεωργίου, Μαρία'],
  ['gbk', '王小明'],
];

test.each(FOREIGN)('in %s, %s comes with a note and is never offered', async (encoding, name) => {
  const games = await read(iconv.encode(game(name), encoding));
  expect(games[0].caveat).toBe(`game 1, line 1: a name looks garbled, so ${ADVICE}`);
  for (const typed of ['Nobody', undefined]) {
    const problem = await problemOf(extractPlayer(() => [games], typed));
    expect(problem).toMatchObject({ hasGarbledNames: true, likeliest: ['Rival'] });
  }
});

test.each(FOREIGN)('saved from %s as UTF-8, %s is read without a note', async (_, name) => {
  const [{ players, caveat }] = await read(game(name));
  expect([players.white.name, caveat]).toEqual([name, undefined]);
});

test.each([
  'Müller, Jürgen',
  'Sæþórsson, Þórður',
  'Jääskeläinen, Väinö',
  'Conceição, João',
  'Simões, Inês',
  'Lefèvre, Hélène',
  'Høiberg, Øystein',
  'Ibáñez, Mª José',
  'Cantù, Niccolò',
  'O´Brien, Seán',
  'Šaric, Žarko',
  'Õim, Tõnu',
])('in Windows-1252, %s is read without a note', async (name) => {
  const [{ players, caveat }] = await read(iconv.encode(game(name), 'cp1252'));
  expect([players.white.name, caveat]).toEqual([name, undefined]);
});

test('a name that could be western is known as garbled by the typed one', async () => {
  const games = await read(iconv.encode(game('Yılmaz, Ali'), 'cp1254'));
  expect(await problemOf(extractPlayer(() => [games], 'Ali Yılmaz'))).toMatchObject({
    hasGarbledNames: true,
    likeliest: [],
  });
});

test('UTF-8 that is pasted into a Windows-1252 file comes with a note', async () => {
  const games = await read(Buffer.concat([Buffer.from(game('Weiß'), 'latin1'), Buffer.from(game('Müller'))]));
  expect(games.map(({ caveat }) => caveat)).toEqual([undefined, expect.stringContaining(ADVICE)]);
});

test('no other fault of the game hides the note', async () => {
  const flawed = ['1. e4 Ke7', '1. e4 e5 2. -- d6'].map((moves) => game('Вера', 'Rival', moves));
  const file = tempFile('club.pgn', iconv.encode(flawed.join(''), 'cp1251'));
  const rows = (await tabiya(['games', file])).stdout.trim().split('\n');
  expect(rows).toEqual([
    expect.stringMatching(/cannot be played.*UTF-8/),
    expect.stringMatching(/UTF-8.*null move/),
  ]);
});

test('players gives the note, however many faults come before it', async () => {
  const text = game('Ann', 'Bo', '1. e4 Ke7').repeat(20) + game('Вера');
  expect((await tabiya(['players', tempFile('club.pgn', iconv.encode(text, 'cp1251'))])).stderr).toContain(
    ADVICE,
  );
});

test('a first Latin-1 accent far into a file is answered with the advice, and no garbled name', async () => {
  const file = tempFile('club.pgn', Buffer.from(game('Ann').repeat(3000) + game('Müller'), 'latin1'));
  const { status, stderr } = await tabiya(['repertoire', 'Müller', '--file', file]);
  expect([status, stderr]).toEqual([1, expect.stringContaining('save it as UTF-8')]);
  expect(stderr).not.toContain('ller');
});

test('a report says that games under a garbled name may be missing from it', async () => {
  const own = game('Müller') + game('Ann').repeat(3000);
  const file = tempFile('club.pgn', Buffer.concat([Buffer.from(own), Buffer.from(game('Müller'), 'latin1')]));
  expect((await fileSample([file], 'Müller', { maxGames: 10 })).faults).toEqual([
    expect.stringMatching(/^game 3002, .*UTF-8$/),
  ]);
});
