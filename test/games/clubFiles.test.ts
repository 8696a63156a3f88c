import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { bookText } from '../../src/app/book/bookText.js';
import { fileSample } from '../../src/app/player/fileSample.js';
import { typedLine } from '../../src/discord/lineState.js';
import { fileBytes, readGameFile } from '../../src/games/files.js';
import { admit } from '../../src/games/usable.js';
import { imported } from '../support/books.js';
import { CLUB, SANS } from '../support/clubGames.js';
import {
  collect,
  makeSans,
  manyJson,
  ndjson,
  pgn,
  problemOf,
  read,
  tempDir,
  tempFile,
} from '../support/games.js';
import { tabiya } from '../support/program.js';

const game = (tags = {}, sans = SANS) => pgn(sans, { ...CLUB, ...tags });
const sampleIn = (text, name = 'Sara Lind') =>
  fileSample([tempFile('games.pgn', text)], name, { maxGames: 300 });
const zipOf = (files) =>
  Buffer.from(
    zipSync(
      Object.fromEntries(
        Object.entries(files).map(([name, content]) => [
          name,
          typeof content === 'string' ? strToU8(content) : content,
        ]),
      ),
    ),
  );

async function skipsIn(text) {
  const skipped = {};
  for (const each of await read(text)) admit(each, skipped);
  return skipped;
}

function month(tags, url = 'https://www.chess.com/game/daily/31') {
  const seat = (username, result) => ({ username, result });
  const inside = game({ Site: 'Chess.com', ...tags });
  return JSON.stringify({
    games: [
      { url, pgn: inside, end_time: 1e9, white: seat('sara', 'win'), black: seat('Mittens', 'resigned') },
    ],
  });
}

test.each([
  ['the coach, in a month', month({ Event: 'Play vs Coach' })],
  ['a bot, by its address alone', month({}, 'https://www.chess.com/game/computer/77')],
  ['a bot, in PGN', game({ Site: 'Chess.com', Event: 'Play vs Bot' })],
  ['a bot, without a site', game({ Site: '?', Event: 'Computer opponent' })],
  [
    'a bot, by its link',
    game({ Site: 'Chess.com', Link: 'https://www.chess.com/analysis/game/computer/77' }),
  ],
  ['a program', game({ BlackType: 'Program' })],
])('a game against %s is left out', async (_, text) => {
  expect(await skipsIn(text)).toEqual({ ai: 1 });
});

test.each([
  game({ Result: '0-0' }, []),
  game({ Result: '0-0' }, ['e4', 'e5']),
  '[White "A"]\n[Result "*"]\n\n0-0\n',
  game({ Result: '+ -' }, []),
  game({ Result: '0–0' }, []),
  game({ Result: '1-0 w/o' }, ['e4', 'e5']),
  game({ Termination: 'Unplayed' }, ['e4', 'e5']),
])('a forfeit is unplayed: %j', async (text) => {
  expect(await skipsIn(text)).toEqual({ unplayed: 1 });
});

test.each([
  ['an illegal last move', game({}, [...SANS, 'Ke4']), 22],
  [
    'two kings put in the centre after a mate',
    game({ Result: '0-1' }, ['f3', 'e5', 'g4', 'Qh4#', 'Kd4', 'Ke5']),
    4,
  ],
  ['a slip in the middle', game({}, SANS.with(14, 'Rc4')), 14],
  ['a comment that is never closed', game({}, SANS.with(15, 'Bb7 {good')), 16],
  ['an illegal move in JSON', ndjson(manyJson(1, { moves: `${SANS.join(' ')} Ke4` })), 22],
])('%s costs only the rest of the game, with a note', async (_, text, plies) => {
  const [found] = await read(text);
  expect([admit(found, {}), found.moves.length]).toEqual([true, plies]);
  expect(found.caveat).toMatch(/^game 1, line \d+: .*read up to there$/);
});

test('a typed line with a late flaw is refused, and not cut short', async () => {
  expect(await problemOf(() => typedLine(`${SANS.join(' ')} Ke4`, 'white'))).toMatchObject({
    kind: 'badLine',
  });
});

const translated = (letters, sans = SANS) =>
  sans.map((san) => san.replace(/[KQRBN]/g, (letter) => letters.split(' ')['KQRBN'.indexOf(letter)]));
const PROMOTING = 'e4 d5 exd5 c6 dxc6 Nf6 cxb7 Bd7 bxa8=Q Qc7 Ke2 Rg8'.split(' ');

test.each([
  'K D T L S',
  'K D T L P',
  'R D T F C',
  'R D T A C',
  'R D T B C',
  'R D T N C',
  'K H W G S',
  'K D V S J',
  'K V B F H',
  'Кр Ф Л С К',
])('the letters %s are read, in games and in repertoires', async (letters) => {
  const games = await read(game({}, translated(letters)) + game({}, translated(letters, PROMOTING)) + game());
  expect(games.map(({ moves }) => makeSans(moves))).toEqual([SANS, PROMOTING, SANS]);
  const { positions, problems } = imported(game({ Result: '*' }, translated(letters)), 'white').summary;
  expect([positions, problems]).toEqual([11, []]);
});

test.each([
  ['1. e4 e5 2. Pf3 Pc6', 'e4 e5 Nf3 Nc6'],
  ['1. Pe4 Pe5 2. Pf3 Pc6', 'e4 e5 f3 c6'],
  ['1. e4 e5 2. Sf3 Sc6', 'e4 e5 Nf3 Nc6'],
  [
    '1. e4 e5 2. Se2',
    'game 1, line 1: its piece letters fit more than one language, so write them in English',
  ],
])('%s is %s', async (text, expected) => {
  const [found] = await read(text);
  expect(found.flawDetail ?? makeSans(found.moves).join(' ')).toBe(expected);
});

