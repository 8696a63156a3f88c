import { setTimeout as sleep } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import { boardAfter } from '../src/chess/fen.js';
import { drawMove, humanMoves } from '../src/coach/player/humanMoves.js';
import { findEngine } from '../src/engine/find.js';
import { quantile } from '../src/stats/describe.js';
import { range } from '../src/stats/group.js';
import { seededRandom } from '../src/stats/random.js';
import { buttonsOf, member, optionsOf } from '../test/support/discord.js';
import { defaultModel } from '../test/support/games.js';
import { openClub } from './club.js';
import { historyOf } from './histories.js';
import { peakMegabytes, report } from './report.js';

const BAR = { ms: 700, megabytes: 550 };
const MOVE_MS = 5000;
const RUN_MS = 70_000;
const MEMBERS = 10;

const club = await openClub();
const { discord, lichess } = club;
for (const n of range(MEMBERS)) lichess.add(`Member${n}`, await historyOf(n));
await club.start(Date.now(), {
  STOCKFISH_PATH: process.env.STOCKFISH_PATH ?? findEngine(undefined).path,
  ENGINE_COUNT: 1,
});
for (const n of range(MEMBERS)) {
  await club.run('link', { username: `Member${n}` }, member(n + 1));
  await club.run('book', {}, member(n + 1));
}
const db = new Sqlite(`${club.cwd}/tabiya.sqlite`, { readonly: true });
const latestGame = db.prepare('SELECT record FROM sparring_games WHERE user_id = ? ORDER BY id DESC').pluck();

async function spar(n, count, endMs, times) {
  const [caller, random] = [member(n + 1), seededRandom(n)];
  await sleep((MOVE_MS * n) / count);
  let screen = await club.run('play', {}, caller);
  while (performance.now() < endMs) {
    await sleep(MOVE_MS * (0.5 + random()));
    if (optionsOf(screen).length > 0) {
      const { moves, opponent } = JSON.parse(latestGame.get(caller.user));
      const move = drawMove(
        humanMoves(defaultModel(), opponent, { board: boardAfter(moves), lastMoves: moves }),
        random,
      );
      screen = await discord.choose(
        screen,
        optionsOf(screen).find(({ value }) => value === String(move)).label,
        caller,
      );
    } else screen = await discord.press(screen, buttonsOf(screen)[0].label, caller);
    times.push(screen.editedAt - screen.interaction.sentAt);
  }
}

for (const count of process.argv.length > 2 ? process.argv.slice(2).map(Number) : [10]) {
  const [times, searches] = [[], club.count('evals')];
  const endMs = performance.now() + RUN_MS;
  await Promise.all(range(count).map((n) => spar(n, count, endMs, times)));
  const high = quantile(times, 0.95);
  report(`${count} games, ${times.length} replies: the median`, `${quantile(times, 0.5).toFixed(0)} ms`);
  report('  95% of replies', `${high.toFixed(0)} ms`, `${BAR.ms} ms`, high <= BAR.ms);
  report('  searches stored meanwhile', String(club.count('evals') - searches));
  const megabytes = peakMegabytes(club.bot.child.pid);
  report(
    "  the bot's peak memory",
    `${megabytes.toFixed(0)} MB`,
    `${BAR.megabytes} MB`,
    megabytes <= BAR.megabytes,
  );
}
process.exit();
