import { practiceSince } from '../../../db/practice.js';
import { remindersOf, saveReminders } from '../../../db/reminders.js';
import { weekPlanOf } from '../../../db/weekPlans.js';
import { untilAborted, withTimeLimit } from '../../base/abort.js';
import { dayIn } from '../../base/calendar.js';
import { Failure, isFailure } from '../../base/problem.js';
import { HOUR_MS, WEEK_MS } from '../../base/time.js';
import type { TodayScreen } from '../../coach/training/today/screen.js';
import { isCurrent, type Week } from '../../coach/training/week/plan.js';
import {
  DEFAULT_REMINDER_HOUR,
  isTimeToRemind,
  LATEST_HOURS,
  NO_MESSAGES,
  type Reminders,
  wantsAny,
} from '../../coach/training/week/reminders.js';
import { accountsOf, loadMember } from '../member.js';
import { refreshAccount } from '../player/upkeep.js';
import type { Services } from '../runtime/services.js';
import { countDue, renewDeck } from './deck.js';
import { openToday } from './today.js';
import { timeZoneOf, type WeekRequest, weekOf } from './week.js';

export type ReminderChoices = Partial<
  Pick<Reminders, 'wantsPlan' | 'wantsDrills' | 'wantsToday' | 'hour' | 'timeZone'>
>;

/** What a direct message is to say. */
export type Reminder =
  | { readonly kind: 'plan'; readonly week: Week }
  | { readonly kind: 'drills'; readonly due: number }
  | { readonly kind: 'today'; readonly screen: TodayScreen };

const WANTS = { plan: 'wantsPlan', drills: 'wantsDrills', today: 'wantsToday' } as const;

/** Then the plan is made from the stored games, and the download goes on. */
const FRESHENING_MS = 60_000;

/** All are off until the member asks. */
export function presentReminders(services: Services, request: WeekRequest): Reminders {
  return (
    remindersOf(services.db, request.userId) ?? {
      ...NO_MESSAGES,
      hour: DEFAULT_REMINDER_HOUR,
      timeZone: timeZoneOf(services, request),
      wasRefused: false,
      // They have seen the present plan, if there is one.
      planSentAtMs: weekPlanOf(services.db, request.userId)?.madeAtMs ?? 0,
      drillsSentAtMs: 0,
      todayAskedAtMs: 0,
    }
  );
}

export function changeReminders(
  services: Services,
  request: WeekRequest,
  choices: ReminderChoices,
): Reminders {
  const old = presentReminders(services, request);
  const {
    wantsPlan = old.wantsPlan,
    wantsDrills = old.wantsDrills,
    wantsToday = old.wantsToday,
    hour = old.hour,
    timeZone = old.timeZone,
  } = choices;
  const todayAskedAtMs = wantsToday && !old.wantsToday ? Date.now() : old.todayAskedAtMs;
  const reminders = {
    ...old,
    wantsPlan,
    wantsDrills,
    wantsToday,
    todayAskedAtMs,
    hour,
    timeZone,
    wasRefused: false,
  };
  if (accountsOf(services, request.userId).length > 0) saveReminders(services.db, request.userId, reminders);
  else if (wantsAny(reminders)) throw new Failure({ kind: 'linkFirst' });
  return reminders;
}

export function isPlanOwed(
  { db }: Services,
  userId: string,
  { wantsPlan, planSentAtMs }: Reminders,
): boolean {
  const plan = weekPlanOf(db, userId);
  return wantsPlan && !(plan && isCurrent(plan, Date.now()) && plan.madeAtMs <= planSentAtMs);
}

/** A reminder that was not heeded is not repeated, and none comes on a day with a drill. */
function mayRemindOfDrills(
  { db }: Services,
  userId: string,
  { wantsDrills, drillsSentAtMs, timeZone }: Reminders,
): boolean {
  const days = practiceSince(db, userId, drillsSentAtMs).map((atMs) => dayIn(timeZone, atMs));
  return (
    wantsDrills && (drillsSentAtMs === 0 || days.length > 0) && !days.includes(dayIn(timeZone, Date.now()))
  );
}

/** None comes on a day with practice, or once a week of them has gone unanswered. */
function maySendToday(
  { db }: Services,
  userId: string,
  { wantsToday, todayAskedAtMs, drillsSentAtMs, timeZone }: Reminders,
): boolean {
  const days = practiceSince(db, userId, drillsSentAtMs - WEEK_MS).map((atMs) => dayIn(timeZone, atMs));
  const isNew = drillsSentAtMs - WEEK_MS < todayAskedAtMs;
  return wantsToday && (isNew || days.length > 0) && !days.includes(dayIn(timeZone, Date.now()));
}

async function fetchLatestGames(services: Services, userId: string): Promise<void> {
  const limit = { ms: FRESHENING_MS, reason: new Failure({ kind: 'pastDeadline' }), outer: services.signal };
  const refresh = (): Promise<unknown> =>
    Promise.all(
      accountsOf(services, userId).map((account) =>
        refreshAccount(services, account, HOUR_MS * LATEST_HOURS),
      ),
    );
  await withTimeLimit(limit, (signal) => untilAborted(refresh(), signal)).catch((error: unknown) => {
    if (!isFailure(error, 'pastDeadline')) throw error;
  });
}

export async function owedReminder(services: Services, userId: string): Promise<Reminder | undefined> {
  const reminders = remindersOf(services.db, userId);
  if (!reminders || !isTimeToRemind(reminders, Date.now())) return undefined;
  if (isPlanOwed(services, userId, reminders)) {
    await fetchLatestGames(services, userId);
    const week = await weekOf(services, { userId });
    if (week.plan) return { kind: 'plan', week };
  }
  if (maySendToday(services, userId, reminders)) {
    const screen = openToday(services, { userId });
    if (screen.kind !== 'end') return { kind: 'today', screen };
  }
  if (!mayRemindOfDrills(services, userId, reminders)) return undefined;
  renewDeck(services, loadMember(services, userId));
  const due = countDue(services, userId);
  return due > 0 ? { kind: 'drills', due } : undefined;
}

/**
 * Marks it as sent before it is, since a missing message is better than two. Returns the way to take that
 * back, or nothing if the member has stopped it meanwhile.
 */
export function claimReminder(
  { db }: Services,
  userId: string,
  { kind }: Reminder,
): (() => void) | undefined {
  const old = remindersOf(db, userId);
  if (!old?.[WANTS[kind]]) return undefined;
  const field = kind === 'plan' ? 'planSentAtMs' : 'drillsSentAtMs';
  const mark = (atMs: number): void =>
    saveReminders(db, userId, { ...(remindersOf(db, userId) ?? old), [field]: atMs });
  mark(Date.now());
  return (): void => mark(old[field]);
}

export function giveUpReminders({ db }: Services, userId: string): void {
  const old = remindersOf(db, userId);
  if (old) saveReminders(db, userId, { ...old, ...NO_MESSAGES, wasRefused: true });
}
