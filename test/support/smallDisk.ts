import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { onTestFinished } from 'vitest';
import { tempDir } from './games.js';

const UNSHARE = ['--user', '--map-root-user', '--mount'];

/** It takes Linux's user namespaces. */
export function canMount() {
  return spawnSync('unshare', [...UNSHARE, 'mount', '-t', 'tmpfs', 'none', '/mnt']).status === 0;
}

/** A folder on a disk of 8 MB, which only programs that are run through `wrapper` can see. */
export async function smallDisk() {
  const path = tempDir();
  const script = 'mount -t tmpfs -o size=8m none "$0" && echo mounted && exec cat';
  const holder = spawn('unshare', [...UNSHARE, 'sh', '-c', script, path]);
  onTestFinished(() => holder.kill());
  await once(holder.stdout, 'data');
  const enter = ['--target', String(holder.pid), '--user', '--mount', '--preserve-credentials'];
  return {
    path,
    wrapper: ['/usr/bin/nsenter', ...enter],
    fill: () => spawnSync('nsenter', [...enter, 'sh', '-c', 'cat /dev/zero >> "$0/ballast"', path]),
  };
}
