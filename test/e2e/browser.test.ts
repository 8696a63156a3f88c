import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { movesOf, parseLine } from '../../src/chess/line.js';
import { makeLineCode } from '../../src/chess/lineCode.js';
import { makeButtonId } from '../../src/discord/buttonId.js';
import { browseButton } from '../../src/view/replies/browserButtons.js';
import { expectPng, startClub } from '../support/club.js';
import { buttonsOf, member } from '../support/discord.js';
import { account, manyJson, ndjson } from '../support/games.js';

const ADVANCE = 'e4 e6 d4 d5 e5 c5 c3 Nc6 Nf3 Qb6';
const LONG = `${ADVANCE} a3 c4 Nbd2 Na5 Be2 Bd7 O-O Ne7 Rb1 h6 Re1 O-O-O Nf1 Kb8 Ng3 Ka8 Bf4 Rc8`;
const OWN = manyJson(6, { moves: ADVANCE, players: { white: account('RookLift'), black: account('Other') } });
const THEIRS = manyJson(
  7,
  { moves: LONG, players: { white: account('Third'), black: account('Pinner') } },
  6,
);

const labelsOf = (message) => buttonsOf(message).map(({ label }) => label);
const withButton = (message, custom_id) => ({
  ...message,
  components: [{ components: [{ label: 'It', custom_id }] }],
});

function saved(message, name) {
  expectPng(message.files[0]);
  const folder = process.env.TABIYA_TRANSCRIPT;
  if (folder) {
    writeFileSync(join(folder, `${name}.png`), message.files[0].bytes);
    writeFileSync(join(folder, `${name}.txt`), `${message.words}\n${labelsOf(message).join(' | ')}\n`);
  }
  return message;
}

async function startLinked() {
  const club = await startClub();
  club.lichess.add('RookLift', OWN);
  club.lichess.add('Pinner', THEIRS);
  const bot = await club.start();
  await club.discord.run('link', { username: 'RookLift' });
  await club.discord.run('repertoire');
  return { ...club, bot };
}

test('a public board holds nothing private, and each person who taps walks on in a message of their own', async () => {
  const { discord, lichess, bot, start } = await startLinked();
  await discord.run('book', { add: '1. e4 e6 2. d4 d5 3. h4' });
  const name = '1. e4 e6 2. d4';
  const shown = saved(await discord.run('opening', { name }), 'public');
  const strangers = await discord.run('opening', { name }, member(2));
  expect([shown.isPrivate, shown.words, labelsOf(shown)]).toEqual([
    false,
    strangers.words,
    labelsOf(strangers),
  ]);
  expect(shown.words).not.toContain('rated');
  await bot.stop();
  await start();

  const bystanders = await discord.press(shown, 'd5', member(2));
  expect([bystanders.isPrivate, bystanders.isInPlace]).toEqual([true, false]);
  expect(bystanders.words).not.toMatch(/h4|You:|Your record/);
  const own = saved(await discord.press(shown, 'd5'), 'own');
  expect([own.isPrivate, own.isInPlace]).toEqual([true, false]);
  expect(own.words).toMatch(
    /Your record as White: .* from 6 games.*h4\*\*.*your book.*e5\*\* strong \d+% · peers \d+%\n↳ You: /s,
  );

  const requests = lichess.requests.length;
  const next = saved(await discord.press(await discord.press(own, 'e5'), 'c5'), 'step');
  expect([next.isInPlace, next.words]).toEqual([true, expect.stringMatching(/Advance.*`3…c5`\. It .*d4/s)]);
  expect((await discord.press(await discord.press(next, 'Back'), 'Back')).words).toBe(own.words);
  expect((await discord.press(next, 'Type a move', {}, 'qg4')).words).toContain('c5 4. Qg4`');
  const refused = await discord.press(next, 'Type a move', {}, 'Ke5');
  expect([refused.isInPlace, refused.words]).toEqual([false, expect.stringContaining('not a legal move')]);
  expect((await discord.press(next, 'As Black')).words).not.toContain('Your record');
  expect((await discord.press(next, 'Start')).words).toMatch(/^The starting position/);
  expect(lichess.requests).toHaveLength(requests);

  // More taps than the cooldown allows of commands.
  let walked = next;
  for (let i = 0; i < 12; i++) walked = await discord.press(await discord.press(walked, 'Back'), 'c5');
  expect(walked.words).toBe(next.words);

  await discord.run('link', { username: 'Pinner' });
  await discord.run('repertoire');
  expect((await discord.press(own, 'e5')).words).not.toContain('Your record');
  expect((await discord.press(own, 'As Black')).words).toMatch(/Your record as Black: .* from 7 games/);
});

