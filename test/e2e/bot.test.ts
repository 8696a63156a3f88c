import { expect, test, vi } from 'vitest';
import { expectPng, startClub } from '../support/club.js';
import { ADMIN, buttonsOf, member, TEXT_ONLY_CHANNEL } from '../support/discord.js';
import { manyJson, simulatedJson } from '../support/games.js';
import { tabiya } from '../support/program.js';

const SECOND_MEMBER = member(2);

const knight = simulatedJson({ name: 'Knight_a_b', rating: 1500, openingPace: 2 }, 80);
const bishop = simulatedJson({ name: 'Bishop_Pair', rating: 1900 }, 30);

test('a member links, and asks for each report', async () => {
  const { discord, lichess, start } = await startClub();
  lichess.add('Knight_a_b', knight);
  lichess.add('Bishop_Pair', bishop);
  const bot = await start();
  expect(discord.commands.map(({ name }) => name)).toEqual(
    expect.arrayContaining([
      'repertoire',
      'suggest',
      'timeprofile',
      'link',
      'unlink',
      'leaderboard',
      'setup',
    ]),
  );

  expect((await discord.run('repertoire')).words).toContain('`/link`');
  expect((await discord.run('leaderboard')).words).toContain('Nobody here is ranked yet');
  const linked = await discord.run('link', { username: ' @knight_A_B ' });
  expect(linked).toMatchObject({ isPrivate: true, words: expect.stringContaining('Knight\\_a\\_b') });

  const repertoire = await discord.run('repertoire');
  expect(repertoire.isPrivate).toBe(false);
  expect(repertoire.words).toMatch(
    /Opening fitness \d+, against \d+ for blitz players rated 1400–1600.*80 games used/s,
  );
  const suggest = await discord.run('suggest');
  expect(JSON.stringify(suggest)).toContain('https://lichess.org/analysis/pgn/');
  const profile = await discord.run('timeprofile');
  expect(profile.words).toMatch(/opening.*players rated 1400–1700/s);
  expect(lichess.exports()).toHaveLength(1);

  for (const reply of [repertoire, suggest, profile]) expectPng(reply.files[0]);
  expect((await discord.run('repertoire', { username: 'bishop_pair' }, { isDirect: true })).words).toContain(
    '30 games used',
  );
  expect(await bot.stop()).toBe(0);
});

