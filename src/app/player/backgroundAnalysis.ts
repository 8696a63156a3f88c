import type { NamedAccount } from '../../../db/accounts.js';
import { accountOf, markAnalysed, syncedAt, unanalysedAccount } from '../../../db/accounts.js';
import { unlessDiskIsFull } from '../../../db/fullDisk.js';
import { saveScan } from '../../../db/games.js';
import { usersLinkedTo } from '../../../db/links.js';
import {
  basisOf,
  hasSummaryOn,
  saveSummary,
  storedSummary,
  usersWithStaleSummary,
} from '../../../db/summaries.js';
import { Failure, isFailure } from '../../base/problem.js';
import { withEarlierMonths } from '../../coach/club/summary/months.js';
import { summarySteps } from '../../coach/club/summary/summary.js';
import type { FindingList } from '../../coach/findings/findings.js';
import { MIN_REPORT_GAMES } from '../../coach/player/sample.js';
import { USUAL_WINDOW } from '../../coach/player/window.js';
import { accountsGuard, loadMember, type Member, onBehalfOf } from '../member.js';
import type { Analysis, ScanProgress } from '../reports/analysis.js';
import { CONFIRMING_MS, coach, judged, scanOpenings } from '../reports/analysis.js';
import { inSlices, inSteps, yieldToEventLoop } from '../runtime/eventLoop.js';
import type { Services } from '../runtime/services.js';
import { findingsOf, memberFindings } from './findings.js';
import { storedSampleSteps } from './siteSample.js';

/** Has the engine go through what it lacks of the member's games, unless their summary is up to date. */
export async function summarise(
  services: Services,
  member: Member,
  onScan: (progress: ScanProgress) => unknown = (): void => {},
): Promise<FindingList> {
  const { db } = services;
  const { userId } = member;
  const basis = basisOf(db, userId) ?? '';
  const requireSameAccounts = accountsGuard(services, userId);
  const list = await memberFindings(services, member, onScan);
  if (hasSummaryOn(db, userId, basis)) return list;
  const summary = await judged(services, member, () => inSteps(summarySteps(member, list, Date.now())), {
    budgetMs: CONFIRMING_MS,
  });
  requireSameAccounts();
  const months = withEarlierMonths(summary.months, storedSummary(db, userId)?.months ?? []);
  // One that was cut short serves for now, but must not pass for up to date.
  saveSummary(db, userId, services.signal?.aborted ? '' : basis, { ...summary, months });
  return list;
}

/** Unless it is up to date. After `ms`, it is made from what the engine has found so far. */
export async function renewSummary(services: Services, userId: string, ms?: number): Promise<void> {
  const renew = async (own: Services): Promise<void> => {
    await yieldToEventLoop();
    const basis = basisOf(own.db, userId);
    if (basis !== undefined && !hasSummaryOn(own.db, userId, basis))
      await summarise(own, loadMember(own, userId));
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

/** Its members' findings are stored. Of anybody else only the evals are, so that the next report on them is quick. */
async function analyseStored(services: Services, account: NamedAccount, signal: AbortSignal): Promise<void> {
  const { db } = services;
  const analysis: Analysis = { ...services, priority: 'background', signal };
  const requireStored = (): void => {
    if (syncedAt(db, account) === undefined) throw new Failure({ kind: 'cancelled' });
  };
  await yieldToEventLoop();
  const sample = await inSteps(storedSampleSteps(db, [account], USUAL_WINDOW));
  if (sample.games.length < MIN_REPORT_GAMES) return;
  const player = coach(analysis, sample);
  const members = usersLinkedTo(db, account);
  // The earlier games give a member's accuracy its trend.
  const games = [...sample.games, ...(members.length > 0 ? sample.earlier : [])].filter(
    ({ game }) => !game.scan,
  );
  await scanOpenings(analysis, player, games, requireStored);
  const pause = inSlices();
  for (const sampled of games) {
    await pause();
    for (const scan of player.scans([sampled])) unlessDiskIsFull(() => saveScan(db, scan));
  }
  if (members.length === 0) await findingsOf(analysis, player, requireStored);
  for (const userId of members)
    await onBehalfOf(services, userId, (own) => memberFindings(own, loadMember(own, userId), () => {}));
}

/** Goes through every account that has been synced since it was last analysed. */
export async function analyseSyncedAccounts(services: Services, signal: AbortSignal): Promise<void> {
  const { db, evaluator } = services;
  while (evaluator.state === 'ready' && !signal.aborted) {
    const due = unanalysedAccount(db);
    if (!due) return;
    const account = accountOf(due.site, due.id);
    try {
      await analyseStored(services, account, signal);
    } catch (error) {
      if (!isFailure(error, 'cancelled')) throw error;
    } finally {
      // Also after an error, or one account could hold up all the others.
      if (evaluator.state === 'ready' && !signal.aborted) markAnalysed(db, account, due.syncedAtMs);
    }
  }
}
