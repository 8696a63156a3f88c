import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { gunzipSync } from 'node:zlib';
import Sqlite from 'better-sqlite3';
import { CONTACT, startChesscom } from '../support/chesscom.js';
import { startDiscord, TOKEN } from '../support/discord.js';
import { startDumps } from '../support/dumps.js';
import { serve } from '../support/http.js';
import { startLichess } from '../support/lichess.js';
import { spawnProgram } from '../support/program.js';
import { until } from '../support/until.js';
import { zstdFrame } from '../support/zstd.js';

const LICHESS_TOKEN = 'lip_standIn';

export const readPacked = (...path) => gunzipSync(readFileSync(join(...path)));

/** The rows of a query on the database of an unpacked release. */
export function rowsIn(cwd, sql) {
  const db = new Sqlite(join(cwd, 'data', 'tabiya.sqlite'), { fileMustExist: true });
  try {
    return db.prepare(sql).all();
  } finally {
    db.close();
  }
}

async function freePort() {
  const server = await serve(() => {});
  await server.close();
  return new URL(server.url).port;
}

/**
 * The stand-ins, and the program at `main` or else this checkout's. Unlike `startClub`, it lasts
 * until it is closed, so that tests can share a bot and the recorder can run outside a test.
 */
export async function openStage(main = undefined) {
  const [discord, lichess, chesscom, dumps] = await Promise.all([
    startDiscord(),
    startLichess({ token: LICHESS_TOKEN }),
    startChesscom(),
    startDumps(Buffer.alloc(0)),
  ]);
  const scratch = mkdtempSync(join(tmpdir(), 'tabiya-promises-'));
  const programs = [];
  const settings = {
    DISCORD_TOKEN: TOKEN,
    DISCORD_API_URL: discord.apiUrl,
    LICHESS_TOKEN,
    LICHESS_URL: lichess.url,
    LICHESS_DATABASE_URL: dumps.url,
    CHESSCOM_URL: chesscom.url,
    TABIYA_CONTACT: CONTACT,
    TABIYA_DATA_DIR: 'data',
    TABIYA_PRIVACY_URL: 'https://club.invalid/privacy',
    MODEL_REFRESH: 'off',
    MODEL_REFRESH_BUDGET: '500MB',
    LOG_LEVEL: 'info',
  };

  function spawn(args, { env = {}, ...options }) {
    programs.push(spawnProgram(args, { ...options, main, env: { ...settings, ...env } }));
    return programs.at(-1);
  }

  return {
    discord,
    lichess,
    chesscom,
    scratch,
    violations: () => [...discord.violations, ...lichess.violations, ...chesscom.violations],
    /** Lichess knows the accounts but has none of their games, so a report must come from stored ones. */
    restoreSites(files) {
      const accounts = JSON.parse(readPacked(files, 'sites.json.gz'));
      lichess.accounts = new Map(accounts.lichess);
      chesscom.accounts = new Map(accounts.chesscom);
    },
    offerDump(pgn) {
      dumps.bytes = zstdFrame(pgn);
    },
    async run(args, { isLichessDown = false, ...options }) {
      if (isLichessDown) lichess.faults = new Array(10).fill(503);
      const program = spawn(args, options);
      const status = await program.exited;
      if (isLichessDown) lichess.faults = [];
      return { status, stdout: program.stdout, stderr: program.stderr };
    },
    async startBot(cwd, startMs, env = {}) {
      const METRICS_PORT = await freePort();
      discord.clockShiftMs = startMs - Date.now();
      const bot = spawn(['start'], { cwd, startMs, env: { METRICS_PORT, ...env } });
      await until(() => bot.stderr.includes('"ready"') || bot.child.exitCode !== null);
      if (bot.child.exitCode !== null) throw new Error(`the bot did not start: ${bot.stderr}`);

      const get = async (path) => (await fetch(`http://127.0.0.1:${METRICS_PORT}${path}`)).text();
      const replies = async () => (await get('/metrics')).match(/^tabiya_replies_total.*/gm)?.join();
      /** A draft may come first; the count of replies moves only after the last edit. */
      async function finished(ask) {
        const before = await replies();
        const reply = await ask();
        for (let tries = 0; tries < 4000 && (await replies()) === before; tries++) await sleep(25);
        const { edits } = reply.interaction;
        // What is private follows a public reply in a message of its own.
        return { ...reply, ...(edits.findLast(({ isFollowUp }) => !isFollowUp) ?? edits.at(-1)) };
      }
      return {
        get,
        run: (...args) => finished(() => discord.run(...args)),
        press: (...args) => finished(() => discord.press(...args)),
        stop() {
          bot.child.kill('SIGTERM');
          return bot.exited;
        },
      };
    },
    async close() {
      for (const { child } of programs) child.kill('SIGKILL');
      await Promise.all(programs.map(({ exited }) => exited));
      await Promise.all([discord, lichess, chesscom, dumps].map((standIn) => standIn.close()));
      rmSync(scratch, { recursive: true, force: true });
    },
  };
}
