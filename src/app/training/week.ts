import { foundTimes } from '../../../db/drills.js';
import { unlessDiskIsFull } from '../../../db/fullDisk.js';
import { guildOf } from '../../../db/guilds.js';
import { practiceSince } from '../../../db/practice.js';
import { remindersOf } from '../../../db/reminders.js';
import { basisOf, storedSummary } from '../../../db/summaries.js';
import { markShown, saveWeekPlan, weekPlanOf } from '../../../db/weekPlans.js';
import { countDays } from '../../base/calendar.js';
import { Failure } from '../../base/problem.js';
import { type Advice, adviceOn } from '../../coach/findings/advice.js';
import { findingId, isMistake, type MistakeFinding } from '../../coach/findings/finding.js';
import { NO_FINDINGS } from '../../coach/findings/findings.js';
import { withChosen } from '../../coach/player/coachedPlayer.js';
import { MIN_REPORT_GAMES } from '../../coach/player/sample.js';
import { assignmentsOfKind } from '../../coach/training/assignment.js';
import { answerTo } from '../../coach/training/cards.js';
import type { NoPlanReason, Week, WeekPlan } from '../../coach/training/week/plan.js';
import { chooseTasks, isCurrent, withHomework } from '../../coach/training/week/plan.js';
import type { TaskProgress, WeekActivity } from '../../coach/training/week/progress.js';
import { isAboutTheme, recapOf, taskProgress } from '../../coach/training/week/progress.js';
import { type LearningTask, pastTask, presentTask } from '../../coach/training/week/tasks.js';
import { orderIfShort } from '../exercises/stock.js';
import { accountsGuard, loadMember, type Member, memberSample } from '../member.js';
import { summarise } from '../player/backgroundAnalysis.js';
import { memberFindings } from '../player/findings.js';
import { engineState, judged, type ScanProgress, scanOpenings } from '../reports/analysis.js';
import { yieldToEventLoop } from '../runtime/eventLoop.js';
import type { Services } from '../runtime/services.js';
import { activityOf, homeworkOf } from './assignments.js';
import { countDue, renewDeck, renewWholeDeck } from './deck.js';

export interface WeekRequest {
  readonly userId: string;
  /** The server that it is asked in. Its time zone is the member's, unless they have given their own. */
  readonly guildId?: string;
  readonly onScan?: (progress: ScanProgress) => void;
}

export function timeZoneOf({ db }: Services, { userId, guildId }: WeekRequest): string {
  return remindersOf(db, userId)?.timeZone ?? (guildId ? guildOf(db, guildId).timeZone : 'UTC');
}

function learningTasks(member: Member): LearningTask[] {
  return assignmentsOfKind(member.assignments, 'task').flatMap((task) => presentTask(member, task) ?? []);
}

async function progressOn(services: Services, member: Member, plan: WeekPlan): Promise<TaskProgress[]> {
  const { db } = services;
  const { userId, scansWithLines: scans } = member;
  const learning = learningTasks(member);
  const activity: WeekActivity = {
    ...(await activityOf(services, userId, [{ setAtMs: plan.madeAtMs }], (card) => answerTo(member, card))),
    scans,
    practisedDays: countDays(plan.timeZone, practiceSince(db, userId, plan.madeAtMs)),
    mended: storedSummary(db, userId)?.mended ?? [],
  };
  if (learning.some(isAboutTheme)) await scanOpenings(services, member, activity.games, () => {});
  return [...learning, ...plan.habits].map((task) => taskProgress(task, activity));
}

function currentPlan({ db }: Services, userId: string): WeekPlan | undefined {
  const plan = weekPlanOf(db, userId);
  return plan && isCurrent(plan, Date.now()) ? plan : undefined;
}

