import { linkOn, linksOf } from '../../db/links.js';
import type { Sample } from '../coach/player/sample.js';
import { USUAL_WINDOW } from '../coach/player/window.js';
import { Failure, problemOf } from '../problem.js';
import type { Accounts } from './player/accounts.js';
import { type SampleRequest, storedSample, syncedSample } from './player/siteSample.js';
import { refreshAccount } from './player/upkeep.js';
import type { Services } from './runtime/services.js';

/** None if they have not linked. */
export function accountsOf({ db }: Services, userId: string): Accounts {
  return linksOf(db, userId);
}

/** From the stored games; nothing if they have not linked. */
export function memberSample(services: Services, userId: string): Sample | undefined {
  const accounts = accountsOf(services, userId);
  return accounts.length > 0 ? storedSample(services.db, accounts, USUAL_WINDOW) : undefined;
}

/** For whatever can do with the games already stored: waits for new ones only while that is quick. */
export async function freshenGames(
  services: Services,
  userId: string,
  onProgress: SampleRequest['onProgress'],
): Promise<void> {
  const accounts = accountsOf(services, userId);
  if (accounts.length === 0) return;
  await new Promise<unknown>((resolve, reject) => {
    const goOn = (stored: Sample): void => {
      for (const account of accounts) void refreshAccount(services, account);
      resolve(stored);
    };
    syncedSample(services, { accounts, window: USUAL_WINDOW, onProgress, onStoredGames: goOn }).then(
      resolve,
      reject,
    );
  }).catch((error: unknown) => {
    if (!problemOf(error)) throw error;
  });
}

/** Returns a check that fails once the member has linked another account in place of a present one. */
export function accountsGuard({ db }: Services, userId: string): () => void {
  const accounts = linksOf(db, userId);
  return (): void => {
    if (accounts.some(({ site, id }) => linkOn(db, userId, site)?.id !== id))
      throw new Failure({ kind: 'cancelled' });
  };
}
