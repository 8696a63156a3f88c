import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { constants, setPriority } from 'node:os';
import { text } from 'node:stream/consumers';
import type { Logger } from 'pino';
import { packagePath } from '../base/package.js';

/** In a process of its own at low priority: the bot keeps answering, and outlives a refresh that runs out of memory. */
export async function refreshInBackground(log: Logger, signal: AbortSignal): Promise<void> {
  const args = [packagePath('dist', 'src', 'cli', 'main.js'), 'model', 'refresh', '--if-new', '--json'];
  const child = spawn(process.execPath, args, { signal, stdio: ['ignore', 'pipe', 'pipe'] });
  if (child.pid !== undefined) setPriority(child.pid, constants.priority.PRIORITY_LOW);
  const [[status], result, notes] = await Promise.all([
    once(child, 'close'),
    text(child.stdout),
    text(child.stderr),
  ]);
  if (status === 0) log.info({ result: result.trim() }, 'the model refresh ended');
  else
    log.warn(
      { status, reason: notes.trim().split('\n').at(-1) },
      'the model refresh failed; the active model stays',
    );
}
