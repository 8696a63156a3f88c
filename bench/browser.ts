import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { makeButtonId } from '../src/discord/buttonId.js';
import { browseButton } from '../src/view/replies/browserButtons.js';
import { dataPath } from '../test/real/data.js';
import { buttonsOf, startDiscord, TOKEN } from '../test/support/discord.js';
import { simulatedJson } from '../test/support/games.js';
import { startLichess } from '../test/support/lichess.js';
import { spawnProgram } from '../test/support/program.js';
import { until } from '../test/support/until.js';
import { report } from './report.js';

const STEPS = 80;
const BAR_MS = 150;
/** The quickest that the bot's cooldown lets a member go on tapping. */
const TAP_MS = 500;

function gamesOf(name, rating) {
  const path = dataPath('players', `${name}.ndjson`);
  if (!existsSync(path)) return simulatedJson({ name, rating }, 600);
  return readFileSync(path, 'utf8')
    .trim()
    .split('\n')
    .map((row) => JSON.parse(row));
}

const [discord, lichess] = await Promise.all([startDiscord(), startLichess()]);
const [own, theirs] = [gamesOf('Blitz_1250', 1250), gamesOf('Bullet_1900', 1900)];
lichess.add('Blitz_1250', own);
lichess.add('Bullet_1900', theirs);
const cwd = mkdtempSync(join(tmpdir(), 'tabiya-bench-'));
const env = { DISCORD_TOKEN: TOKEN, DISCORD_API_URL: discord.apiUrl, LICHESS_URL: lichess.url };
const bot = spawnProgram(['start'], { cwd, env });

/** Of all the bot's threads, which other work on the machine hardly changes. Linux counts it in hundredths of a second. */
function processorMs() {
  const path = `/proc/${bot.child.pid}/stat`;
  const fields = existsSync(path) ? readFileSync(path, 'utf8').split(') ')[1].split(' ') : [];
  return 10 * (Number(fields[11]) + Number(fields[12]));
}

/** From the tap to the edit with its picture. Each walk takes another first move, and follows the games to their end. */
async function walk(what, opened) {
  const times = [];
  const startMs = processorMs();
  let [message, walks, deepest, depth] = [opened, 0, 0, 0];
  while (times.length < STEPS) {
    const moves = buttonsOf(message).filter(({ label }) => /^(?:[KQRBN]?[a-h]?\d?x?[a-h]\d|O-O)/.test(label));
    const isOver = moves.length === 0 || depth === 40;
    const button = isOver
      ? buttonsOf(message).find(({ label }) => label === 'Start')
      : moves[depth === 0 ? walks++ % moves.length : 0];
    depth = isOver ? 0 : depth + 1;
    deepest = Math.max(deepest, depth);
    message = await discord.press({ ...message, components: [{ components: [button] }] }, button.label);
    if (!message.isInPlace || message.files.length !== 1) throw new Error(`not a step: ${message.words}`);
    const ms = message.editedAt - message.interaction.sentAt;
    times.push(ms);
    await sleep(Math.max(0, TAP_MS - ms));
  }
  const [median, high] = [0.5, 0.95].map(
    (share) => times.toSorted((a, b) => a - b)[Math.ceil(share * STEPS) - 1],
  );
  report(`${what}, to ply ${deepest}: the median step`, `${median.toFixed(0)} ms`);
  report('  95% of steps', `${high.toFixed(0)} ms`, `${BAR_MS} ms`, high <= BAR_MS);
  report("  the bot's processor time, a step", `${((processorMs() - startMs) / STEPS).toFixed(0)} ms`);
}

try {
  await until(() => bot.stderr.includes('"ready"'));
  const run = (name, values) => discord.replyTo(discord.send(name, values), 300_000);
  await run('link', { username: 'Blitz_1250' });
  await run('book', { build: 50, colour: 'white' });
  const prep = await run('prep', { opponent: 'Bullet_1900', colour: 'white' });
  const prepKey = buttonsOf(prep)
    .find(({ custom_id }) => custom_id.startsWith('prep'))
    .custom_id.split('|')[2];
  const requests = lichess.requests.length;
  console.log(`${STEPS} steps each. The member has ${own.length} games, and the opponent ${theirs.length}.`);
  await walk('In their book', await discord.press(await run('book', { colour: 'white' }), 'Browse'));
  const against = {
    label: 'Browse',
    custom_id: makeButtonId(browseButton('Browse', 'white', [], prepKey), undefined),
  };
  await walk(
    'Against an opponent',
    await discord.press({ ...prep, components: [{ components: [against] }] }, 'Browse'),
  );
  report('Requests to Lichess meanwhile', String(lichess.requests.length - requests));
} finally {
  bot.child.kill('SIGTERM');
  await bot.exited;
  await Promise.all([discord.close(), lichess.close()]);
  rmSync(cwd, { recursive: true });
}
