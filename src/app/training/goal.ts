import { deleteAssignments, ownAssignments, saveAssignment } from '../../../db/assignments.js';
import { foundTimes } from '../../../db/drills.js';
import { type Clash, clashesWith } from '../../coach/repertoire/chosenMoves.js';
import { type LineToLearn, ownPlies } from '../../coach/repertoire/lineToLearn.js';
import { type Activity, assignmentsOfKind } from '../../coach/training/assignment.js';
import { answerTo } from '../../coach/training/cards.js';
import type { Goal, GoalStatus } from '../../coach/training/goal.js';
import { goalId, goalOn, goalProgress, subjectOfGoal } from '../../coach/training/goal.js';
import { accountsOf, loadMember } from '../member.js';
import type { Accounts } from '../player/accounts.js';
import { playedSince } from '../player/siteSample.js';
import type { Services } from '../runtime/services.js';
import { presentGoal, takeOn } from './assignments.js';
import { dropClashing } from './chosenMoves.js';
import { renewDeck } from './deck.js';

type GoalAction = 'share' | 'hide' | 'drop';

export function storedGoal({ db }: Services, userId: string): Goal | undefined {
  return assignmentsOfKind(ownAssignments(db, userId), 'goal').at(0);
}

export function goalStatus(
  services: Services,
  userId: string,
  accounts: Accounts = accountsOf(services, userId),
): GoalStatus | undefined {
  const { db, model } = services;
  const member = storedGoal(services, userId) && loadMember(services, userId);
  const goal = member && presentGoal(services, member);
  if (!goal) return undefined;
  const { homework, deliberate } = member.repertoire.chosen;
  const activity: Activity = {
    games: playedSince(db, accounts, goal.setAtMs),
    foundAtMs: foundTimes(db, userId),
    answerTo: (card) => answerTo(member, card),
  };
  return {
    goal: goalProgress(model().expectation, goal, activity),
    isLinked: accounts.length > 0,
    clashes: clashesWith({ homework, deliberate }, ownPlies(subjectOfGoal(goal))),
  };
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

/** If there are clashes that have yet to be agreed to, nothing changes. */
export function setGoal(
  services: Services,
  userId: string,
  wanted: LineToLearn,
  isAgreed: boolean,
): { readonly clashes: readonly Clash[]; readonly status?: GoalStatus } {
  const member = loadMember(services, userId);
  const content = goalOn(member, wanted);
  const old = presentGoal(services, member);
  // A second press on the same line must not wipe its record.
  if (old && goalId(old) === goalId(content)) return { clashes: [], status: goalStatus(services, userId) };
  const subject = subjectOfGoal(content);
  const clashes = clashesWith({ ...member.repertoire.chosen, goal: undefined }, ownPlies(subject));
  if (clashes.length > 0 && !isAgreed) return { clashes };
  dropClashing(services, userId, clashes);
  takeOn<Goal>(
    services,
    userId,
    { kind: 'goal', ...content, setAtMs: Date.now(), isShared: false },
    () => true,
  );
  const status = goalStatus(services, userId);
  return { clashes: [], status: status && { ...status, replaced: old && subjectOfGoal(old) } };
}

/** Returns false, and changes nothing, if the member has a goal that is not the one meant. */
export function changeGoal(
  services: Services,
  userId: string,
  action: GoalAction,
  isMeant: (goal: Goal) => boolean,
): boolean {
  const stored = storedGoal(services, userId);
  if (!stored) return true;
  const present = presentGoal(services, loadMember(services, userId)) ?? stored;
  if (![stored, present].some(isMeant)) return false;
  if (action === 'drop') deleteAssignments(services.db, [present]);
  else saveAssignment(services.db, userId, { ...present, isShared: action === 'share' });
  renewDeck(services, loadMember(services, userId));
  return true;
}
