import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished } from 'vitest';
import { tempDir } from './games.js';
import { until } from './until.js';

export const MAIN =
  process.env.TABIYA_MAIN ?? fileURLToPath(new URL('../../dist/src/cli/main.js', import.meta.url));
const SHIFT_CLOCK = new URL('./shiftClock.mjs', import.meta.url).href;
const HURRY_TIMERS = new URL('./hurryTimers.mjs', import.meta.url).href;
/** Tests keep every core busy, and then V8's helper threads only add work. A benchmark runs without this. */
export const NODE_FLAGS = process.env.VITEST ? ['--single-threaded'] : [];
/** Nothing listens on the discard port. */
const NOWHERE = 'http://127.0.0.1:9';

/** Every base address is on loopback. */
export function programEnv({ cwd, env, startMs }) {
  return {
    LICHESS_URL: NOWHERE,
    LICHESS_DATABASE_URL: NOWHERE,
    CHESSCOM_URL: NOWHERE,
    DISCORD_API_URL: NOWHERE,
    STOCKFISH_PATH: 'off',
    TABIYA_DATA_DIR: cwd,
    TEST_START_MS: startMs,
    ...env,
  };
}

/** The built program. `wrapper` is a command that runs it. */
export function spawnProgram(args, { env = {}, cwd, startMs = undefined, main = MAIN, wrapper = [] }) {
  const preloads = [startMs && SHIFT_CLOCK, env.TEST_MINUTE_MS && HURRY_TIMERS].flatMap((url) =>
    url ? ['--import', url] : [],
  );
  const [file, ...words] = [...wrapper, process.execPath, ...NODE_FLAGS, ...preloads, main, ...args];
  const child = spawn(file, words, { cwd, env: programEnv({ cwd, env, startMs }) });
  const program = { child, stdout: '', stderr: '', exited: once(child, 'close').then(([status]) => status) };
  for (const name of ['stdout', 'stderr']) {
    child[name].setEncoding('utf8').on('data', (text) => {
      program[name] += text;
    });
  }
  return program;
}

/** For the length of a test, and by default in an empty folder. */
export function launch(args, options = {}) {
  const program = spawnProgram(args, { ...options, cwd: options.cwd ?? tempDir() });
  onTestFinished(() => program.child.kill('SIGKILL'));
  return program;
}

export async function tabiya(args, options = {}) {
  const program = launch(args, options);
  const status = await program.exited;
  const { stdout, stderr } = program;
  return {
    status,
    stdout,
    stderr,
    json: () => JSON.parse(stdout),
    rows: () =>
      stdout
        .trimEnd()
        .split('\n')
        .map((row) => JSON.parse(row)),
  };
}

export async function whenReady(bot) {
  await until(() => bot.stderr.includes('"ready"')).catch(() => expect.fail(`no start: ${bot.stderr}`));
  return Object.assign(bot, {
    stop() {
      bot.child.kill('SIGTERM');
      return bot.exited;
    },
  });
}

export function startBot(options) {
  return whenReady(launch(['start'], options));
}
