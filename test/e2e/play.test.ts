import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Chess } from 'chess.js';
import { expect, test } from 'vitest';
import { expectPng, startClub } from '../support/club.js';
import { buttonsOf, member, optionsOf } from '../support/discord.js';
import { fakeEngine, SHALLOW_ENGINE } from '../support/engine.js';
import { account, manyJson, tempDir } from '../support/games.js';
import { launch } from '../support/program.js';

const ITALIAN = '1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5';
const labelsOf = (message) => buttonsOf(message).map(({ label }) => label);
const pliesIn = (query) =>
  query("SELECT json_array_length(record, '$.moves') FROM sparring_games ORDER BY id");

async function gameOf(discord, end) {
  const chess = new Chess();
  chess.loadPgn((await discord.press(end, 'PGN')).files[0].bytes.toString());
  return chess;
}

test('a mistake is explained and tried again, across a restart, and its position joins the drills', async () => {
  const { discord, start, query } = await startClub();
  const bot = await start(undefined, SHALLOW_ENGINE);
  const first = await discord.run('play', { opening: ITALIAN, colour: 'white', rating: 1200 });
  expect([first.isPrivate, first.words]).toEqual([
    true,
    expect.stringMatching(/^White to move.*about 1200/s),
  ]);
  expectPng(first.files[0]);
  const chess = new Chess();
  chess.loadPgn(ITALIAN);
  expect(
    optionsOf(first)
      .map(({ label }) => label)
      .sort(),
  ).toEqual(
    chess
      .moves()
      .map((san) => san.replace('+', ''))
      .sort(),
  );

  const stopped = await discord.choose(first, 'Ng5');
  expect([stopped.isInPlace, stopped.words]).toEqual([true, expect.stringMatching(/loses a knight.*Qxg5/s)]);
  expect([stopped.words.includes('Play **'), labelsOf(stopped)]).toEqual([
    false,
    ['Try again', 'Keep my move'],
  ]);
  bot.child.kill('SIGKILL');
  await bot.exited;
  await start(undefined, SHALLOW_ENGINE);

  const told = await discord.choose(await discord.press(stopped, 'Try again'), 'Ba6');
  expect(told.words).toMatch(/loses a bishop.*Play \*\*/s);
  const next = await discord.press(await discord.press(told, 'Try again'), 'Type a move', {}, 'c3');
  expect(next.words).toMatch(/4\. c3 .*Black played `4…/s);
  expect((await discord.run('play', { move: 'Ke5' })).words).toContain('not a legal move');

  const end = await discord.press(next, 'End');
  expect(end.words).toMatch(/The moment:.*loses a (knight|bishop).*in your drills now/s);
  expect(end.words).toMatch(/lichess\.org\/\?fen=[\w%-]+#ai.*#friend/);
  expect((await gameOf(discord, end)).history().slice(6, 7)).toEqual(['c3']);
  expect((await discord.run('drill')).words).toMatch(/3\. Bc4 Bc5`\nYou went wrong here while sparring/);
  expect((await discord.press(end, 'Play on')).words).toMatch(/^White to move/);
  expect((await discord.press(end, 'PGN', member(2))).files).toEqual([]);

  await discord.run('unlink');
  expect([query('SELECT id FROM sparring_games'), query('SELECT id FROM assignments')]).toEqual([[], []]);
  expect((await discord.press(end, 'Play on')).words).toContain('no such game');
});

test('two taps at once make one move, and an old menu makes none', async () => {
  const { discord, start, query } = await startClub();
  await start(undefined, SHALLOW_ENGINE);
  const first = await discord.run('play', { colour: 'white' });
  const [one, other] = await Promise.all([discord.choose(first, 'e4'), discord.choose(first, 'd4')]);
  const late = await discord.choose(first, 'Nf3');
  expect([other.words, late.words, pliesIn(query)]).toEqual([one.words, one.words, [2]]);
});

