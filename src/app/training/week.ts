import { bookOf } from '../../../db/books.js';
import { replaceCards } from '../../../db/cards.js';
import { countLearnt, drillAt, makeDue } from '../../../db/drills.js';
import { unlessDiskIsFull } from '../../../db/fullDisk.js';
import { guildOf } from '../../../db/guilds.js';
import { inTransaction } from '../../../db/open.js';
import { practiceSince } from '../../../db/practice.js';
import { remindersOf } from '../../../db/reminders.js';
import { basisOf, storedSummary } from '../../../db/summaries.js';
import { markShown, saveWeekPlan, weekPlanOf } from '../../../db/weekPlans.js';
import { countDays } from '../../calendar.js';
import { COLOURS } from '../../chess/colour.js';
import { lineOf } from '../../chess/line.js';
import { costedIn } from '../../coach/findings/brief.js';
import { findingId } from '../../coach/findings/finding.js';
import { type CostedMistake, mistakesSteps } from '../../coach/findings/findings.js';
import { MIN_REPORT_GAMES, NO_GAMES } from '../../coach/player/sample.js';
import { type Clash, clashesWith } from '../../coach/repertoire/book/edit.js';
import type { Homework } from '../../coach/training/homework.js';
import type { DrillStep } from '../../coach/training/question.js';
import { chooseTasks, isCurrent, type Training, type WeekPlan } from '../../coach/training/week/plan.js';
import {
  type Activity,
  isAboutTheme,
  type TaskProgress,
  taskProgress,
} from '../../coach/training/week/progress.js';
import { type LearningTask, taskKey } from '../../coach/training/week/task.js';
import { type NoPlanReason, type Week, withHomework } from '../../coach/training/week/week.js';
import { Failure } from '../../problem.js';
import { accountsGuard, accountsOf } from '../member.js';
import { coachWholly, summarise } from '../player/findings.js';
import { playedSinceSteps } from '../player/siteSample.js';
import { coach, engineState, judged, scanOpenings } from '../reports/analysis.js';
import type { ScanProgress } from '../reports/reports.js';
import { inSteps, yieldToEventLoop } from '../runtime/eventLoop.js';
import type { Services } from '../runtime/services.js';
import { dealHomework, ownHomework, ownHomeworkWithId } from './assignments.js';
import { countDue, drillPositions, renewDeck } from './drill.js';

export interface WeekRequest {
  readonly userId: string;
  /** The server that it is asked in. Its time zone is the member's, unless they have given their own. */
  readonly guildId?: string;
  readonly onScan?: (progress: ScanProgress) => void;
}

export function timeZoneOf({ db }: Services, { userId, guildId }: WeekRequest): string {
  return remindersOf(db, userId)?.timeZone ?? (guildId ? guildOf(db, guildId).timeZone : 'UTC');
}

async function progressOn(services: Services, userId: string, plan: WeekPlan): Promise<TaskProgress[]> {
  const { db } = services;
  const games = await inSteps(playedSinceSteps(db, accountsOf(services, userId), plan.madeAtMs));
  const { scans } = coach(services, NO_GAMES);
  if (plan.tasks.some((task) => task.kind === 'learn' && isAboutTheme(task)))
    await scanOpenings(services, { scans }, games, () => {});
  const activity: Activity = {
    games,
    scans,
    practisedDays: countDays(plan.timeZone, practiceSince(db, userId, plan.madeAtMs)),
    learntAmong: (cards) => countLearnt(db, userId, cards, plan.madeAtMs),
    mended: storedSummary(db, userId)?.mended ?? [],
  };
  return plan.tasks.map((task) => taskProgress(task, activity));
}

function currentPlan({ db }: Services, userId: string): WeekPlan | undefined {
  const plan = weekPlanOf(db, userId);
  return plan && isCurrent(plan, Date.now()) ? plan : undefined;
}

function keepPlan({ db }: Services, userId: string, plan: WeekPlan): void {
  const cards = plan.tasks.flatMap((task) => (task.kind === 'learn' ? task.cards : []));
  inTransaction(db, () => {
    saveWeekPlan(db, userId, plan);
    replaceCards(db, userId, { week: cards }, plan.madeAtMs);
    for (const { position } of cards) makeDue(db, userId, position, plan.madeAtMs);
  });
}