async function newPlan(
  services: Services,
  request: WeekRequest,
  before: Member,
): Promise<WeekPlan | NoPlanReason> {
  const { db } = services;
  const { userId, onScan } = request;
  if (before.sample.games.length < MIN_REPORT_GAMES)
    return basisOf(db, userId) === undefined ? 'unfetched' : 'tooFewGames';
  const requireSameAccounts = accountsGuard(services, userId);
  const { findings } = await summarise(services, before, onScan);
  await yieldToEventLoop();
  const member = await renewWholeDeck(services, before);
  await yieldToEventLoop();
  const last = weekPlanOf(db, userId);
  const recap = last ? recapOf(await progressOn(services, member, last), last.shown) : [];
  const madeAtMs = Date.now();
  const training = {
    findings,
    due: countDue(services, userId),
    lastTasks: recap,
    foundAtMs: foundTimes(db, userId),
    nowMs: madeAtMs,
  };
  // The last plan's moves end with it.
  const player = withChosen(member, { ...member.repertoire.chosen, task: undefined });
  const tasks = await judged(services, player, () => chooseTasks(player, training));
  requireSameAccounts();
  // A plan stays for a week, so it must not rest on half of an analysis.
  if (services.signal?.aborted || engineState(services) === 'failed') return 'unanalysed';
  const plan = {
    madeAtMs,
    timeZone: timeZoneOf(services, request),
    habits: tasks.filter((each) => each.kind !== 'task'),
    recap,
    shown: 0,
  };
  // Another command may have made one meanwhile.
  if (tasks.length + recap.length > 0 && !currentPlan(services, userId))
    saveWeekPlan(
      db,
      userId,
      plan,
      tasks.filter((each) => each.kind === 'task'),
    );
  return currentPlan(services, userId) ?? 'nothingFound';
}

/** From the stored games. The first call of a week makes its plan. */
export async function weekOf(services: Services, request: WeekRequest): Promise<Week> {
  const { db } = services;
  const { userId } = request;
  const sample = memberSample(services, userId);
  if (!sample) throw new Failure({ kind: 'linkFirst' });
  // So that Today has exercises by the time that it is pressed.
  orderIfShort(services, loadMember(services, userId, sample));
  const made =
    currentPlan(services, userId) ?? (await newPlan(services, request, loadMember(services, userId, sample)));
  const plan = typeof made === 'string' ? undefined : made;
  const member = loadMember(services, userId, sample);
  const tasks = plan ? await progressOn(services, member, plan) : [];
  const items = withHomework(await homeworkOf(services, userId), tasks);
  unlessDiskIsFull(() => {
    renewDeck(services, member);
    markShown(db, userId, items.tasks.length);
  });
  const ofEmptyPlan = tasks.length === 0 ? 'nothingFound' : undefined;
  const recap = (plan?.recap ?? []).flatMap((task): TaskProgress | TaskProgress[] =>
    task.kind === 'task' ? (pastTask(member, task) ?? []) : task,
  );
  return {
    plan: plan && { ...plan, recap },
    noPlanReason: typeof made === 'string' ? made : ofEmptyPlan,
    ...items,
    due: countDue(services, userId),
    months: storedSummary(db, userId)?.months ?? [],
    lastGame: sample.games.at(0),
  };
}

/** Of the member's latest plan, by the position that it started with. */
export function learningTaskAt(member: Member, position: number): LearningTask {
  const tasks = assignmentsOfKind(member.assignments, 'task');
  const stored =
    tasks.find(({ cards }) => cards[0].position === position) ??
    tasks.find(({ cards }) => cards.some((card) => card.position === position));
  const task = stored && presentTask(member, stored);
  if (!task) throw new Failure({ kind: 'taskGone' });
  return task;
}

/** Nothing if the games no longer show it. */
export async function findingBehind(
  services: Services,
  member: Member,
  { finding }: LearningTask,
): Promise<Advice<MistakeFinding> | undefined> {
  const { findings } = finding ? await memberFindings(services, member) : NO_FINDINGS;
  const same = findings.filter(isMistake).filter((each) => findingId(each) === finding?.id);
  return (await judged(services, member, () => adviceOn(member, same))).at(0);
}
