// Most of a short test's time would go on loading and compiling the bot, so a process that has run it runs it again.
// Each run has its own client, database and services. The tests of the process itself use `startBot`.
import { spawn } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { MAIN, NODE_FLAGS, programEnv, whenReady } from './program.js';

const BOT_RUNS = fileURLToPath(new URL('./botRuns.mjs', import.meta.url));
const FEWER_COLLECTIONS = '--min-semi-space-size=16';
const END_OF_RUN = '\0';
const PATIENCE_MS = 2000;

const idle = [];

function warmProcess() {
  return (
    idle.pop() ??
    spawn(process.execPath, [...NODE_FLAGS, FEWER_COLLECTIONS, BOT_RUNS, MAIN], {
      env: {},
      stdio: ['pipe', 'ignore', 'pipe'],
    })
  );
}

export function startWarmBot({ cwd, env, startMs }) {
  const child = warmProcess();
  const bot = { child, stderr: '', isOver: false };
  bot.exited = new Promise((resolve) => {
    function end(status) {
      bot.isOver = true;
      child.off('close', end).stderr.off('data', read);
      resolve(status);
    }
    function read(text) {
      bot.stderr += text.replace(END_OF_RUN, '');
      if (!text.includes(END_OF_RUN)) return;
      idle.push(child);
      end(0);
    }
    child.on('close', end).stderr.setEncoding('utf8').on('data', read);
  });
  child.stdin.write(`${JSON.stringify({ cwd, env: programEnv({ cwd, env, startMs }) })}\n`);
  onTestFinished(async () => {
    if (bot.isOver) return;
    const timer = setTimeout(() => child.kill('SIGKILL'), PATIENCE_MS);
    child.kill('SIGTERM');
    await bot.exited;
    clearTimeout(timer);
  });
  return whenReady(bot);
}