test('a quiet game says nothing until its end, after move 15', async () => {
  const { discord, start } = await startClub();
  await start(undefined, SHALLOW_ENGINE);
  const opening = '1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. c3 Nf6 5. d3 d6 6. O-O O-O 7. h3 h6';
  let screen = await discord.choose(
    await discord.run('play', { opening, colour: 'white', quiet: true }),
    'Ba6',
  );
  while (optionsOf(screen).length > 0) {
    expect(screen.words).not.toMatch(/something|Well seen|loses/);
    screen = await discord.choose(screen, optionsOf(screen)[0].label);
  }
  expect(screen.words).toMatch(/The moment:/);
  const chess = await gameOf(discord, screen);
  expect(chess.isGameOver() || chess.history().length >= 30).toBe(true);
});

test('it says that there is something after a threat or an error, and no more', async () => {
  const { discord, start } = await startClub();
  await start(undefined, SHALLOW_ENGINE);
  const after = (opening) => discord.run('play', { opening, colour: 'black' });
  const [threat, error, plain] = [
    await after('e4 e5 Bc4 Nc6 Qh5'),
    await after(`${ITALIAN} 4. Ng5`),
    await after('e4 e5 Nc3'),
  ];
  for (const { words } of [threat, error])
    expect(words).toMatch(/`\. \*\*There is something here\.\*\*\nAgainst/);
  expect(plain.words).toContain('Your move.');
  expect((await discord.choose(error, 'Qxg5')).words).toContain('Well seen: **4…Qxg5**');
});

test('mate, a draw and a promotion need no engine, and a hung one stops no game', async () => {
  const { discord, start } = await startClub();
  const engine = fakeEngine();
  const bot = await start();
  const from = (opening, colour) => discord.run('play', { opening, colour });
  const mate = await discord.choose(await from('f3 e5 g4', 'black'), 'Qh4');
  expect([mate.words, labelsOf(mate)]).toEqual([
    expect.stringMatching(/^Mate: you win/),
    ['New game', 'PGN'],
  ]);
  expect((await gameOf(discord, mate)).getHeaders().Result).toBe('0-1');
  const drawn = await discord.choose(await from('Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1', 'black'), 'Ng8');
  expect(drawn.words).toMatch(/^A draw by repetition/);
  const promoted = await discord.choose(await from('e4 d5 exd5 c6 dxc6 Nf6 cxb7 Nbd7', 'white'), 'bxa8=N');
  expect(promoted.words).toMatch(/5\. bxa8=N.*no move is judged/s);

  await bot.stop();
  await start(undefined, { STOCKFISH_PATH: engine.path });
  engine.tell('hang');
  expect((await from('e4', 'black')).words).toMatch(/^Black to move/);
});

test("the opponent steers into the member's book, and from a preparation plays that player's moves", async () => {
  const { discord, lichess, start } = await startClub();
  lichess.add(
    'Pinner',
    manyJson(60, { moves: 'b4 e5 Bb2 d6', players: { white: account('Pinner'), black: account('Other') } }),
  );
  await start();
  await discord.run('book', { add: '1. d4 f5', colour: 'black' });
  const firstMoves = async (begin) => {
    const moves = [];
    while (moves.length < 8) moves.push(/played `1\. (\w+)`/.exec((await begin()).words)[1]);
    return moves;
  };
  expect(await firstMoves(() => discord.run('play', { colour: 'black' }))).toContain('d4');
  const prep = await discord.run('prep', { opponent: 'Pinner', colour: 'black' }, member(2));
  const sparred = await firstMoves(() => discord.press(prep, 'Spar against them', member(2)));
  expect(sparred.filter((move) => move === 'b4').length).toBeGreaterThanOrEqual(5);
});

test('tabiya play takes typed moves, and ends with its input', async () => {
  const path = join(tempDir(), 'game.pgn');
  const program = launch(['play', ITALIAN, '--colour', 'white', '--pgn', path], { env: SHALLOW_ENGINE });
  program.child.stdin.end('Ke5\nNg5\nc3\n');
  expect(await program.exited).toBe(0);
  expect(program.stdout).toMatch(
    /1 {2}R N B Q K \. \. R.*not a legal move.*loses a knight.*Black played.*The moment/s,
  );
  expect(readFileSync(path, 'utf8')).toMatch(/4\. c3 \( 4\. Ng5 \{ Taken back \} \)/);
});
