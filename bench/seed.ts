import { accountOf, markLookedUp, markSynced, saveCoverage } from '../db/accounts.js';
import { saveAssignment } from '../db/assignments.js';
import { saveGames } from '../db/games.js';
import { guildOf, saveSettings } from '../db/guilds.js';
import { joinLeaderboard } from '../db/leaderboards.js';
import { saveLink, saveStanding } from '../db/links.js';
import { addStudent } from '../db/students.js';
import { saveSummary } from '../db/summaries.js';
import { simulateGames } from '../src/app/model/simulate.js';
import { dueWeek } from '../src/base/calendar.js';
import { DAY_MS } from '../src/base/time.js';
import { lineOf } from '../src/chess/line.js';
import { LEADERBOARD_SPAN_MS } from '../src/coach/club/leaderboard/form.js';
import { EMPTY_SUMMARY } from '../src/coach/club/summary/summary.js';
import { lineHomework } from '../src/coach/training/homework.js';
import { range } from '../src/stats/group.js';
import { member } from '../test/support/discord.js';
import { defaultModel } from '../test/support/games.js';

export const SERVERS = 1000;
export const PLAYERS = 10_000;
/** The first of the players have this many games stored, and the rest 40 to 160. */
export const ASKERS = 200;
export const ASKER_GAMES = 1000;
const LARGEST_BOARD = 500;
export const STUDENTS = 100;
const SYNCS = 10;

export const guildId = (n) => String(210000000000000000n + BigInt(n));
export const channelId = (n) => String(310000000000000000n + BigInt(n));
export const playerName = (n) => `Simulated_${n}_x`;

function seedGames(db, nowMs) {
  const careers = range(20).map((i) =>
    simulateGames(defaultModel(), { name: `Career_${i}`, rating: 900 + 70 * i }, ASKER_GAMES),
  );
  // A sync at a time, so that each player's games lie scattered over the file as they do in use.
  for (const sync of range(SYNCS)) {
    db.transaction(() => {
      for (const n of range(PLAYERS)) {
        const count = n < ASKERS ? ASKER_GAMES : 40 + 10 * (n % 13);
        const games = range(count / SYNCS).map((k) => {
          const i = (sync * count) / SYNCS + k;
          const game = careers[n % careers.length][(i + 2 * n) % ASKER_GAMES];
          const colour = i % 2 === 0 ? 'white' : 'black';
          return {
            ...game,
            site: 'lichess',
            id: (n * ASKER_GAMES + i).toString(36).padStart(8, '0'),
            playedAtMs: Math.round(nowMs - LEADERBOARD_SPAN_MS * (1 - (i + 0.5) / count)),
            players: { ...game.players, [colour]: { ...game.players[colour], name: playerName(n) } },
          };
        });
        saveGames(db, games);
      }
    })();
  }
}

/** As large as a real one, for everybody; and a class in the first server, with homework from two weeks ago. */
function seedClass(db, nowMs) {
  const games = simulateGames(defaultModel(), { name: 'Teacher', rating: 1500 }, 80);
  const topics = games.map(({ moves }, i) => {
    return {
      kind: 'position',
      key: String(i),
      colour: 'black',
      moves: moves.slice(0, 10),
      times: 2,
      cost: 0.1,
    };
  });
  const losses = range(300).map((i) => [nowMs - (i * DAY_MS) / 3, 0.0123 + i / 1e4]);
  for (const n of range(PLAYERS))
    saveSummary(db, member(n).user, '', { ...EMPTY_SUMMARY, costliest: topics[0], topics, losses });
  for (const n of range(STUDENTS)) addStudent(db, guildId(0), member(n).user, nowMs, true);
  for (const [i, { moves }] of games.slice(0, 3).entries()) {
    const content = lineHomework({
      colour: i % 2 ? 'black' : 'white',
      line: lineOf(moves.slice(0, 12)),
      branchPly: 0,
    });
    saveAssignment(db, undefined, {
      kind: 'homework',
      ...content,
      guildId: guildId(0),
      setAtMs: nowMs - 14 * DAY_MS,
      dueDay: Math.floor(nowMs / DAY_MS),
    });
  }
}

/** Simulated servers whose posts fall due at `dueMs`, and members who were synced and seen at `seenMs`. */
export function seed(db, dueMs, seenMs) {
  seedGames(db, seenMs);
  db.transaction(() => {
    seedClass(db, seenMs);
    for (const n of range(SERVERS)) {
      const guild = guildOf(db, guildId(n));
      saveSettings(db, { ...guild, channelId: channelId(n), postedWeek: dueWeek(guild, dueMs) - 1 });
    }
    for (const n of range(PLAYERS)) {
      const [account, { user }] = [accountOf('lichess', playerName(n)), member(n)];
      saveLink(db, { ...account, userId: user, isProven: true });
      saveStanding(db, account, false, seenMs);
      markLookedUp(db, account, seenMs);
      markSynced(db, account, seenMs);
      saveCoverage(db, account, { fromMs: seenMs - LEADERBOARD_SPAN_MS, toMs: seenMs, hasAllHistory: true });
      joinLeaderboard(db, guildId(n % SERVERS), user, seenMs);
      if (n >= PLAYERS - LARGEST_BOARD) joinLeaderboard(db, guildId(0), user, seenMs);
    }
  })();
}