test('the book is opened, added to and cut down on the board, with clashes and Undo', async () => {
  const { discord, start } = await startClub();
  await start();
  await discord.run('book', { add: '1. e4 e5 2. Nf3' });
  const root = await discord.press(await discord.run('book'), 'Browse White');
  expect([root.isInPlace, labelsOf(root)[0]]).toEqual([false, 'e4']);
  const open = await discord.press(await discord.press(root, 'e4'), 'e5');
  expect(labelsOf(open)).not.toContain('Add to my book');
  const clash = await discord.press(await discord.press(open, 'Bc4'), 'Add to my book');
  expect(clash.words).toContain('your book has `2. Nf3`');
  expect(labelsOf(await discord.press(clash, 'Keep mine'))).toContain('Add to my book');
  const added = saved(await discord.press(clash, 'Keep both'), 'added');
  expect([added.isInPlace, added.words]).toEqual([
    true,
    expect.stringContaining('now has `1. e4 e5 2. Bc4`'),
  ]);
  const bookMoves = ({ words }) => words.match(/\w+(?=\*\* .*your book$)/gm);
  const removed = await discord.press(added, 'Remove 2. Bc4');
  expect(bookMoves(removed)).toEqual(['Nf3']);
  await discord.press(removed, 'Undo');
  expect(bookMoves(await discord.press(added, 'Back'))).toEqual(['Nf3', 'Bc4']);

  const deep = await discord.press(await discord.run('opening', { name: `${LONG} Qd2` }), 'Add to my book');
  expect(bookMoves(await discord.press(deep, 'Back'))).toEqual(['Qd2']);
});

test("an opponent's games are followed to their end, also after a restart, and a file's until then", async () => {
  const { discord, bot, start } = await startLinked();
  const opened = async (values) => {
    const prep = await discord.run('prep', { opponent: 'Pinner', colour: 'white', ...values });
    const key = buttonsOf(prep)
      .find(({ custom_id }) => custom_id.startsWith('prep'))
      .custom_id.split('|')[2];
    const button = browseButton('It', 'white', parseLine(LONG).slice(0, -2), key);
    return discord.press(withButton(prep, makeButtonId(button, member(1).user)), 'It');
  };
  const first = await opened({});
  await bot.stop();
  const second = await start();
  const next = saved(await discord.press(first, 'Bf4'), 'opponent');
  expect(next.words).toMatch(/Pinner as Black: .* from 7 games.*14…Rc8.*\n↳ Pinner: /s);
  const end = await discord.press(next, 'Rc8');
  expect(end.words).toContain('7 games, ending here');
  expect((await discord.press(end, 'Type a move', {}, 'h4')).words).toContain("None of Pinner's games");

  const ofFile = await opened({ file: discord.attach('games.ndjson', Buffer.from(ndjson(THEIRS))) });
  expect(ofFile.words).toContain('from 7 games');
  await second.stop();
  await start();
  expect((await discord.press(ofFile, 'Bf4')).words).toContain("I no longer have Pinner's games");
});

test('any legal FEN opens at its move number, and released buttons still answer', async () => {
  const { discord, start } = await startClub();
  await start();
  const ending = await discord.run('opening', { name: '6k1/5ppp/8/8/8/8/8/4K2R b K - 3 57' });
  const castled = await discord.press(
    await discord.press(ending, 'Type a move', {}, 'Kh8'),
    'Type a move',
    {},
    'O-O',
  );
  expect(saved(castled, 'fen').words).toContain('`57…Kh8 58. O-O`');
  expect(labelsOf(castled)).toEqual(['Back', 'Start', 'Type a move', 'As White']);
  const mate = await discord.run('opening', { name: 'R5k1/5ppp/8/8/8/8/8/4K3 b - - 0 60' });
  expect(mate.words).toContain('Black is checkmated');
  const crowded = await discord.run('opening', { name: 'k7/pp6/8/8/8/NNNNNNNN/NNNNNNNN/K7 w - - 0 1' });
  expect(crowded.words).toContain('more than sixteen');
  expect((await discord.run('opening')).words).toMatch(/^The starting position/);

  const old = `opening|${makeLineCode(movesOf(parseLine('e4 c6')))}`;
  expect((await discord.press(withButton(ending, old), 'It')).words).toContain('legal ways');
  expect((await discord.press(withButton(ending, `${old}|open`), 'It')).words).toMatch(/^Caro-Kann/);
});
