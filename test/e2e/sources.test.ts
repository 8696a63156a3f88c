import { gzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { isDiscordAddress } from '../../src/discord/attachment.js';
import { expectPng, startClub } from '../support/club.js';
import { ndjson, pgn, SIMULATED_UNTIL_MS, simulatedJson } from '../support/games.js';
import { serve } from '../support/http.js';
import { tabiya } from '../support/program.js';
import { until } from '../support/until.js';

const NOW_MS = SIMULATED_UNTIL_MS + 3_600_000;
const rook = simulatedJson({ name: 'Rook_C', rating: 900 }, 40);

test('a member links both sites, and sees them apart or together', async () => {
  const { discord, lichess, chesscom, start, cwd, env } = await startClub();
  lichess.add('Knight', simulatedJson({ name: 'Knight', rating: 1500 }, 30));
  chesscom.add('Rook_C', rook);
  await start(NOW_MS);
  await discord.run('link', { username: 'Knight' });
  expect((await discord.run('link', { username: 'rook_c', site: 'chesscom' })).words).toMatch(
    /Rook\\_C on Chess.com.*the location/s,
  );

  const together = await discord.run('repertoire');
  expect(together.words).toContain('70 games used');
  expectPng((await discord.press(together, 'Map')).files[0]);
  expect((await discord.run('repertoire', { site: 'lichess' })).words).toContain('30 games used');
  const apart = await discord.run('repertoire', { site: 'chesscom' });
  expect((await discord.press(apart, 'Details')).words).toMatch(
    /opening level chooses your peers.*40 games used/s,
  );
  expect((await discord.press(apart, 'PGN')).files[0].bytes.toString()).toContain('Rook_C as White');
  const detailsOf = async (name, username) => discord.press(await discord.run(name, { username }), 'Details');
  expect((await detailsOf('suggest', 'https://www.chess.com/member/rook_c')).words).toContain(
    'not from Lichess',
  );
  expect((await detailsOf('timeprofile', 'Rook_C')).words).toMatch(/your opponents.*not from Lichess/s);
  expect(
    (await discord.run('review', { game: 'https://www.chess.com/game/live/1003?username=rook_c' })).words,
  ).toContain('The opening was');
  expect(
    (await discord.run('compare', { opponent: 'chess.com/member/Rook_C', site: 'lichess' })).words,
  ).toContain('Rook');
  expect((await discord.run('suggest', { username: 'Nobody', site: 'chesscom' })).words).toMatch(
    /^Chess.com has no player/,
  );
  expect(
    (await tabiya(['timeprofile', 'Rook_C', '--site', 'chesscom', '--json'], { cwd, env })).json().games.used,
  ).toBe(40);
});

test('a code that Chess.com shows only the next day is found then, and the account is ranked', async () => {
  const { discord, chesscom, start, query } = await startClub();
  chesscom.add('Rook_C', rook);
  const bot = await start(NOW_MS);
  const linked = await discord.run('link', { username: 'Rook_C', site: 'chesscom' });
  expect((await discord.press(linked, 'Check')).words).toMatch(/not in your profile yet.*can take a day/s);
  expect((await discord.press(linked, 'Join')).words).toContain('once you have proved');
  await bot.stop();
  chesscom.accounts.get('rook_c').profile.location = `Leeds ${/tabiya-\w+/.exec(linked.words)[0]}`;
  await start(NOW_MS + 86_400_000);
  await until(() => query('SELECT is_proven FROM links')[0]);
  expect((await discord.run('leaderboard')).words).toMatch(/Rook\\_C.*40 games/);
  await discord.run('unlink');
  expect(query('SELECT id FROM games UNION SELECT month FROM archives')).toEqual([]);
});

const NAME = 'Müller, *Hans* @everyone';
const CLUB_FILE = Buffer.from(
  rook
    .map(({ moves }, i) =>
      pgn(moves.split(' '), { White: `Guest ${i}`, Black: `Guest ${i}`, [i % 2 ? 'Black' : 'White']: NAME }),
    )
    .join('') + pgn('1. e4 Ke7', { White: NAME }),
  'latin1',
);

test('an attached file gets every report, its buttons outlive a restart, and /unlink deletes it', async () => {
  const { discord, start, query } = await startClub();
  const bot = await start();
  const file = discord.attach('club.pgn.gz', gzipSync(CLUB_FILE));
  const report = await discord.run('repertoire', { file, username: 'muller' });
  expect(report.words).toMatch(
    /of Müller, \\\*Hans\\\* @\u200beveryone.*40 games used.*game 41, line 286: 1…Ke7 cannot be played/s,
  );
  expect((await discord.run('suggest', { file })).words).toContain('40 games used');
  expect((await discord.run('timeprofile', { file })).words).toContain('0 games with clock times');
  expect((await discord.run('review', { file })).words).toContain('The opening was');
  expect((await discord.run('mistakes', { file })).words).toContain('40 games used');
  expect((await discord.run('suggest', { file, username: 'guest' })).words).toMatch(
    /could be several people.*"Guest 0"/,
  );
  await bot.stop();
  await start();
  expectPng((await discord.press(report, 'Map')).files[0]);
  await discord.run('unlink');
  expect([query('SELECT id FROM uploads'), (await discord.press(report, 'Map')).words]).toEqual([
    [],
    expect.stringContaining('out of date'),
  ]);
});

test('attachments that are foreign, too large or no games each get a sentence', async () => {
  const { discord, start } = await startClub();
  let visits = 0;
  const elsewhere = await serve(({ response }) => response.end(String(visits++)));
  onTestFinished(elsewhere.close);
  await start();
  const says = async (file) => (await discord.run('suggest', { file, username: 'a' })).words;
  const file = discord.attach('a.pgn', CLUB_FILE);
  expect(await says({ ...file, url: `${elsewhere.url}/a.pgn` })).toContain("not on Discord's own servers");
  expect(await says(discord.attach('a.pgn', undefined, `${elsewhere.url}/a.pgn`))).toContain(
    'could not be fetched',
  );
  expect(await says({ ...file, size: 26e6 })).toContain('up to 25 MB');
  expect(await says({ ...discord.attach('a.pgn', Buffer.alloc(26e6, ' ')), size: 9 })).toContain(
    'up to 25 MB',
  );
  expect(
    await says(discord.attach('a.gz', Buffer.concat(new Array(2000).fill(gzipSync(Buffer.alloc(1e6, ' ')))))),
  ).toContain('unpacks to over 100 MB');
  expect(await says(discord.attach('a.zip', Buffer.from('PK\x03\x04')))).toContain('is damaged');
  expect(await says(discord.attach('a.txt', Buffer.from('minutes')))).toContain('holds no games');
  expect(visits).toBe(0);
});

test.each([
  ['https://cdn.discordapp.com/attachments/1/2/a.pgn?ex=1', true],
  ['http://cdn.discordapp.com/a.pgn', false],
  ['https://cdn.discordapp.com.club.invalid/a.pgn', false],
  ['https://cdn.discordapp.com@club.invalid/a.pgn', false],
  ['a.pgn', false],
])("%s is Discord's: %s", (url, isOwn) => {
  expect(isDiscordAddress(url, 'https://discord.com/api')).toBe(isOwn);
});

test("with the opponent's file attached, it is the caller's account that prepares", async () => {
  const { discord, lichess, start } = await startClub();
  lichess.add('Knight', simulatedJson({ name: 'Knight', rating: 1500 }, 30));
  await start(NOW_MS);
  const asked = { opponent: 'Rook_C', file: discord.attach('rook.ndjson', Buffer.from(ndjson(rook))) };
  expect((await discord.run('compare', asked)).words).toContain('would be both players');
  expect((await discord.run('compare', { ...asked, username: 'Knight' })).words).toMatch(
    /^Preparing Knight against Rook/,
  );
  await discord.run('link', { username: 'Knight' });
  expect((await discord.run('compare', asked)).words).toMatch(
    /^Preparing Knight against Rook.*30 games used.*40 games used/s,
  );
});
