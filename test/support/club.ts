import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, onTestFinished } from 'vitest';
import { CONTACT, startChesscom } from './chesscom.js';
import { startDiscord, TOKEN } from './discord.js';
import { tempDir } from './games.js';
import { startLichess } from './lichess.js';
import { startBot } from './program.js';
import { startWarmBot } from './warmBot.js';

/** The stand-ins and a data folder. The test fails if the bot broke a rule of any service. */
export async function startClub(lichessOptions = {}) {
  const [discord, lichess, chesscom] = await Promise.all([
    startDiscord(),
    startLichess(lichessOptions),
    startChesscom(),
  ]);
  const cwd = tempDir();
  const env = {
    DISCORD_TOKEN: TOKEN,
    DISCORD_API_URL: discord.apiUrl,
    LICHESS_URL: lichess.url,
    CHESSCOM_URL: chesscom.url,
    TABIYA_CONTACT: CONTACT,
  };
  onTestFinished(async () => {
    await Promise.all([discord.close(), lichess.close(), chesscom.close()]);
    expect([...discord.violations, ...lichess.violations, ...chesscom.violations]).toEqual([]);
  });

  /** The first column of a query on the bot's database. */
  function query(sql) {
    const db = new Sqlite(join(cwd, 'tabiya.sqlite'));
    try {
      return db.prepare(sql).pluck().all();
    } finally {
      db.close();
    }
  }

  return {
    discord,
    lichess,
    chesscom,
    cwd,
    env,
    query,
    /** With `startMs`, the bot and Discord both take that for the time. */
    start(startMs = undefined, moreEnv = {}) {
      discord.clockShiftMs = startMs === undefined ? 0 : startMs - Date.now();
      const needsOwnProcess = moreEnv.NODE_OPTIONS || moreEnv.TEST_MINUTE_MS || process.env.TABIYA_MAIN;
      return (needsOwnProcess ? startBot : startWarmBot)({ cwd, env: { ...env, ...moreEnv }, startMs });
    },
    /** The bot's long timers, and Discord's fifteen minutes, run on minutes of this length. */
    startHurried(minuteMs) {
      discord.minuteMs = minuteMs;
      return startBot({ cwd, env: { ...env, TEST_MINUTE_MS: minuteMs } });
    },
    /** The database's files, free pages and log included. */
    storedBytes: () =>
      readdirSync(cwd)
        .filter((name) => name.startsWith('tabiya.sqlite'))
        .map((name) => readFileSync(join(cwd, name), 'latin1'))
        .join(''),
    /** Links a Lichess account, proves it and joins the board, as a member would. */
    async enrol(name, caller) {
      const linked = await discord.run('link', { username: name }, caller);
      lichess.accounts.get(name.toLowerCase()).profile = { bio: /tabiya-\w+/.exec(linked.words)[0] };
      return discord.press(
        await discord.press(linked, 'Check my profile', caller),
        'Join the leaderboard',
        caller,
      );
    },
  };
}

export function expectPng({ bytes }) {
  expect(bytes.subarray(1, 4).toString()).toBe('PNG');
  // A picture with nothing drawn on it packs into far less.
  expect(bytes.length).toBeGreaterThan(10_000);
}
