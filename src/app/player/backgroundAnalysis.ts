import {
  accountOf,
  markAnalysed,
  type NamedAccount,
  syncedAt,
  unanalysedAccount,
} from '../../../db/accounts.js';
import { mistakesSteps } from '../../coach/findings/findings.js';
import { MIN_REPORT_GAMES } from '../../coach/player/sample.js';
import { USUAL_WINDOW } from '../../coach/player/window.js';
import { Failure, isFailure } from '../../problem.js';
import { type Analysis, coach, judged, scanOpenings } from '../reports/analysis.js';
import { inSteps, yieldToEventLoop } from '../runtime/eventLoop.js';
import type { Services } from '../runtime/services.js';
import { LINKED_WINDOW, olderGamesSteps, storedSampleSteps } from './siteSample.js';
import { fetchOlderGames } from './upkeep.js';

/** Scans the stored games, and confirms what `/mistakes` would show of them. */
async function analyseStored(services: Services, account: NamedAccount, signal: AbortSignal): Promise<void> {
  const { db } = services;
  const analysis: Analysis = { ...services, priority: 'background', signal };
  const requireStored = (): void => {
    if (syncedAt(db, account) === undefined) throw new Failure({ kind: 'cancelled' });
  };
  await yieldToEventLoop();
  const latest = await inSteps(storedSampleSteps(db, [account], USUAL_WINDOW));
  const sample = await inSteps(olderGamesSteps(services, latest, [account], USUAL_WINDOW));
  if (sample.played.length < MIN_REPORT_GAMES) return;
  const player = coach(analysis, sample);
  await scanOpenings(analysis, player, [...sample.played, ...(sample.older ?? [])], requireStored);
  // The report itself is large, and is not kept while the engine works.
  await judged(
    analysis,
    async () => ({ unjudged: (await inSteps(mistakesSteps(player, undefined))).unjudged }),
    {
      budgetMs: Number.POSITIVE_INFINITY,
      onRound: requireStored,
    },
  );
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
      if (await fetchOlderGames(services, account, LINKED_WINDOW))
        await analyseStored(services, account, signal);
    } catch (error) {
      if (!isFailure(error, 'cancelled')) throw error;
    } finally {
      // Also after an error, or one account could hold up all the others.
      if (evaluator.state === 'ready' && !signal.aborted) markAnalysed(db, account, due.syncedAtMs);
    }
  }
}
