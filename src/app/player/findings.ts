import { untilCancelled } from '../../../db/open.js';
import {
  basisOf,
  hasSummaryOn,
  saveSummary,
  storedSummary,
  usersWithStaleSummary,
} from '../../../db/summaries.js';
import { withTimeLimit } from '../../abort.js';
import { withEarlierMonths } from '../../coach/club/summary/months.js';
import { type Summary, summaryOf } from '../../coach/club/summary/summary.js';
import type { CoachedPlayer } from '../../coach/player/coachedPlayer.js';
import { NO_GAMES } from '../../coach/player/sample.js';
import { USUAL_WINDOW } from '../../coach/player/window.js';
import { Failure, isFailure } from '../../problem.js';
import { accountsGuard, accountsOf, memberSample } from '../member.js';
import { coach, judged, scanOpenings } from '../reports/analysis.js';
import type { ScanProgress } from '../reports/reports.js';
import { inSteps, yieldToEventLoop } from '../runtime/eventLoop.js';
import type { Services } from '../runtime/services.js';
import { askedBy } from './deliberateMoves.js';
import { olderGamesSteps } from './siteSample.js';

const CONFIRMING_MS = 5 * 60_000;
/** For one member, when nobody is waiting. */
const BACKGROUND_MS = 10 * 60_000;

/** With their older games, as `/mistakes` has them. */
export async function coachWholly(services: Services, userId: string): Promise<CoachedPlayer> {
  const sample = memberSample(services, userId);
  const whole =
    sample && (await inSteps(olderGamesSteps(services, sample, accountsOf(services, userId), USUAL_WINDOW)));
  return coach(askedBy(services, userId), whole ?? NO_GAMES);
}

/** Has the engine go through what it lacks of the member's latest games, and stores what it finds. */
export async function summarise(
  services: Services,
  userId: string,
  player: CoachedPlayer,
  onScan: (progress: ScanProgress) => void = (): void => {},
): Promise<Summary> {
  const { db } = services;
  const { played } = player.sample;
  const basis = basisOf(db, userId) ?? '';
  const requireSameAccounts = accountsGuard(services, userId);
  await scanOpenings(services, player, played, (scanned) => onScan({ scanned, games: played.length }));
  const { summary } = await judged(services, () => inSteps(summaryOf(player, Date.now())), {
    budgetMs: CONFIRMING_MS,
  });
  requireSameAccounts();
  const whole = {
    ...summary,
    months: withEarlierMonths(summary.months, storedSummary(db, userId)?.months ?? []),
  };
  // One that was cut short serves for now, but must not pass for up to date.
  saveSummary(db, userId, services.signal?.aborted ? '' : basis, whole);
  return whole;
}

/** Work for a member who is not waiting. `/unlink` cancels it as it would their command, and then it gives nothing. */
export function onBehalfOf<T>(
  services: Services,
  userId: string,
  work: (services: Services) => Promise<T>,
  ms: number = BACKGROUND_MS,
): Promise<T | undefined> {
  const reason = new Failure({ kind: 'pastDeadline' });
  return services.work
    .run(userId, (cancelled) =>
      withTimeLimit({ ms, reason, outer: cancelled }, (signal) =>
        work({
          ...services,
          db: untilCancelled(services.db, cancelled),
          priority: 'background',
          owner: userId,
          signal,
        }),
      ),
    )
    .catch((error: unknown) => {
      if (!isFailure(error, 'cancelled', 'restarting')) throw error;
      return undefined;
    });
}

/** Unless it is up to date. After `ms`, it is made from what the engine has found so far. */
export async function renewSummary(services: Services, userId: string, ms?: number): Promise<void> {
  const renew = async (own: Services): Promise<void> => {
    await yieldToEventLoop();
    const basis = basisOf(own.db, userId);
    if (basis !== undefined && !hasSummaryOn(own.db, userId, basis))
      await summarise(own, userId, await coachWholly(own, userId));
  };
  // One member's fault must not hold up the others, or the weekly post.
  await onBehalfOf(services, userId, renew, ms).catch((error: unknown) =>
    services.log.warn({ err: error }, 'a summary failed'),
  );
}

export async function renewStaleSummaries(services: Services, signal: AbortSignal): Promise<void> {
  const { db, evaluator } = services;
  for (const userId of usersWithStaleSummary(db, evaluator.state !== 'absent')) {
    if (signal.aborted) return;
    await renewSummary(services, userId);
  }
}
