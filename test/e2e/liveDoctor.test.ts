import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { parseSettings } from '../../src/app/runtime/settings.js';
import { liveChecks } from '../../src/cli/live/liveChecks.js';
import { lichessGame } from '../../src/games/lichessJson.js';
import { studyPgn } from '../support/books.js';
import { startClub } from '../support/club.js';
import { GUILD } from '../support/discord.js';
import { dumpText, startDumps } from '../support/dumps.js';
import { manyJson } from '../support/games.js';
import { serveChanged } from '../support/http.js';
import { tabiya } from '../support/program.js';
import { zstdDump } from '../support/zstd.js';

const games = manyJson(12, { clocks: [18_003, 18_003, 17_900, 17_800, 17_000] });
const STUDY = 'abcd1234';
const SUBJECT = { lichess: 'RookLift', chesscom: 'RookLift', studyId: undefined };

async function startServices() {
  const club = await startClub();
  // Longer than the part that is read.
  const dumps = await startDumps(zstdDump(dumpText(games.map(lichessGame)).repeat(100), 50_000));
  onTestFinished(() => dumps.close());
  club.lichess.add('RookLift', games);
  club.chesscom.add('RookLift', games);
  club.lichess.studies.set(STUDY, {
    pgn: studyPgn(STUDY, { chapter1: '1. e4 e5', chapter2: '1. d4 d5' }),
    modified: 'Thu, 01 Jan 2026 00:00:00 GMT',
    owner: 'rooklift',
  });
  club.discord.departed.add(GUILD);
  return { ...club, dumps, env: { ...club.env, LICHESS_DATABASE_URL: dumps.url } };
}

const inState = (checks, wanted) =>
  Object.fromEntries(checks.flatMap(({ name, state, detail }) => (state === wanted ? [[name, detail]] : [])));

test('where the services answer as assumed, every request passes, and nothing is written', async () => {
  const { env, cwd, discord, lichess } = await startServices();
  mkdirSync(join(cwd, 'downloads'));
  writeFileSync(join(cwd, 'downloads', 'half.part'), 'of a dump');
  const { status, stdout } = await tabiya(['doctor', '--live', 'rooklift'], { env, cwd });
  expect(stdout.split('\n').filter((row) => /^(off|failed)/.test(row))).toEqual([
    expect.stringContaining('Engine'),
  ]);
  expect([status, stdout.match(/^ok +(Lichess|Chess.com|Dump|Discord) \S/gm).length]).toEqual([0, 21]);
  expect(stdout).toMatch(/Lichess games +10 games read, 10 with clocks.*is not tried/s);
  expect(lichess.requests).toContainEqual(
    expect.objectContaining({ method: 'HEAD', path: `/api/study/${STUDY}.pgn` }),
  );
  expect([discord.registrations, discord.writes, discord.directs]).toEqual([0, [], []]);
  expect(readdirSync(join(cwd, 'downloads'))).toEqual(['half.part']);
});

const replacing = (pattern, text) => (reply) => {
  reply.body = reply.body.replaceAll(pattern, text);
};
const without = (header) => (reply) => delete reply.headers[header];
const becoming = (other) => (reply) => Object.assign(reply, other);
const PAGE = { status: 200, headers: { 'content-type': 'text/html' }, body: '<html>Log in</html>' };
const ADDRESSES = {
  Lichess: 'LICHESS_URL',
  'Chess.com': 'CHESSCOM_URL',
  Dump: 'LICHESS_DATABASE_URL',
  Discord: 'DISCORD_API_URL',
};

