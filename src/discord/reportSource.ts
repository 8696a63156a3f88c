import { accountOf } from '../../db/accounts.js';
import type { Accounts } from '../app/player/accounts.js';
import { storedSampleSteps } from '../app/player/siteSample.js';
import { keptSample } from '../app/player/uploadReader.js';
import { inSteps } from '../app/runtime/eventLoop.js';
import type { Sample } from '../coach/player/sample.js';
import type { Window } from '../coach/player/window.js';
import { ONLINE_SITES, SITES } from '../games/sites.js';
import type { Context } from './command.js';
import { ownAccounts } from './player.js';

/**
 * A button names its report's games in a word: a site's mark, a colon and a name; `b:` and one
 * name on both sites; `me:` for the owner's two accounts; or `f:` and an upload's id.
 */
export function sourceOf([first, second]: Accounts): string {
  if (second) return first.id === second.id ? `b:${first.name}` : 'me:';
  return `${SITES[first.site].mark}:${first.name}`;
}

export function uploadSource(id: string): string {
  return `f:${id}`;
}

function partsOf(source: string): string[] {
  return source.includes(':') ? source.split(':') : ['', source];
}

/** Without a source, the caller's own. */
export function accountsIn(context: Context, source: string = 'me:'): Accounts {
  const [kind, name] = partsOf(source);
  const sites = ONLINE_SITES.filter((site) => kind === 'b' || kind === SITES[site].mark);
  return kind === 'me' ? ownAccounts(context) : sites.map((site) => accountOf(site, name));
}

/** Nothing if the games are no longer stored. */
export async function sampleFrom(
  context: Context,
  source: string,
  window: Window,
): Promise<Sample | undefined> {
  const { services } = context;
  const [kind, name] = partsOf(source);
  if (kind === 'f') return keptSample(services, name, window);
  const accounts = accountsIn(context, source);
  const sample =
    accounts.length > 0 ? await inSteps(storedSampleSteps(services.db, accounts, window)) : undefined;
  return sample?.games.length ? sample : undefined;
}
