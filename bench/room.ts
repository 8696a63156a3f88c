// A round in which forty members answer each position within two seconds, while the bot analyses those who have
// linked. The first position closes by its clock, and the host closes the others. An argument names the opening.
// With TABIYA_TRANSCRIPT set to a folder, the round's messages are written there.
import { setTimeout as sleep } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import { boardAfter } from '../src/chess/fen.js';
import { drawMove, humanMoves } from '../src/coach/player/humanMoves.js';
import { findEngine } from '../src/engine/find.js';
import { quantile } from '../src/stats/describe.js';
import { range } from '../src/stats/group.js';
import { seededRandom } from '../src/stats/random.js';
import { member, optionsOf } from '../test/support/discord.js';
import { defaultModel } from '../test/support/games.js';
import { shown, writeTranscript } from '../test/support/room.js';
import { until } from '../test/support/until.js';
import { openClub, PATIENCE_MS } from './club.js';
import { historyOf } from './histories.js';
import { report } from './report.js';

const BAR = { acknowledgedMs: 500, writes: 5 };
const MEMBERS = { all: 40, linked: 10 };
const BURST_MS = 2000;
const THINKING_MS = 10_000;
const LIMIT_MS = 5000;

const club = await openClub();
const { discord, lichess } = club;
for (const n of range(MEMBERS.linked)) lichess.add(`Member${n}`, await historyOf(n));
await club.start(Date.now(), {
  STOCKFISH_PATH: process.env.STOCKFISH_PATH ?? findEngine(undefined).path,
  ENGINE_COUNT: 1,
});
for (const n of range(MEMBERS.linked)) {
  await club.run('link', { username: `Member${n}` }, member(n + 1));
  await club.run('book', {}, member(n + 1));
}
const started = await club.run('drill', { together: true, opening: process.argv[2] ?? 'Italian' });
const db = new Sqlite(`${club.cwd}/tabiya.sqlite`, { readonly: true });
const { lines } = JSON.parse(db.prepare('SELECT record FROM rooms').pluck().get());
const random = seededRandom(1);

async function answer(question, line, n) {
  const position = { board: boardAfter(line.slice(0, -1)), lastMoves: line.slice(0, -1) };
  const move = drawMove(
    humanMoves(defaultModel(), { rating: 800 + 30 * n, speed: 'rapid' }, position),
    random,
  );
  const { label } = optionsOf(question).find(({ value }) => value === String(move));
  await sleep(BURST_MS * random());
  return { move, user: member(n + 1).user, reply: await discord.choose(question, label, member(n + 1)) };
}

const [answers, waits] = [[], []];
for (const [at, line] of lines.entries()) {
  const question = await shown(discord, new RegExp(`${at + 1} of ${lines.length}.*Anybody may answer`));
  const given = await Promise.all(range(MEMBERS.all).map((n) => answer(question, line, n)));
  answers.push(...given.map((each) => ({ ...each, turn: 2 * at })));
  await sleep(at === 0 ? db.prepare('SELECT due_at FROM rooms').pluck().get() - Date.now() : THINKING_MS);
  const closedMs = performance.now();
  if (at > 0) discord.sendPress(question, 'Show the answer');
  await until(() => discord.posts.at(-1).words.includes('The answer:'), PATIENCE_MS);
  waits.push(performance.now() - closedMs);
  if (at + 1 < lines.length) discord.sendPress(discord.posts.at(-1), 'Next');
}
writeTranscript(discord, 'round');

const ms = (value) => `${value.toFixed(0)} ms`;
const acknowledged = answers.map(
  ({ reply: { interaction } }) => interaction.acknowledgedAt - interaction.sentAt,
);
const confirmed = answers.map(({ reply }) => reply.editedAt - reply.interaction.sentAt);
const votes = db
  .prepare('SELECT count(*) FROM room_votes WHERE turn = ? AND user_id = ? AND move = ?')
  .pluck();
const wrong =
  answers.filter(({ turn, user, move }) => votes.get(turn, user, move) !== 1).length +
  Math.abs(club.count('room_votes') - answers.length);
const times = discord.writes.map(({ writtenAt }) => writtenAt);
const busiest = Math.max(
  ...times.map((from) => times.filter((at) => at >= from && at < from + LIMIT_MS).length),
);
const slowest = Math.max(...acknowledged);
report('The round is in the channel after', ms(started.editedAt - started.interaction.sentAt));
report(`${answers.length} answers, acknowledged: the median`, ms(quantile(acknowledged, 0.5)));
report('  the slowest', ms(slowest), `${BAR.acknowledgedMs} ms`, slowest <= BAR.acknowledgedMs);
report('  confirmed: the slowest', ms(Math.max(...confirmed)));
report('  lost or counted twice', String(wrong), '0', wrong === 0);
report(
  `${times.length} posts and edits: the most in five seconds`,
  String(busiest),
  `${BAR.writes}`,
  busiest <= BAR.writes,
);
report('From closing to the answer on screen: the median', ms(quantile(waits, 0.5)));
report('  the slowest', ms(Math.max(...waits)));
report("Discord's rules broken", String(discord.violations.length), '0', discord.violations.length === 0);
process.exit();
