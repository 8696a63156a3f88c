import { replaceCards } from '../../../db/cards.js';
import { deleteGoal, goalOf, saveGoal } from '../../../db/goals.js';
import type { CoachedPlayer } from '../../coach/player/coachedPlayer.js';
import { NO_GAMES } from '../../coach/player/sample.js';
import {
  type Goal,
  type GoalProgress,
  type GoalStatus,
  goalId,
  type LineToLearn,
  progressOf,
  teachable,
} from '../../coach/training/goal.js';
import { accountsOf, memberSample } from '../member.js';
import type { Accounts } from '../player/accounts.js';
import { askedBy } from '../player/deliberateMoves.js';
import { playedSince } from '../player/siteSample.js';
import { coach } from '../reports/analysis.js';
import type { Services } from '../runtime/services.js';

export type GoalAction = 'share' | 'hide' | 'drop';

export function coachMember(services: Services, userId: string): CoachedPlayer {
  return coach(askedBy(services, userId), memberSample(services, userId) ?? NO_GAMES);
}

export function goalProgress({ db, model }: Services, goal: Goal, accounts: Accounts): GoalProgress {
  return progressOf(model().expectation, goal, playedSince(db, accounts, goal.setAtMs));
}

/** As it is shown and drilled. */
export function presentGoal(services: Services, userId: string, player?: CoachedPlayer): Goal | undefined {
  const stored = goalOf(services.db, userId);
  return stored && { ...stored, ...teachable((player ?? coachMember(services, userId)).judge, stored) };
}

export function goalStatus(services: Services, userId: string): GoalStatus | undefined {
  const goal = presentGoal(services, userId);
  const accounts = accountsOf(services, userId);
  return goal && { goal, progress: goalProgress(services, goal, accounts), isLinked: accounts.length > 0 };
}

/** For a report on those accounts, if they are the member's own. */
export function goalStatusAbout(
  services: Services,
  userId: string,
  accounts: Accounts,
): GoalStatus | undefined {
  const own = accountsOf(services, userId);
  const isOwn = accounts.every(({ site, id }) => own.some((link) => link.site === site && link.id === id));
  return isOwn ? goalStatus(services, userId) : undefined;
}

export function setGoal(services: Services, userId: string, chosen: LineToLearn): GoalStatus | undefined {
  const player = coachMember(services, userId);
  const line = teachable(player.judge, chosen);
  const old = presentGoal(services, userId, player);
  // A second press on the same line must not wipe its record.
  if (old && goalId(old) === goalId(line)) return goalStatus(services, userId);
  saveGoal(services.db, userId, { ...line, setAtMs: Date.now(), isShared: false });
  replaceCards(services.db, userId, { goal: [] }, Date.now());
  const status = goalStatus(services, userId);
  return status && { ...status, replaced: old };
}

/** Returns false, and changes nothing, if the member has a goal that is not the one meant. */
export function changeGoal(
  services: Services,
  userId: string,
  action: GoalAction,
  isMeant: (goal: Goal) => boolean,
): boolean {
  const { db } = services;
  const stored = goalOf(db, userId);
  if (!stored) return true;
  if (![stored, presentGoal(services, userId) ?? stored].some(isMeant)) return false;
  if (action === 'drop') {
    deleteGoal(db, userId);
    replaceCards(db, userId, { goal: [] }, Date.now());
  } else saveGoal(db, userId, { ...stored, isShared: action === 'share' });
  return true;
}
