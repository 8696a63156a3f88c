import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { expectPng, startClub } from '../support/club.js';
import { buttonsOf } from '../support/discord.js';
import { account, manyJson, ndjson, tempDir, tempFile } from '../support/games.js';
import { tabiya } from '../support/program.js';
import { until } from '../support/until.js';

const ENGINE = { STOCKFISH_PATH: 'npm' };
const ITALIAN = 'e4 e5 Nf3 Nc6 Bc4 Bc5';
const PLAYERS = { white: account('RookLift'), black: account('Pinner') };
const GAMES = [
  ...manyJson(4, { moves: `${ITALIAN} c3 Nf6` }),
  ...manyJson(3, { moves: `${ITALIAN} Ng5 Qxg5`, players: PLAYERS }, 4),
];

const labelsOf = (message) => buttonsOf(message).map(({ label }) => label);

function saved(message, name) {
  expectPng(message.files[0]);
  if (process.env.TABIYA_TRANSCRIPT)
    writeFileSync(join(process.env.TABIYA_TRANSCRIPT, `${name}.png`), message.files[0].bytes);
  return message;
}

test('a member finds the punishment and the better move, and steps through the proof, also after a restart', async () => {
  const { discord, lichess, start } = await startClub();
  lichess.add('RookLift', GAMES);
  const bot = await start(undefined, ENGINE);
  const shown = saved(
    await discord.replyTo(discord.send('mistakes', { username: 'RookLift' }), 100_000),
    'mistake',
  );
  expect(shown.words).toMatch(
    /loses a knight: `4…Qxg5`, as nothing defends the knight on g5.*Play \*\*4\\. c3\*\*\. It prepares d4/s,
  );
  await bot.stop();
  await start(undefined, ENGINE);

  const punish = saved(await discord.press(shown, 'Try it'), 'punish');
  expect([punish.isPrivate, punish.isInPlace]).toEqual([true, false]);
  expect(punish.words).toMatch(/^Black to move: punish the mistake\nWhite has just played `4. Ng5`/);
  expect(punish.words).not.toMatch(/Qxg5|c3/);
  expect(labelsOf(punish)).toEqual(['Type a move']);

  const improve = await discord.choose(punish, 'Qxg5');
  expect([improve.isInPlace, improve.words]).toEqual([
    true,
    expect.stringMatching(/Right: .*Qxg5.*instead of `4. Ng5`/s),
  ]);
  expect(improve.words).not.toContain('c3');
  expect((await discord.choose(improve, 'c3')).words).toMatch(/^Found: 4. c3/);
  expect((await discord.press(improve, 'Type a move', {}, 'O-O')).words).toMatch(
    /`4. O-O` is good too\. It tucks the king/,
  );
  expect((await discord.press(improve, 'Type a move', {}, 'Ba6')).words).toMatch(
    /^The move is 4. c3\nNot `4. Ba6`, which loses a bishop/,
  );
  expect((await discord.press(improve, 'Type a move', {}, 'Ke5')).words).toContain('not a legal move');

  const first = saved(await discord.press(shown, 'Play it out'), 'step-1');
  const second = saved(await discord.press(first, 'Next'), 'step-2');
  expect([first.words, second.words]).toEqual([
    expect.stringMatching(/On the board: `4. Ng5`\nStep 1 of/),
    expect.stringMatching(/On the board: `4. Ng5 Qxg5`\nStep 2 of/),
  ]);
  expect(saved(await discord.press(second, 'The better move'), 'step-3').words).toMatch(/^Instead: 4. c3/);
}, 240_000);

