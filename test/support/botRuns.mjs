// Runs `tabiya start` once for each line of its input, which gives the folder and the environment.
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import './passMinutes.mjs';
import { setClock } from './shiftClock.mjs';

const MAIN = process.argv[2];
const { exit } = process;
const OWN_PIPES = 3;

/** No timer, socket, thread or engine of the last run may live on into the next. */
async function isQuiet() {
  for (let tries = 0; tries < 30; tries++) {
    const active = process.getActiveResourcesInfo();
    if (active.length <= OWN_PIPES && active.every((kind) => kind === 'PipeWrap')) return true;
    await sleep(10);
  }
  return false;
}

// Its worker has gone.
process.stdin.on('end', () => exit.call(process));
process.exit = () => {};
let runs = 0;
for await (const line of createInterface({ input: process.stdin })) {
  const { cwd, env } = JSON.parse(line);
  process.chdir(cwd);
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, env);
  setClock(env.TEST_START_MS);
  process.argv = [process.execPath, MAIN, 'start'];
  await import(`${pathToFileURL(MAIN)}?run=${runs++}`);
  if (process.exitCode || !(await isQuiet())) break;
  for (const event of ['SIGINT', 'SIGTERM', 'unhandledRejection']) process.removeAllListeners(event);
  for (const stream of [process.stdout, process.stderr]) stream.removeAllListeners('error');
  process.stderr.write('\0');
}
exit.call(process);
