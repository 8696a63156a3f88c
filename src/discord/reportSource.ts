import { accountOf } from '../../db/accounts.js';
import { saveUpload, uploadOf } from '../../db/uploads.js';
import type { Accounts } from '../app/accounts.js';
import { extractSample } from '../app/fileSample.js';
import { storedSample } from '../app/siteSample.js';
import { unlessDiskIsFull } from '../app/storage.js';
import type { Sample } from '../coach/sample.js';
import type { Window } from '../coach/window.js';
import type { Extract } from '../games/extract.js';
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

/** Keeps what the report used of a file, with the evals made so far, and returns its word. */
export function keepUpload({ interaction, services }: Context, extract: Extract): string {
  const games = extract.games.map((game) => services.analyst.withEvals(game));
  unlessDiskIsFull(() =>
    saveUpload(services.db, interaction.id, interaction.user.id, { ...extract, games }, Date.now()),
  );
  return `f:${interaction.id}`;
}

/** Nothing if the games are no longer stored. */
export function sampleFrom(context: Context, source: string, window: Window): Sample | undefined {
  const { db } = context.services;
  const [kind, name] = source.includes(':') ? source.split(':') : ['', source];
  if (kind === 'f') {
    const extract = uploadOf(db, name);
    return extract && extractSample(extract, window);
  }
  const sites = ONLINE_SITES.filter((site) => kind === 'b' || kind === SITES[site].mark);
  const accounts = kind === 'me' ? ownAccounts(context) : sites.map((site) => accountOf(site, name));
  const sample = accounts.length > 0 ? storedSample(db, accounts, window) : undefined;
  return sample?.played.length ? sample : undefined;
}
