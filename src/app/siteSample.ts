import { latestGames } from '../../db/games.js';
import {
  MIN_REPORT_GAMES,
  MONTH_DAYS,
  type Sample,
  type Shortfall,
  sampleOf,
  type Window,
} from '../coach/sample.js';
import { DAY_MS } from '../model/outing.js';
import { Failure } from '../problem.js';
import { lichessAccount, type SyncProgress } from '../sites/sync.js';
import type { Services } from './services.js';

/** Games of one speed are picked here, not by Lichess, so a longer stretch is needed to find them in. */
const DEPTH_FOR_ONE_SPEED = 3;

const SHORTFALLS: readonly Shortfall[] = ['siteBusy', 'siteUnreachable', 'siteRefused'];

function depthOf({ maxGames, speed }: Window): number {
  return speed ? DEPTH_FOR_ONE_SPEED * maxGames : maxGames;
}

export function storedSample({ db }: Services, name: string, window: Window): Sample {
  const [account, depth] = [lichessAccount(name), depthOf(window)];
  const latest = latestGames(db, account, depth);
  // Games that earlier syncs left behind give last month's figures for a busy player.
  const monthAgoMs = (latest.at(0)?.playedAtMs ?? 0) - MONTH_DAYS * DAY_MS;
  const older = latestGames(db, account, depth, Math.min(monthAgoMs, latest.at(-1)?.playedAtMs ?? 0));
  const { earlier } = sampleOf(name, [...latest, ...older], window);
  return { ...sampleOf(name, latest, window), earlier };
}

/** If Lichess fails but enough games are stored, they are used, and the sample says so. */
export async function syncedSample(
  services: Services,
  name: string,
  window: Window,
  onProgress: (progress: SyncProgress) => void,
  freshMs?: number,
): Promise<Sample> {
  try {
    await services.sync.sync({ name, depth: depthOf(window), priority: 'command', onProgress, freshMs });
    return storedSample(services, name, window);
  } catch (error) {
    const shortfall = SHORTFALLS.find((kind) => error instanceof Failure && error.problem.kind === kind);
    const sample = shortfall && storedSample(services, name, window);
    if (!sample || sample.played.length < MIN_REPORT_GAMES) throw error;
    return { ...sample, shortfall };
  }
}
