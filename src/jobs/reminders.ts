import { wantedReminders } from '../../db/reminders.js';
import { onBehalfOf } from '../app/member.js';
import { EngineNeeded } from '../app/reports/analysis.js';
import { yieldToEventLoop } from '../app/runtime/eventLoop.js';
import {
  claimReminder,
  giveUpReminders,
  isPlanOwed,
  owedReminder,
  type Reminder,
} from '../app/training/reminders.js';
import { RequestQueue } from '../base/queue.js';
import { isTimeToRemind } from '../coach/training/week/reminders.js';
import { type Delivery, inDirectTurn, sendDirect } from '../discord/directMessage.js';
import { toMessage } from '../discord/message.js';
import { drillsMessage, planMessage, todayMessage } from '../view/replies/reminders.js';
import type { Reply } from '../view/reply.js';
import type { Bot } from './schedule.js';

/** For making one plan. What the engine has found by then is kept, so a later run goes on from there. */
const PLAN_MS = 3 * 60_000;

function messageFor(reminder: Reminder): Reply {
  if (reminder.kind === 'today') return todayMessage(reminder.screen);
  return reminder.kind === 'plan' ? planMessage(reminder.week) : drillsMessage(reminder.due);
}

/** Nothing if no message is owed. */
async function remind({ client, services, log }: Bot, userId: string): Promise<Delivery | undefined> {
  const reminder = await owedReminder(services, userId);
  if (!reminder) return undefined;
  const message = await toMessage(messageFor(reminder), userId);
  // Without the signal: a message that is ready goes out though its time has run out.
  return inDirectTurn({ priority: 'background', owner: userId }, async () => {
    const release = claimReminder(services, userId, reminder);
    if (!release) return undefined;
    const delivery = await sendDirect(client, log, userId, message);
    if (delivery === 'closed' || delivery === 'refused') release();
    if (delivery === 'closed') giveUpReminders(services, userId);
    return delivery;
  });
}

type Outcome = 'done' | 'needsEngine' | 'endsRun';

/**
 * Sends what is due: first all that needs no engine, and then the plans that do. Runs may overlap, so that
 * those plans hold up nobody whose hour comes meanwhile.
 */
export class ReminderRuns {
  /** Members whom a run has still to deal with. */
  private readonly taken: Set<string> = new Set();
  /** They go last, in case the fault was in that one message and would end every run at the same place. */
  private readonly lastRefused: Set<string> = new Set();
  /** A plan that is being made holds all of its member's games in memory. */
  private readonly slowPlans: RequestQueue = new RequestQueue();

  constructor(private readonly bot: Bot) {}

  async run(signal: AbortSignal): Promise<void> {
    const left = new Set(this.dueMembers());
    for (const userId of left) this.taken.add(userId);
    try {
      for (const isWithoutSearches of [true, false]) {
        for (const userId of left) {
          const attempt = (): Promise<Outcome> => this.attempt(userId, isWithoutSearches, signal);
          const outcome = await (isWithoutSearches
            ? attempt()
            : this.slowPlans.run({ priority: 'background' }, attempt));
          if (outcome === 'endsRun') return;
          if (outcome === 'needsEngine') continue;
          left.delete(userId);
          this.taken.delete(userId);
        }
      }
    } finally {
      for (const userId of left) this.taken.delete(userId);
    }
  }

  /** Drills before plans, which may have to wait for a site. */
  private dueMembers(): string[] {
    const { services } = this.bot;
    const wanted = wantedReminders(services.db);
    for (const userId of this.lastRefused) if (!wanted.has(userId)) this.lastRefused.delete(userId);
    return [...wanted]
      .filter(([userId, reminders]) => !this.taken.has(userId) && isTimeToRemind(reminders, Date.now()))
      .map(([userId, reminders]) => ({
        userId,
        refused: Number(this.lastRefused.has(userId)),
        plan: Number(isPlanOwed(services, userId, reminders)),
      }))
      .sort((a, b) => a.refused - b.refused || a.plan - b.plan)
      .map(({ userId }) => userId);
  }

  private async attempt(userId: string, isWithoutSearches: boolean, signal: AbortSignal): Promise<Outcome> {
    const { bot } = this;
    await yieldToEventLoop();
    if (signal.aborted) return 'endsRun';
    try {
      const delivery = await onBehalfOf(
        { ...bot.services, isWithoutSearches },
        userId,
        (services) => remind({ ...bot, services }, userId),
        PLAN_MS,
      );
      if (delivery === 'refused') this.lastRefused.add(userId);
      else this.lastRefused.delete(userId);
      return delivery === 'refused' || delivery === 'unknown' ? 'endsRun' : 'done';
    } catch (error) {
      if (error instanceof EngineNeeded) return 'needsEngine';
      bot.log.error({ err: error }, 'a reminder failed');
      return 'done';
    }
  }
}
