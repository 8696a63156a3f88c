import { gzipSync } from 'node:zlib';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { readGameFile } from '../../src/games/files.js';
import { moveSeconds } from '../../src/games/moveTimes.js';
import { parseDate } from '../../src/games/pgn/dates.js';
import { collect, makeSans, manyJson, ndjson, pgn, problemOf, read, tempFile } from '../support/games.js';

const told = (games) => games.map((game) => game.flawDetail ?? makeSans(game.moves).join(' '));

async function expectRead(text, expected) {
  // Padding takes the reader past the stage at which it only sniffs.
  for (const chunkBytes of [1, 10_000])
    expect(told(await read(/^\[?\{"/.test(text) ? text : `${'.'.repeat(1100)}${text}`, chunkBytes))).toEqual(
      expected,
    );
}

const CLEAN = 'e4 Nf6 e5 d5 exd6 e6 dxc7 Be7 cxb8=Q O-O Qxa8';

test.each([
  ['zeros and no equals sign', '1.e4 Nf6 2.e5 d5 3.exd6 e.p. e6 4.dxc7 Be7 5.cxb8Q 0-0 6.Qxa8'],
  ['e.p. joined on', '1.e4 Nf6 2.e5 d5 3.exd6e.p. e6 4.dxc7 Be7 5.cxb8/Q o-o 6.Qxa8'],
  [
    'long algebraic',
    '1. e2-e4 Ng8-f6 2. e4-e5 d7-d5 3. e5xd6 e7-e6 4. d6xc7 Bf8-e7 5. c7xb8=Q Ke8-g8 6. Qb8xa8',
  ],
  ['UCI', 'e2e4 g8f6 e4e5 d7d5 e5d6 e7e6 d6c7 f8e7 c7b8q e8g8 b8a8'],
  ['UCI with the king taking its rook', 'e2e4 g8f6 e4e5 d7d5 e5d6 e7e6 d6c7 f8e7 c7b8q e8h8 b8a8'],
  ['figurines', '1. ♙e4 ♞f6 2. e5 d5 3. exd6 e6 4. dxc7 ♝e7 5. cxb8=♕ O-O 6. ♕xa8'],
  ['a web page', '1.\u00a0e4\u2009Nf6 2.\u200be5 2…d5 3. e×d6 e6 4. d:c7 Be7 5. cxb8=Q O–O 6. Qxa8+−'],
  [
    'signs and remarks',
    '1. e4! $1 Nf6!? N 2. e5± d5 +/= 3. exd6 ep e6 $14 4. dxc7⩲ Be7 5. cxb8=Q 0−0?? 6. Qxa8, Black resigns',
  ],
  ['no dots', '1 e4 Nf6 2 e5 d5 3exd6 e6 4 dxc7 Be7 5 cxb8=Q O-O 6 Qxa8'],
  ['numbers for Black', '1. e4 1. ... Nf6 2. e5 2... d5 3. exd6 e6 4. dxc7 Be7 5. cxb8=Q O-O 6. Qxa8'],
  [
    'comments and variations',
    '{ first } 1. e4 ; rest ( of line\nNf6 (1... e5 (1... c5 { ) } 2. -- 1-0) 2. Z0) 2. e5 { a\n\n[b] \n[Event "quoted"]\n} d5\n%escaped\n3. exd6 e6 4. dxc7 Be7 5. cxb8=Q O-O 6. Qxa8',
  ],
])('moves written with %s', async (_, moves) => {
  await expectRead(pgn(moves) + pgn('1. d4 { next }'), [CLEAN, 'd4']);
  await expectRead(moves, [CLEAN]);
});

test.each([
  [
    'a title before a game without tags',
    'Blitz\n1. e4 e5 1-0\nRound 2 (Tuesday)\n1. d4 d5',
    ['e4 e5', 'd4 d5'],
  ],
  ['games with neither tags nor results', '1. e4 e5\n\n1. d4 d5\n1. c4', ['e4 e5', 'd4 d5', 'c4']],
  [
    'a title after a game without a result',
    '[White "A"]\n1. e4 e5\n\nSecond round\n[White "B"]\n1. d4',
    ['e4 e5', 'd4'],
  ],
  [
    'junk with brackets',
    `[1] Notes (draft\n${pgn('1. e4')}-- page 2 --\n:) [sic]\n${pgn('1. d4')}Thanks!`,
    ['e4', 'd4'],
  ],
  [
    'bare carriage returns',
    (pgn('1. e4') + pgn('1. e5')).replaceAll('\n', '\r'),
    ['e4', 'game 2, line 13: 1. e5 cannot be played'],
  ],
  ['a byte-order mark between files', `${pgn('1. e4')}\ufeff${pgn('1. d4')}`, ['e4', 'd4']],
  [
    'an ambiguous move',
    pgn('1. d4 d5\r\n2. Nf3 e6\r\n3. Nd2'),
    ['game 1, line 8: 3. Nd2 could be more than one move'],
  ],
  ['a letter of no language', pgn('1. e4 e5 2. Yf3'), ['game 1, line 6: 2. Yf3 cannot be played']],
  ['moves pulled apart', '1. e2 - e4 e7 - e5 2. ♘ f3 ♞ c6 3. N c3', ['e4 e5 Nf3 Nc6 Nc3']],
  [
    'a promotion in brackets',
    '1. e4 d5 2. exd5 c6 3. dxc6 e6 4. cxb7 e5 5. bxa8(Q) *',
    ['e4 d5 exd5 c6 dxc6 e6 cxb7 e5 bxa8=Q'],
  ],
  [
    'numbered titles',
    'Game 2.\n1. e4 e5 1-0\n4. Smith\n1 d4 d5 1-0\nBlitz 14.03.2021\nc2c4 c7c5',
    ['e4 e5', 'd4 d5', 'c4 c5'],
  ],
  ['a line between tags and moves', pgn('Played 14.03.2021 at home\n1. e4 e5'), ['e4 e5']],
  [
    'a title or an address after a game without a result',
    '1. e4 e5\n\nU14 Championship\n\n1. d4\n\nhttps://lichess.org/ab3dEfGh\n',
    ['e4 e5', 'd4'],
  ],
  ["a forum's and a chat's marks", '[pgn]1. e4 **e5** 2. Nf3 1-0[/pgn]\n1. d4 *', ['e4 e5 Nf3', 'd4']],
  ['a comment that looks like JSON', pgn('1. e4\n{"Best by test": 1} e5'), ['e4 e5']],
  [
    'an open variation without tags',
    '1. e4 (1. c4 1-0\n\n1. d4 d5 1-0',
    ['game 1, line 1: a variation is never closed', 'd4 d5'],
  ],
  [
    'a brace lost before another comment',
    '1. e4 e5 {oops 2. Nf3 Nc6 {good} 3. Bc4 Bc5 *',
    ['game 1, line 1: a comment is never closed'],
  ],
  [
    'semicolons between moves',
    '1. e4 e5; 2. Nf3 Nc6 1-0',
    ['game 1, line 1: a semicolon hides the rest of the moves'],
  ],
  [
    'a game cut short inside a JSON array',
    JSON.stringify(manyJson(3)).replace(/game0001.*?\},(?=\{"id)/, 'ga,'),
    ['e4 e5 Nf3 Nc6', 'game 2, line 1: it is not valid JSON', 'e4 e5 Nf3 Nc6'],
  ],
  ['a last move cut short', '1. e4 e5 2. Nf', ['game 1, line 1: 2. Nf is not a move']],
  [
    'a lost opening bracket',
    pgn('1. e4 e5 ) 2. Nf3'),
    ['game 1, line 6: a variation closes that was never opened'],
  ],
  ['a lost brace', pgn('1. e4\n{ oops') + pgn('1. d4'), ['game 1, line 7: a comment is never closed', 'd4']],
  [
    'objects run together',
    manyJson(2)
      .map((game) => JSON.stringify(game))
      .join(''),
    ['e4 e5 Nf3 Nc6', 'e4 e5 Nf3 Nc6'],
  ],
  [
    'a bad move in JSON',
    ndjson([...manyJson(1), ...manyJson(1, { moves: 'e4 e4' })]),
    ['e4 e5 Nf3 Nc6', 'game 2, line 2: 1…e4 cannot be played'],
  ],
])('%s', (_, text, expected) => expectRead(text, expected));

test('a gap in the move numbers is noted', async () => {
  expect((await read('1. e4 e5\n3. Bc4 Bc5\n4. c3'))[0].caveat).toMatch(/^game 1, line 2: the move numbers/);
});

test("Lichess's analysis board is not one game's id", async () => {
  expect((await read(pgn('1. e4', { Site: 'https://lichess.org/analysis', FEN: '?' })))[0]).toMatchObject({
    id: undefined,
    flaw: undefined,
  });
});

test.each([
  ['10+0', 'Club night', 'rapid'],
  ['90+30', 'FIDE Rated Open', 'classical'],
  ['40/90+30:30+30', 'Open', 'classical'],
  ['15+0', 'Rated UltraBullet game', 'ultraBullet'],
  ['60+0', 'Club night', 'classical'],
  ['60+0', 'Rated Bullet game', 'bullet'],
])('%s in a %s is %s', async (TimeControl, Event, speed) => {
  expect((await read(pgn('1. e4', { TimeControl, Event })))[0].speed).toBe(speed);
});

test.each(['--', 'Z0', '0000'])('a game is read up to the null move %s, and says so', async (nothing) => {
  const [game] = await read(pgn(`1. e4 c5 2. ${nothing} d6`));
  expect([game.opening.eco, game.moves.length, game.caveat]).toEqual([
    'B20',
    2,
    expect.stringMatching(/^game 1, line 6: .*null move/),
  ]);
});

test.each([
  ['1. e4 e5 1–0', 'white'],
  ['1. e4 e5 0 - 1', 'black'],
  ['1. e4 e5 ½–½', 'draw'],
  ['1. e4 e5 0.5-0.5', 'draw'],
  ['[Result "1/2"]\n1. e4 e5', 'draw'],
  ['[Result "1:0"]\n1. e4 e5 *', 'white'],
  ['1. e4 e5\n\nSmith - Jones 0-1', undefined],
  ['1. f3 e5 2. g4 Qh4#', 'black'],
  ['[Result "1-0"]\n1. e4 e5 0-1', undefined],
])('the result of %j', async (text, result) => {
  expect((await read(text)).map((game) => [game.result, game.flaw])).toEqual([[result, undefined]]);
});

test.each(['[White “A "B" C”]', '[ White  "A \\"B\\" C" ]', '[White "A "B" C]', '[White "A "B" C"'])(
  'the odd tag %s',
  async (tag) => {
    expect((await read(`${tag}\n1. e4 *`))[0].players.white.name).toBe('A "B" C');
  },
);

test.each([
  ['UTF-8', 'utf8', 'Müller', undefined],
  ['Windows-1252', 'latin1', 'M\ufffdller', expect.stringContaining('save the file as UTF-8')],
])(
  'a first accent far into a file in %s is read, or its game says why not',
  async (_, encoding, name, caveat) => {
    const games = await read(
      Buffer.from(pgn('1. e4').repeat(3000) + pgn('1. e4', { White: 'Müller' }), encoding),
    );
    expect([games.at(-1).players.white.name, games.at(-1).caveat]).toEqual([name, caveat]);
  },
);

test.each([
  'Sørensen, Bjørn',
  'Núñez, José',
  'Lefèvre, François',
  'O’Brien, Seán',
  'Weiß, Jürgen',
  'Åkesson',
  'Plain',
])('the name %s is the same in every encoding', async (White) => {
  const text = pgn('1. d4').repeat(50) + pgn('1. e4', { White });
  for (const encoding of ['utf8', 'win1252', 'utf16le', 'utf16be'])
    for (const addBOM of encoding === 'win1252' ? [false] : [false, true]) {
      const games = await read(iconv.encode(text, encoding, { addBOM }));
      expect([games.length, games.at(-1).players.white.name], encoding).toEqual([51, White]);
    }
});

test.each([
  ['2021.03.14', '2021-03-14'],
  ['2021-3-4', '2021-03-04'],
  ['20210314', '2021-03-14'],
  ['2021.03.??', '2021-03-01'],
  ['2021.??.??', '2021-01-01'],
  ['2021.02.30', '2021-02-01'],
  ['2021.13.01', '2021-01-01'],
  ['04.03.2021', '2021-03-04'],
  ['14.03.21', '2021-03-14'],
  ['3/14/2021', '2021-03-14'],
  ['3/4/2021', '2021-01-01'],
  ['March 14, 2021', '2021-03-14'],
  ['14 Mar 2021', '2021-03-14'],
  ['????.??.??', undefined],
])('the date %s', (text, day) => {
  expect(parseDate(text)).toBe(day && Date.parse(day));
});

test('the time added at a control is not taken for thought, and minutes are told from seconds', async () => {
  const clocks = ['1:00:00', '1:00:00', '1:20:30', '1:29:30', '1:19:40', '1:29:00'];
  const moves = 'e4 e5 Nf3 Nc6 Bb5 a6'.split(' ').map((san, ply) => `${san} {[%clk ${clocks[ply]}]}`);
  const [staged, spoken] = await read(
    pgn(moves, { TimeControl: '2/3600+30:1800+10' }) + pgn('1. e4', { TimeControl: '90+30' }),
  );
  expect([staged.speed, moveSeconds(staged)]).toEqual(['classical', [0, 0, 600, 60, 60, 40]]);
  expect(spoken.timeControl).toEqual({ baseSeconds: 5400, incrementSeconds: 30 });
});

test.each([
  ['4 million characters', `1. e4 { ${'a'.repeat(9_000_000)} }`],
  ['over 1500 moves', 'Nf3 Nf6 Ng1 Ng8 '.repeat(800)],
  ['nested over 1000 deep', `1. e4 ${'( 1. d4 '.repeat(1001)}${')'.repeat(1001)}`],
])('a game past the limit of %s costs only itself', async (limit, moves) => {
  expect(told(await read(pgn('1. c4') + pgn(moves) + pgn('1. d4')))).toEqual([
    'c4',
    expect.stringContaining(limit),
    'd4',
  ]);
});

test('a small archive that unpacks to gigabytes is refused', async () => {
  const megabyte = gzipSync(Buffer.alloc(1e6, ' '));
  const runOfBlanks = Buffer.from([0x02, 0x00, 0x10, 0x20]);
  const bombs = [
    Buffer.concat(new Array(4000).fill(megabyte)),
    Buffer.concat([
      Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0x00, 0x38]),
      ...new Array(40_000).fill(runOfBlanks),
    ]),
  ];
  for (const bomb of bombs)
    expect((await problemOf(collect(readGameFile(tempFile('bomb', bomb))))).cause).toBe('oversized');
});
