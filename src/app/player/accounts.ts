import { accountOf, type NamedAccount } from '../../../db/accounts.js';
import { playerId } from '../../games/game.js';
import { ONLINE_SITES } from '../../games/sites.js';
import { parseUsername } from '../../sites/username.js';

/** One person's accounts, at most one a site. The first gives the name. */
export type Accounts = readonly NamedAccount[];

export const SITE_CHOICES = [...ONLINE_SITES, 'both'] as const;

export type SiteChoice = (typeof SITE_CHOICES)[number];

/** The site is the one in the address, or the one chosen, or the one where `known` has that name, or Lichess. */
export function accountsTyped(typed: string, choice: SiteChoice | undefined, known: Accounts = []): Accounts {
  const { name, site } = parseUsername(typed);
  const chosen = site ?? choice ?? known.find(({ id }) => id === playerId(name))?.site ?? 'lichess';
  return (chosen === 'both' ? ONLINE_SITES : [chosen]).map((each) => accountOf(each, name));
}