test("a review covers its better moves, and a moment too deep for a line's button can be tried", async () => {
  const { discord, start } = await startClub();
  await start(undefined, ENGINE);
  const quiet =
    'e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3 O-O h3 Nb8 d4 Nbd7 Nbd2 Bb7 Bc2 Re8 Nf1 Bf8 Ng3 g6';
  const file = discord.attach(
    'game.ndjson',
    Buffer.from(ndjson(manyJson(1, { moves: `${quiet} Nf5 gxf5`, players: PLAYERS }))),
  );
  const { interaction } = await discord.run('review', { file, username: 'RookLift' });
  const review = await until(
    () => interaction.edits.find(({ words }) => words.includes('Replay these')),
    100_000,
  );
  expect(review.words).toMatch(/15\. Nf5.*It loses a knight.*\|\|\*\*15\\\. \w+\*\*\|\| was the move/);
  const punish = await discord.press(review, 'Try it: 15. Nf5');
  expect((await discord.move(punish, 'gxf5')).words).toMatch(/Right: \*\*15…gxf5/);
}, 240_000);

test("a drill gives the author's word on a wrong move before its own", async () => {
  const { discord, start } = await startClub();
  await start(undefined, ENGINE);
  const pgn = '1. e4 {Best by test.} (1. g4? {Never this. [%cal Rc8g4]}) *';
  const brought = await discord.run('book', {
    file: discord.attach('white.pgn', Buffer.from(pgn)),
    colour: 'white',
  });
  const question = await discord.press(
    await until(() => brought.interaction.edits.find((edit) => labelsOf(edit).includes('Drill'))),
    'Drill',
  );
  const marked = saved(await discord.press(question, 'Type a move', {}, 'g4'), 'wrong');
  expect(marked.words).toMatch(
    /\nOf `1. g4`, your book says: "Never this."\n.*1\. g4.*\nOf `1. e4`, your book says: "Best by test."\n.*takes the centre/,
  );
}, 240_000);

test('`explain` prints a line for each game, in order, whatever its start or its fault', async () => {
  const games = [
    '[Event "Mate"]\n\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 *',
    '[Event "Slip"]\n\n1. e4 e5 2. Ke3 *',
    '[Event "Fork"]\n[FEN "rnbqkbnr/pp2pppp/2pp4/6B1/3P4/8/PPP1PPPP/RN1QKBNR w KQkq - 0 3"]\n\n3. e3 *',
    '[Event "Sound"]\n\n1. e4 e5 2. Nf3 Nc6 *',
  ];
  const options = { cwd: tempDir(), env: ENGINE };
  const { stdout, status } = await tabiya(
    ['explain', tempFile('games.pgn', games.join('\n\n')), '--json'],
    options,
  );
  expect([
    status,
    ...stdout
      .trim()
      .split('\n')
      .map((row) => JSON.parse(row)),
  ]).toMatchObject([
    0,
    {
      move: 'Nf6',
      verdict: 'mistake',
      better: 'g6',
      kind: 'tactic',
      tactics: ['mate', 'mateIn1', 'attackingF2F7'],
      line: ['Nf6', 'Qxf7#'],
    },
    { error: expect.stringContaining('Ke3') },
    {
      move: 'e3',
      kind: 'tactic',
      tactics: ['fork'],
      why: expect.stringContaining('3…Qa5+ forks the king and the bishop on g5'),
    },
    {
      move: 'Nc6',
      verdict: 'sound',
      better: null,
      kind: 'position',
      why: '2…Nc6 defends the pawn on e5 and develops the knight.',
    },
  ]);
  expect((await tabiya(['explain', '1. e4 e5 2. Nf3 Nc6'], options)).stdout).toContain(
    'defends the pawn on e5',
  );
});

test.each([
  ['missing.pgn', 'does not exist'],
  ['1. e4 e9', 'is not a move'],
])('`explain %s` names its fault', async (given, words) => {
  expect(await tabiya(['explain', given], { cwd: tempDir() })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(words),
  });
});

test('without an engine, `explain` claims nothing of an unknown position', async () => {
  const { stdout } = await tabiya(['explain', 'a4 h5 Ra3 Rh6 Rg3', '--json'], {
    cwd: tempDir(),
    env: { STOCKFISH_PATH: 'off' },
  });
  expect(JSON.parse(stdout)).toMatchObject({ verdict: 'unknown', kind: 'none', tactics: [], line: [] });
});
