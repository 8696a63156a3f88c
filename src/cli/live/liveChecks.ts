import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Settings } from '../../app/runtime/settings.js';
import { ChesscomClient } from '../../sites/chesscom/client.js';
import { LichessClient } from '../../sites/lichess/client.js';
import { DumpClient } from '../../sites/lichess/dumps.js';
import type { Check } from '../checks.js';
import { probeChesscom } from './chesscom.js';
import { probeDiscord } from './discord.js';
import { probeDumps } from './dumps.js';
import { probeLichess } from './lichess.js';
import { Probes, Untried } from './probes.js';

/** Whose public games and study the requests are made for. */
export interface LiveSubject {
  readonly lichess: string;
  readonly chesscom: string;
  readonly studyId: string | undefined;
}

async function lichessChecks(settings: Settings, { lichess, studyId }: LiveSubject): Promise<Check[]> {
  const watcher = new Probes('Lichess');
  const { LICHESS_URL: url, LICHESS_TOKEN: token, TABIYA_CONTACT: contact } = settings;
  const client = new LichessClient({ url, token, contact, watcher });
  await probeLichess(watcher, client, lichess, studyId).finally(() => client.close());
  return watcher.checks;
}

async function chesscomChecks(settings: Settings, { chesscom }: LiveSubject): Promise<Check[]> {
  const watcher = new Probes('Chess.com');
  const { CHESSCOM_URL: url, TABIYA_CONTACT: contact } = settings;
  const client = new ChesscomClient({ url, contact, watcher });
  const probing = contact
    ? probeChesscom(watcher, client, chesscom)
    : watcher.run('profile', () => Promise.reject(new Untried('set TABIYA_CONTACT first')));
  await probing.finally(() => client.close());
  return watcher.checks;
}

async function dumpChecks({
  LICHESS_DATABASE_URL: url,
  TABIYA_CONTACT: contact,
}: Settings): Promise<Check[]> {
  const watcher = new Probes('Dump');
  // A client empties its folder, and the bot's own may hold half of a download.
  const folder = mkdtempSync(join(tmpdir(), 'tabiya-doctor-'));
  const client = new DumpClient({ url, folder, contact, watcher, attempts: 1 });
  try {
    await probeDumps(watcher, client);
  } finally {
    await client.close();
    rmSync(folder, { recursive: true, force: true });
  }
  return watcher.checks;
}

async function discordChecks(settings: Settings, mayLogIn: boolean): Promise<Check[]> {
  const probes = new Probes('Discord');
  await probeDiscord(probes, mayLogIn ? settings.DISCORD_TOKEN : undefined, settings.DISCORD_API_URL);
  return probes.checks;
}

/** One harmless request of each kind that the bot relies on, through the bot's own clients. Nothing is stored or posted. */
export async function liveChecks(
  settings: Settings,
  subject: LiveSubject,
  mayLogIn: boolean,
): Promise<Check[]> {
  const services = await Promise.all([
    lichessChecks(settings, subject),
    chesscomChecks(settings, subject),
    dumpChecks(settings),
    discordChecks(settings, mayLogIn),
  ]);
  // A mistyped name must not pass for a clean result.
  const isUnknown = services.slice(0, 2).every(([profile]) => profile.state === 'off');
  const detail = `${subject.lichess} was found on neither site, so no games were read: check the name.`;
  return [...services.flat(), ...(isUnknown ? [{ name: 'Player', state: 'failed', detail } as const] : [])];
}