test.each([
  ['Lichess profile', /users/, replacing('"username"', '"name"'), /POST \/api\/users .* 200 .*"0.username"/],
  ['Lichess games', /games\/user/, becoming(PAGE), /GET \/api\/games\/user\/RookLift .* 200 \(text\/html\)/],
  ['Lichess games', /games\/user/, replacing('createdAt', 'startedAt'), /createdAt is missing or wrong/],
  ['Lichess games', /games\/user/, replacing('"clocks"', '"times"'), /No game has clocks/],
  ['Lichess games', /games\/user/, replacing('18003', '180'), /unit may have changed/],
  ['Lichess games', /games\/user/, replacing('Nf3', 'Sf6'), /Sf6 cannot be played/],
  ['Lichess games', /games\/user/, replacing('"winner"', '"won"'), /No finished game has a result/],
  ['Lichess games', /games\/user/, replacing(/^(.*\n)(.*\n)/g, '$2$1'), /newest first/],
  ['Lichess games by time', /since/, becoming({ body: '' }), /"since" is left out/],
  ['Lichess game by id', /_ids/, replacing(' Nc6', ''), /did not come back as it was/],
  ['Lichess study HEAD', /^HEAD/, without('last-modified'), /HEAD \/api\/study.* no Last-Modified/],
  ['Lichess study HEAD', /^HEAD/, becoming({ status: 405 }), /answered with 405/],
  ['Lichess study', /^GET.*\.pgn/, replacing('Orientation', 'Side'), /no Orientation tag/],
  ['Lichess chapter', /chapter1/, replacing('chapter1', 'chapter2'), /not chapter chapter1 alone/],
  ['Chess.com profile', /rooklift$/, becoming({ body: 'Welcome' }), /It is not JSON/],
  ['Chess.com unknown name', /tabiya/, replacing('not found', 'is unknown'), /answered with 404/],
  ['Chess.com months', /archives/, without('etag'), /no ETag/],
  ['Chess.com unchanged list', /archives/, becoming({ status: 200, body: '{"archives":[]}' }), /sent again/],
  ['Chess.com games', /\d\d$/, replacing('end_time', 'ended'), /end_time is missing or wrong/],
  ['Chess.com games', /\d\d$/, replacing('2026.01', '2025.01'), /was not played in 2026\/01/],
  ['Dump list', /list/, replacing('.zst', '.xz'), /GET \/standard\/list.txt was answered with 200/],
  ['Dump HEAD', /^HEAD/, without('etag'), /no ETag/],
  ['Dump range', /zst/, without('content-range'), /range was not honoured/],
  ['Dump games', /zst/, replacing('%clk', '%tim'), /No game has clocks/],
  ['Discord member', /members/, replacing('10007', '10099'), /error that the bot does not know.*10099/],
  ['Discord channel', /messages/, becoming({ body: '{"messages":[]}' }), /expected array/],
])('%s: a changed reply to %s is named (%#)', async (name, pattern, change, sentence) => {
  const { env } = await startServices();
  const setting = ADDRESSES[name.split(' ')[0]];
  const changed = await serveChanged(
    env[setting],
    (request, reply) => pattern.test(request) && change(reply),
  );
  onTestFinished(() => changed.close());
  const settings = parseSettings(env, { [setting]: changed.url });
  const failed = inState(await liveChecks(settings, SUBJECT, name.startsWith('Discord')), 'failed');
  expect(failed[name]).toMatch(sentence);
  expect(Object.keys(failed).filter((other) => !other.startsWith(name.split(' ')[0]))).toEqual([]);
});

test('after a 429 Lichess is asked nothing more', async () => {
  const { env, lichess } = await startServices();
  lichess.faults.push(undefined, undefined, 429);
  const checks = await liveChecks(parseSettings(env), SUBJECT, false);
  expect(inState(checks, 'failed')).toEqual({ 'Lichess games': expect.stringContaining('429') });
  expect(lichess.requests).toHaveLength(3);
});

test('a player of one site is enough, with any public study, and a name that neither knows fails', async () => {
  const { env, chesscom } = await startServices();
  chesscom.accounts.clear();
  const run = async (...args) => {
    const { status, json } = await tabiya(['doctor', '--json', '--live', ...args], { env });
    return { status, off: inState(json().checks, 'off'), ok: inState(json().checks, 'ok') };
  };
  expect(await run('RookLift')).toMatchObject({
    status: 0,
    off: { 'Chess.com games': expect.stringContaining('--chesscom') },
  });
  expect(await run('Nobody', '--study', `https://lichess.org/study/${STUDY}`)).toMatchObject({
    status: 1,
    ok: { 'Lichess study HEAD': expect.stringContaining(STUDY) },
  });
});

test('services that cannot be reached are each named, and a wrong name or link asks nothing', async () => {
  const { status, stdout } = await tabiya(['doctor', '--live', 'RookLift'], {
    env: { TABIYA_CONTACT: 'host@club.invalid' },
  });
  expect(status).toBe(1);
  for (const name of ['Lichess profile', 'Chess.com profile', 'Dump list'])
    expect(stdout).toMatch(new RegExp(`failed ${name} .*ECONNREFUSED`));
  const { env, lichess } = await startServices();
  expect((await tabiya(['doctor', '--live', '../a'], { env })).status).toBe(1);
  expect((await tabiya(['doctor', '--live', 'RookLift', '--study', 'x'], { env })).status).toBe(1);
  expect((await tabiya(['doctor', '--chesscom', 'RookLift'], { env })).status).toBe(2);
  expect(lichess.requests).toEqual([]);
});
