import { randomInt } from 'node:crypto';
import { accountOf, type NamedAccount } from '../../../db/accounts.js';
import { forgetAccount } from '../../../db/forget.js';
import { type Link, linkOn, saveLink, saveStanding } from '../../../db/links.js';
import type { Database } from '../../../db/open.js';
import type { OnlineSite } from '../../games/sites.js';
import { Failure } from '../../problem.js';
import type { Ticket } from '../../sites/queue.js';
import type { Profile } from '../../sites/site.js';
import { range } from '../../stats/group.js';
import { DAY_MS } from '../../time.js';
import { Allowance } from '../allowance.js';
import type { Services } from '../services.js';

/** Chess.com may show a change to a profile only a day later. */
const CODE_LIFE_MS = 3 * DAY_MS;
/** Without the characters that look alike on a phone. */
const CODE_ALPHABET = 'abcdefghjkmnpqrstuvwxyz23456789';

function newCode(): string {
  return `tabiya-${range(8)
    .map(() => CODE_ALPHABET[randomInt(CODE_ALPHABET.length)])
    .join('')}`;
}

/** Marks the link as proven if the profile shows its code, which is then spent. */
export function settleProof(db: Database, link: Link, { ownText }: Profile): Link {
  const { proof } = link;
  if (!proof || proof.expiresAtMs < Date.now() || !ownText.toLowerCase().includes(proof.code)) return link;
  const proven = { ...link, isProven: true, proof: undefined };
  saveLink(db, proven);
  return proven;
}

function advance(db: Database, userId: string, site: OnlineSite, profile: Profile): Link {
  const account = accountOf(site, profile.name);
  const old = linkOn(db, userId, site);
  if (old?.id === account.id && (old.isProven || (old.proof?.expiresAtMs ?? 0) > Date.now()))
    return settleProof(db, old, profile);
  const link = {
    ...account,
    userId,
    isProven: false,
    proof: { code: newCode(), expiresAtMs: Date.now() + CODE_LIFE_MS },
  };
  saveLink(db, link);
  if (old) forgetAccount(db, old);
  return link;
}

/** A hosted server may read about 380 of Lichess's profiles a day, which one impatient user could spend. */
const profileReads = new Allowance(8, 30 * 60_000);

/** Links the account, or takes its link a step further: it comes back proven, or with a code that is still good. */
export async function linkAccount(
  { db, sites }: Services,
  userId: string,
  { site, name }: NamedAccount,
  ticket: Ticket,
): Promise<Link> {
  const waitMs = profileReads.spend(userId);
  if (waitMs > 0) throw new Failure({ kind: 'cooldown', waitMs });
  const wasLinked = linkOn(db, userId, site) !== undefined;
  const profile = await sites[site].profile(name, ticket);
  // They asked to be forgotten while this waited.
  if (wasLinked && !linkOn(db, userId, site)) throw new Failure({ kind: 'linkFirst' });
  const link = advance(db, userId, site, profile);
  saveStanding(db, link, profile.isFlagged, Date.now());
  return link;
}
