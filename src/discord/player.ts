import { accountOf } from '../../db/accounts.js';
import { linksOf } from '../../db/links.js';
import { type Accounts, type SampleRequest, syncedSample } from '../app/siteSample.js';
import { DEFAULT_WINDOW, type Sample } from '../coach/sample.js';
import { Failure } from '../problem.js';
import { parseUsername } from '../sites/username.js';
import { progressLine } from '../view/replies/progress.js';
import type { Call, Context } from './command.js';

export function fetchSample(
  { services, showProgress }: Context,
  accounts: Accounts,
  more: Partial<Pick<SampleRequest, 'window' | 'freshMs' | 'onFirstGames'>> = {},
): Promise<Sample> {
  return syncedSample(services, {
    accounts,
    window: { maxGames: DEFAULT_WINDOW },
    onProgress: (account, progress) => showProgress(progressLine(account, progress)),
    ...more,
  });
}

export function ownAccounts({ interaction, services }: Context): Accounts {
  return linksOf(services.db, interaction.user.id);
}

/** The player in the option `username`, or else the caller; none if they have not linked. */
export function namedAccounts(call: Call): Accounts {
  const typed = call.interaction.options.getString('username');
  return typed === null ? ownAccounts(call) : [accountOf('lichess', parseUsername(typed))];
}

export function requireAccounts(call: Call): Accounts {
  const accounts = namedAccounts(call);
  if (accounts.length === 0) throw new Failure({ kind: 'notLinked' });
  return accounts;
}

/** For commands that can do with the games already stored, if a site fails. */
export async function fetchOwnGames(context: Context): Promise<void> {
  const accounts = ownAccounts(context);
  if (accounts.length === 0) return;
  await fetchSample(context, accounts).catch((error: unknown) => {
    if (!(error instanceof Failure)) throw error;
  });
}