const link = (id) => ({ Site: 'Chess.com', Link: `https://www.chess.com/game/live/${id}` });
const SHORT = ['e4', 'e5', 'Qh5'];

test.each([
  ['a copy', game() + game(), 1],
  [
    'a copy from another source',
    game({ Round: '3.12' }) + game({ Event: 'League', White: 'Sara Lind', Date: '8.1.2026' }),
    1,
  ],
  ['a copy without its id', game(link(5)) + game({ Site: 'Chess.com' }), 1],
  ['a short game with one id', game(link(5), SHORT).repeat(2), 1],
  ['a short game of one round', game({ Round: 2 }, SHORT).repeat(2), 1],
  ['a short game that may have been played twice', game({}, SHORT).repeat(2), 2],
  ['the same moves in two rounds, twice', (game({ Round: 1 }) + game({ Round: 2 })).repeat(2), 2],
  ['the same moves on another day', game() + game({ Date: '2026.01.15' }), 2],
  ['the same moves under two ids', game(link(5)) + game(link(6)), 2],
  ['the same moves against another', game() + game({ Black: 'Aho, Leo' }), 2],
  [
    'six spellings',
    ['Lind, Sära', 'Lind,Saera', 'SARA LIND', 'Lind, Sara (1850)', 'WFM Sara Lind', 'Lind, Dr. Sara']
      .map((White, Round) => game({ White, Round: Round + 1 }))
      .join(''),
    6,
  ],
])('the reports and `players` count alike: %s', async (_, text, games) => {
  const rows = (await tabiya(['players', tempFile('games.pgn', text), '--json'])).rows();
  expect(rows.filter(({ player }) => /lind/i.test(player)).map((row) => row.games)).toEqual([games]);
  expect((await sampleIn(text)).games).toHaveLength(games);
});

test('one person gives several names', async () => {
  const text =
    game({ White: 'sl_2019' }) + game({ White: 'X', Black: 'Lind, Sara' }) + game({ White: 'Other' });
  expect((await sampleIn(text, 'Sara Lind + SL_2019')).games.map(({ colour }) => colour)).toEqual([
    'black',
    'white',
  ]);
  expect(await problemOf(sampleIn(text, 'Sara Lind; nobody'))).toMatchObject({
    kind: 'notInFile',
    name: 'nobody',
  });
  const rows = (
    await tabiya(['players', tempFile('games.pgn', text), '--same', 'Sara Lind+sl_2019', '--json'])
  ).rows();
  expect(rows.filter(({ player }) => /lind|sl_/i.test(player))).toMatchObject([
    { player: 'Lind, Sara', games: 2 },
  ]);
});

test('a zip archive is read like a folder, also inside one', async () => {
  const zip = zipOf({
    'round 10.pgn': Buffer.from(game({ White: 'Sørensen, Bjørn' }), 'latin1'),
    'round 2.pgn.gz': gzipSync(game({ White: 'Müller' })),
    'more/games.ndjson': ndjson(manyJson(1)),
    'more/club.cbv': 'binary',
    '__MACOSX/._round 10.pgn': 'junk',
    'photo.jpg': game(),
  });
  const folder = tempDir();
  writeFileSync(join(folder, 'open.zip'), zip);
  expect(
    (await collect(readGameFile(folder))).map(({ players, flawDetail }) => flawDetail ?? players.white.name),
  ).toEqual([
    'open.zip, more/club.cbv: the file is a database, so export it as PGN',
    'RookLift',
    'Müller',
    'Sørensen, Bjørn',
  ]);
  const book = await bookText(
    'book.zip',
    fileBytes(tempFile('book.zip', zipOf({ 'a.pgn': '1. e4', 'b.pgn': '1. d4', 'notes.txt': '1. c4' }))),
  );
  expect(book).toBe('1. e4\n\n1. d4');
});

test.each([
  ['damaged', 'cut.zip', () => zipOf({ 'a.pgn': game() }).subarray(0, 150)],
  ['noGames', 'photos.zip', () => zipOf({ 'a.jpg': game() })],
  [
    'oversized',
    'bomb.zip',
    () =>
      zipOf(
        Object.fromEntries(
          [1, 2, 3].map((n) => [
            `${n}.pgn.gz`,
            Buffer.concat(new Array(40).fill(gzipSync(Buffer.alloc(1e6, ' ')))),
          ]),
        ),
      ),
  ],
  ['otherArchive', 'games.rar', () => 'Rar!\x1a\x07'],
  ['database', 'club.cbv', () => 'binary'],
])('%s: %s', async (cause, name, content) => {
  expect(await problemOf(collect(readGameFile(tempFile(name, content()))))).toMatchObject({ cause });
});

test.each([
  ['3 Okt 2021', Date.UTC(2021, 9, 3)],
  ['14. März 2021', Date.UTC(2021, 2, 14)],
  ['5 août 2021', Date.UTC(2021, 7, 5)],
  ['7 lipca 2021', Date.UTC(2021, 0)],
])('the day in "%s" is never taken for the month', async (date, dayMs) => {
  expect((await read(game({ Date: date })))[0].playedAtMs).toBe(dayMs);
});

test.each(['Lind, Sara WFM', 'Lind, WFM Sara', 'NM Sara Lind', 'Dr Sara Lind', 'Lind, Sara (Elo 1850)'])(
  '"%s" is Sara Lind',
  async (White) => {
    expect((await sampleIn(game({ White }))).games).toHaveLength(1);
  },
);

test('a copy with only the year of a game is the same game', async () => {
  const copies = ['2024.03.09', '2024.??.??'].map((date) => game({ Date: date }));
  expect((await sampleIn(copies.join(''))).games).toHaveLength(1);
});