async function newPlan(services: Services, request: WeekRequest): Promise<WeekPlan | NoPlanReason> {
  const { db } = services;
  const { userId, onScan } = request;
  const player = await coachWholly(services, userId);
  if (player.sample.played.length < MIN_REPORT_GAMES)
    return basisOf(db, userId) === undefined ? 'unfetched' : 'tooFewGames';
  const requireSameAccounts = accountsGuard(services, userId);
  await summarise(services, userId, player, onScan);
  await yieldToEventLoop();
  await renewDeck(services, userId, player);
  await yieldToEventLoop();

  const last = weekPlanOf(db, userId);
  const lastTasks = last?.tasks.slice(0, last.shown) ?? [];
  const recap = last ? await progressOn(services, userId, { ...last, tasks: lastTasks }) : [];
  const training: Training = {
    books: COLOURS.map((colour) => bookOf(db, userId, colour)),
    due: countDue(services, userId),
    drillAt: (position) => drillAt(db, userId, position),
    lastTasks,
  };
  const { tasks } = await judged(services, async () =>
    chooseTasks(player, training, await inSteps(mistakesSteps(player, undefined))),
  );
  requireSameAccounts();
  // A plan stays for a week, so it must not rest on half of an analysis.
  if (services.signal?.aborted || engineState(services) === 'failed') return 'unanalysed';
  // Another command may have made one meanwhile.
  if (tasks.length + recap.length > 0 && !currentPlan(services, userId))
    keepPlan(services, userId, {
      madeAtMs: Date.now(),
      timeZone: timeZoneOf(services, request),
      tasks,
      recap,
      shown: 0,
    });
  return currentPlan(services, userId) ?? 'nothingFound';
}

/** From the stored games. The first call of a week makes its plan. */
export async function weekOf(services: Services, request: WeekRequest): Promise<Week> {
  const { db } = services;
  const { userId } = request;
  if (accountsOf(services, userId).length === 0) throw new Failure({ kind: 'linkFirst' });
  const made = currentPlan(services, userId) ?? (await newPlan(services, request));
  const plan = typeof made === 'string' ? undefined : made;
  const items = withHomework(
    ownHomework(services, userId),
    plan ? await progressOn(services, userId, plan) : [],
  );
  unlessDiskIsFull(() => {
    dealHomework(services, userId);
    markShown(db, userId, items.tasks.length);
  });
  const ofEmptyPlan = plan?.tasks.length === 0 ? 'nothingFound' : undefined;
  return {
    plan,
    lack: typeof made === 'string' ? made : ofEmptyPlan,
    ...items,
    due: countDue(services, userId),
    months: storedSummary(db, userId)?.months ?? [],
  };
}

/** Of the member's latest plan, by the position that it starts with. */
export function learningTaskAt({ db }: Services, userId: string, position: number): LearningTask {
  const task = weekPlanOf(db, userId)?.tasks.find((each) => taskKey(each) === String(position));
  if (task?.kind !== 'learn') throw new Failure({ kind: 'taskGone' });
  return task;
}

/** Nothing if the games no longer show it. */
export async function findingBehind(
  services: Services,
  userId: string,
  { finding }: LearningTask,
): Promise<CostedMistake | undefined> {
  const player = await coachWholly(services, userId);
  const report = await judged(services, () => inSteps(mistakesSteps(player, engineState(services))));
  return costedIn(report).find((each) => findingId(each) === finding?.id);
}

/** What is still to learn of it, or else all of it again. */
export function drillHomework(services: Services, userId: string, id: number): DrillStep {
  const { cards, setAtMs } = ownHomeworkWithId(services, userId, id).homework;
  dealHomework(services, userId, id);
  const open = cards.filter((card) => countLearnt(services.db, userId, [card], setAtMs) === 0);
  return drillPositions(
    services,
    userId,
    (open.length > 0 ? open : cards).map(({ position }) => position),
  );
}

/** The book's moves in the positions where the homework has another. */
export function homeworkClashes({ db }: Services, userId: string, { colour, cards }: Homework): Clash[] {
  return clashesWith(
    bookOf(db, userId, colour),
    cards.map(({ moves, answer }) => lineOf([...moves, answer]).slice(-1)),
  );
}
