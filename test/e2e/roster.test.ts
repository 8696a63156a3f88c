import { expect, test } from 'vitest';
import { startClub } from '../support/club.js';
import { ADMIN, GUILD, member } from '../support/discord.js';
import { account, manyJson } from '../support/games.js';

const COACH = { ...member(9), ...ADMIN };
const csvOf = ({ files }) => files[0].bytes.toString();

/** Each has linked an account, without proof, and joined. The first is `member(1)`. */
async function startClass(names) {
  const club = await startClub();
  const { discord, lichess } = club;
  await club.start();
  for (const [n, name] of names.entries()) {
    const players = { white: account(name), black: account('Rival') };
    lichess.add(name, manyJson(1, { moves: 'e4 e5 Nf3 Nc6', players }, n));
    await discord.run('link', { username: name }, member(n + 1));
    await discord.press(await discord.run('class', {}, member(n + 1)), 'Join', member(n + 1));
  }
  return club;
}

test.each([
  ['answers', false],
  ['is silent', true],
])(
  "a student who has just left the server is on no coach's screen, if the gateway %s",
  async (_, isSilent) => {
    const names = ['Anna', 'Boris', 'Clara', 'Dmitri', 'Elena', 'Stays'];
    const { discord, query } = await startClass(names);
    const homework = await discord.run('class', { line: '1. e4' }, COACH);
    const roster = await discord.run('class', {}, COACH);
    const list = await discord.press(homework, 'All homework', COACH);
    discord.ignoresMemberRequests = isSilent;
    const screens = [
      async () => (await discord.run('class', {}, COACH)).words,
      async () => csvOf(await discord.press(roster, 'Export', COACH)),
      async () => (await discord.press(list, '1', COACH)).words,
      async () => (await discord.press(list, 'Back to the class', COACH)).words,
      async () => JSON.stringify(await discord.complete('class', { student: '' }, COACH)),
    ];
    // A completion cannot wait for a silent gateway.
    const looks = isSilent ? screens.slice(0, -1) : screens;
    for (const [n, look] of looks.entries()) {
      discord.departed.add(member(n + 1).user);
      const shown = await look();
      expect(names.filter((name) => shown.includes(name))).toEqual(names.slice(n + 1));
    }
    expect(query('SELECT count(*) FROM students')).toEqual([names.length - looks.length]);
  },
);

test('a class of 250 is checked whole, and only those who are missing are asked for alone', async () => {
  const { discord, query } = await startClass(['Anna']);
  const idOf = (n) => String(410_000_000_000_000_000n + BigInt(n));
  const rows = Array.from({ length: 249 }, (_, n) => `('${GUILD}', '${idOf(n)}', 0, ${Date.now()})`);
  query(`INSERT INTO students (guild_id, user_id, joined_at, seen_at) VALUES ${rows} RETURNING id`);
  for (const n of [0, 120, 248]) discord.departed.add(idOf(n));
  await discord.run('class', {}, COACH);
  expect([query('SELECT count(*) FROM students'), discord.memberLookups]).toEqual([[247], 3]);
});

test('an unproven account is marked, unless the server asks for no proof', async () => {
  const { discord, enrol } = await startClass(['Anna', 'Boris']);
  await enrol('Anna', member(1));
  const roster = await discord.run('class', {}, COACH);
  // Whether the background analysis has flagged and reordered them by now is left to chance.
  const rowOf = (name) => roster.words.split('\n').find((row) => row.startsWith(`**${name}**`));
  expect(['Anna', 'Boris'].map((name) => rowOf(name).includes('unproven on Lichess'))).toEqual([false, true]);
  expect(roster.words).toContain('could be anybody');
  expect((await discord.press(roster, 'Boris', COACH)).words).toContain('unproven on Lichess');
  expect((await discord.press(roster, 'Anna', COACH)).words).not.toContain('unproven');
  const [header, ...rows] = csvOf(await discord.press(roster, 'Export', COACH)).split('\r\n');
  expect(header).toBe(
    "\ufeffName,Games in 14 days,Days drilled in 14 days,Loss a move (%),Opponents' loss (%),Trend,Costliest mistake,Homework set,Homework learnt,Homework played,Attention,Account",
  );
  const accountOf = (name) =>
    rows
      .find((row) => row.startsWith(name))
      .split(',')
      .at(-1);
  expect(['Anna', 'Boris'].map(accountOf)).toEqual(['', 'unproven on Lichess']);

  await discord.run('setup', { proof: false }, COACH);
  expect((await discord.run('class', {}, COACH)).words).not.toContain('unproven');
  expect(csvOf(await discord.press(roster, 'Export', COACH))).not.toContain('unproven');
});
