import { setTimeout as sleep } from 'node:timers/promises';
import { linkOn, linksAwaitingProof, staleAccounts } from '../../db/links.js';
import { guildsWithStudents } from '../../db/students.js';
import { settleProof } from '../app/player/linking.js';
import { checkStandings, refreshAccount } from '../app/player/upkeep.js';
import type { Services } from '../app/runtime/services.js';
import { Failure, isFailure } from '../base/problem.js';
import { DAY_MS } from '../base/time.js';
import { dropDeparted } from '../discord/members.js';
import { ONLINE_SITES, type OnlineSite, SITES } from '../games/sites.js';
import type { Bot } from './schedule.js';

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

/** Each leaderboard member and student is synced a day after their last sync, so the load is spread over the day as their use is. */
export async function syncStaleAccounts(services: Services, signal: AbortSignal): Promise<void> {
  await Promise.all(ONLINE_SITES.map((site) => keepUpWith(services, site, signal)));
}

/** Chess.com may show a new code only a day later, so the bot keeps looking on the player's behalf. */
export async function recheckProofs({ db, sites }: Services, signal: AbortSignal): Promise<void> {
  const cached = ONLINE_SITES.filter((site) => SITES[site].codePlace.isCached);
  for (const { userId, site, id, name } of cached.flatMap((each) =>
    linksAwaitingProof(db, each, Date.now()),
  )) {
    if (signal.aborted) return;
    try {
      const profile = await sites[site].profile(name, { priority: 'background' });
      const link = linkOn(db, userId, site);
      if (link?.id === id) settleProof(db, link, profile);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      if (!isFailure(error, 'closedAccount', 'unknownAccount', 'siteFault')) return;
    }
  }
}

export async function dropDepartedStudents(
  { client, services: { db } }: Bot,
  signal: AbortSignal,
): Promise<void> {
  for (const guildId of guildsWithStudents(db)) {
    if (signal.aborted) return;
    await dropDeparted(client, db, 'students', guildId, Number.POSITIVE_INFINITY);
  }
}