test('buttons open their pages privately, also after a restart', async () => {
  const { discord, lichess, start } = await startClub();
  lichess.add('Knight_a_b', knight);
  const bot = await start();
  const summary = await discord.run('repertoire', { username: 'Knight_a_b', speed: 'blitz', period: 'year' });
  const suggest = await discord.run('suggest', {
    username: 'Knight_a_b',
    style: 'stretch',
    colour: 'black',
    private: true,
  });
  expect([summary.isPrivate, suggest.isPrivate]).toEqual([false, true]);
  expect(summary.words).not.toContain('No clearly weak line');
  await bot.stop();
  await start();

  expect(await discord.press(summary, 'Weak lines and gaps')).toMatchObject({
    isPrivate: true,
    words: expect.stringContaining('No clearly weak line'),
  });
  expect((await discord.press(summary, 'PGN', SECOND_MEMBER)).words).toContain(
    'belongs to the person who asked',
  );
  expectPng((await discord.press(summary, 'Map as Black')).files[0]);
  for (const file of (await discord.press(summary, 'All openings')).files) expectPng(file);
  expect((await discord.press(summary, 'How it is measured')).words).toMatch(/above \d+% of blitz players/);
  expect((await discord.press(summary, 'PGN')).files[0].bytes.toString()).toMatch(
    /^\[Event "Knight_a_b as White"\].*\( /s,
  );
  const second = await discord.press(suggest, buttonsOf(suggest)[4].label);
  expect(second.words).toContain('Black');
  expect(second.files.map(({ name }) => name)).toEqual(['suggestion-2.png', 'suggestion-2.pgn']);
});

test('a member looks up an opening, and prepares for an opponent', async () => {
  const { discord, lichess, start } = await startClub();
  lichess.add('Knight_a_b', knight);
  lichess.add('Bishop_Pair', bishop);
  await start();
  expect(await discord.complete('opening', { name: '' })).toHaveLength(25);
  const [{ value }] = await discord.complete('opening', { name: 'sicilian defence' });
  const sicilian = await discord.run('opening', { name: value });
  expect(sicilian.words).toMatch(/^Sicilian Defense \(B20\).*Nf3\*\* strong \d+% · peers \d+%/s);
  const figures = await discord.press(sicilian, 'Figures');
  expect(figures.words).toMatch(/^Sicilian Defense \(B20\).*goes on `2. Nf3 d6.*\/link/s);
  expect((await discord.press(figures, 'How narrow')).words).toContain('cover 90%');
  await discord.run('link', { username: 'Knight_a_b' });
  await discord.run('repertoire');
  const opening = await discord.run('opening', { name: '1. e4', private: true });
  expect(opening.words).toContain('Your record');
  expect((await discord.press(opening, 'Figures')).words).toContain('Your record');
  const comparison = await discord.run('compare', { opponent: 'Bishop_Pair' });
  expect(comparison).toMatchObject({
    isPrivate: true,
    words: expect.stringContaining('What to expect, and what to play'),
  });
  for (const file of [...opening.files, ...comparison.files]) expectPng(file);
});

test('a slow download shows progress, and two askers share it', async () => {
  const { discord, lichess, start } = await startClub();
  lichess.add('Knight_a_b', knight);
  lichess.gamesPerSecond = 20;
  await start();
  const replies = await Promise.all([
    discord.run('repertoire', { username: 'Knight_a_b' }),
    discord.run('timeprofile', { username: 'KNIGHT_A_B' }, SECOND_MEMBER),
  ]);
  for (const { progress, words } of replies) {
    expect(progress[0]).toMatch(/Fetching the games .* \d+ of up to 300/);
    expect(words).toContain('80 games used');
  }
  expect(lichess.exports()).toHaveLength(1);
});

test('each trouble gets one sentence, and the bot lives on', async () => {
  const { discord, lichess, start } = await startClub();
  lichess.add('Knight_a_b', knight);
  lichess.add('RookLift', manyJson(2));
  lichess.add('Retired', [], { disabled: true });
  lichess.add('Bishop_Pair', bishop);
  const bot = await start();
  const says = async (username, sentence) =>
    expect((await discord.run('suggest', { username })).content).toMatch(sentence);

  await says('Knigth', /^Lichess has no player called \*\*Knigth\*\*, so check the spelling\.$/);
  await says('@everyone <@1>', /^"@\u200beveryone \\<@\u200b1\\>" cannot be a Lichess or Chess.com name/);
  await says('Retired', /is closed/);
  await says('RookLift', /has 2 finished standard games .* needs 5/);
  lichess.faults.push(503);
  await says('Knight_a_b', /^Lichess is not answering, so try again/);
  expect((await discord.run('setup')).words).toContain('Manage Server');
  expect((await discord.run('setup', { channel: TEXT_ONLY_CHANNEL }, ADMIN)).words).toContain(
    'Give the bot Attach Files',
  );

  discord.send('repertoire', { username: 'Knight_a_b' }, { isExpired: true });
  await vi.waitFor(() => expect(bot.stderr).toContain('10062'));
  expect(bot.stderr).not.toContain('secret-');

  lichess.faults.push({ cutAfter: 30 });
  expect((await discord.run('repertoire', { username: 'Knight_a_b' })).words).toContain(
    '30 games used. Lichess stopped answering',
  );
  expect((await discord.run('repertoire', { username: 'Knight_a_b' })).words).toMatch(/80 games used$/m);
  lichess.faults.push(429);
  await says('Bishop_Pair', /^Lichess is busy/);
  expect(await bot.stop()).toBe(0);
});

test('a bot whose token is reset stops with a failure, and does not run on deaf', async () => {
  const { discord, start } = await startClub();
  const bot = await start();
  discord.gateway.drop(4004);
  expect([await bot.exited, bot.stderr]).toEqual([
    1,
    expect.stringContaining('Discord rejected DISCORD_TOKEN'),
  ]);
});

test('a start that cannot work ends with one sentence', async () => {
  const { env } = await startClub();
  const starts = await Promise.all([
    tabiya(['start']),
    tabiya(['start'], { env: { ...env, DISCORD_TOKEN: 'stale' } }),
    tabiya(['start'], { env: { DISCORD_TOKEN: 'any' } }),
  ]);
  expect(starts.map(({ status, stderr }) => [status, stderr])).toEqual([
    [1, expect.stringMatching(/^Set DISCORD_TOKEN [^\n]*\n$/)],
    [1, expect.stringMatching(/^Discord rejected DISCORD_TOKEN[^\n]*\n$/)],
    [1, expect.stringMatching(/^Discord is not answering[^\n]*\n$/)],
  ]);
});
