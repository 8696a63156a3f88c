import { setTimeout as sleep } from 'node:timers/promises';
import { staleAccounts } from '../../db/links.js';
import { checkStandings, refreshAccount } from '../app/player/upkeep.js';
import type { Services } from '../app/runtime/services.js';
import { DAY_MS } from '../base/time.js';
import { ONLINE_SITES, type OnlineSite } from '../games/sites.js';

/** After each sync, the site rests for as long as it took, and for this at least. */
const LEAST_REST_MS = 1000;

async function keepUpWith(services: Services, site: OnlineSite, signal: AbortSignal): Promise<void> {
  const sinceMs = Date.now() - DAY_MS;
  await checkStandings(services, { site, sinceMs });
  for (const account of staleAccounts(services.db, site, sinceMs)) {
    const startMs = performance.now();
    if (signal.aborted || !(await refreshAccount(services, account, DAY_MS))) return;
    await sleep(Math.max(LEAST_REST_MS, performance.now() - startMs), undefined, { signal }).catch(() => {});
  }
}

/** Each leaderboard member is synced a day after their last sync, so the load is spread over the day as their use is. */
export async function syncStaleAccounts(services: Services, signal: AbortSignal): Promise<void> {
  await Promise.all(ONLINE_SITES.map((site) => keepUpWith(services, site, signal)));
}
