import { randomInt } from 'node:crypto';
import { accountOf, type NamedAccount } from '../../../db/accounts.js';
import { ownAssignments } from '../../../db/assignments.js';
import { forgetLessonPositions } from '../../../db/classLessons.js';
import { forgetOwnExercises } from '../../../db/exercises.js';
import { forgetFindings } from '../../../db/findings.js';
import { forgetAccount, forgetBooksInSteps, forgetUser } from '../../../db/forget.js';
import { CODE_LIFE_MS, type Link, linkOn, saveLink, saveStanding } from '../../../db/links.js';
import type { Database } from '../../../db/open.js';
import { forgetSummary } from '../../../db/summaries.js';
import { forgetWeekPlan } from '../../../db/weekPlans.js';
import type { Ticket } from '../../base/queue.js';
import { assignmentsOfKind } from '../../coach/training/assignment.js';
import type { OnlineSite } from '../../games/sites.js';
import type { Profile } from '../../sites/site.js';
import { range } from '../../stats/group.js';
import { inSlices } from '../runtime/eventLoop.js';
import type { Services } from '../runtime/services.js';
import { refreshAccount } from './upkeep.js';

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

function advance({ db, sync }: Services, userId: string, site: OnlineSite, profile: Profile): Link {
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
  if (old && old.id !== account.id) {
    forgetSummary(db, userId);
    forgetFindings(db, userId);
    forgetWeekPlan(db, userId);
    forgetOwnExercises(db, userId);
    forgetLessonPositions(db, userId);
  }
  if (old && forgetAccount(db, old)) sync.cancel(old);
  return link;
}

export interface Linked {
  readonly link: Link;
  /** Whether the profile has just been read in vain for a code that the member had. */
  readonly wasCodeMissed: boolean;
}

/** Links the account, or takes its link a step further: it comes back proven, or with a code that is still good. */
export async function linkAccount(
  services: Services,
  userId: string,
  { site, name }: NamedAccount,
  onPlace: Ticket['onPlace'],
): Promise<Linked> {
  const { db, sites, signal } = services;
  const oldCode = linkOn(db, userId, site)?.proof?.code;
  const profile = await sites[site].profile(name, { priority: 'command', owner: userId, onPlace, signal });
  const link = advance(services, userId, site, profile);
  saveStanding(db, link, profile.isFlagged, Date.now());
  // The games arrive while the player is busy with their profile.
  void refreshAccount(services, link);
  return { link, wasCodeMissed: link.proof?.code === oldCode };
}

/** Cancels what is under way for the member, and deletes all that is held. Returns whether there was any. */
export async function forgetMember(
  { db, work, sync, readGames }: Services,
  userId: string,
): Promise<boolean> {
  const pause = inSlices();
  work.cancel(userId);
  for (const _ of forgetBooksInSteps(db, userId)) await pause();
  work.cancel(userId);
  // They are not held by member, and are soon read again.
  readGames.ofMembers.clear();
  for (const { key } of assignmentsOfKind(ownAssignments(db, userId), 'prep'))
    readGames.ofOpponents.delete(key);
  const { wasKnown, accounts } = forgetUser(db, userId);
  for (const account of accounts) sync.cancel(account);
  return wasKnown;
}
