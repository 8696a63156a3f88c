import { type NamedAccount, syncedAt } from '../../../db/accounts.js';
import { countGamesBetween, latestGames, type SiteGame, storedGamesSince } from '../../../db/games.js';
import type { Database } from '../../../db/open.js';
import { problemOf } from '../../base/problem.js';
import { atOnce, type Steps } from '../../base/steps.js';
import { DAY_MS } from '../../base/time.js';
import type { Colour } from '../../chess/colour.js';
import {
  MIN_REPORT_GAMES,
  type Sample,
  type SampledGame,
  SHORTFALLS,
  sampleOf,
} from '../../coach/player/sample.js';
import { MONTH_DAYS, type Window } from '../../coach/player/window.js';
import { colourOf, type Game } from '../../games/game.js';
import type { SyncProgress } from '../../games/sites.js';
import { inSteps, yieldToEventLoop } from '../runtime/eventLoop.js';
import type { Services } from '../runtime/services.js';
import type { Accounts } from './accounts.js';

export interface SampleRequest {
  readonly accounts: Accounts;
  readonly window: Window;
  readonly freshMs?: number;
  readonly onProgress: (account: NamedAccount, progress: SyncProgress) => void;
  /** Gets what is stored, once, if the rest is slow to come. */
  readonly onStoredGames?: (sample: Sample) => unknown;
}

/** Games of one speed are picked here, not by the site, so a longer stretch is needed to find them in. */
const DEPTH_FOR_ONE_SPEED = 3;
const FIRST_GAMES = 100;
const PAGE_GAMES = 100;
/** A download that ends sooner than this needs no draft. */
const DRAFT_DELAY_MS = 1000;

function depthOf({ maxGames, speed }: Window): number {
  return speed ? DEPTH_FOR_ONE_SPEED * maxGames : maxGames;
}

function sampleFor(accounts: Accounts, games: readonly Game[], window: Window): Sample {
  const colourIn = (game: Game): Colour | undefined =>
    colourOf(game, accounts.find(({ site }) => site === game.site)?.name ?? '');
  return sampleOf(accounts[0].name, games, window, colourIn);
}

/** `latestGames`, a page at a time. */
function* latestSteps(
  db: Database,
  account: NamedAccount,
  limit: number,
  beforeMs?: number,
): Steps<SiteGame[]> {
  const games = new Map<string, SiteGame>();
  for (let [endMs, repeated] = [beforeMs, 0]; games.size < limit; yield) {
    const wanted = repeated + Math.min(PAGE_GAMES, limit - games.size);
    const page = latestGames(db, account, wanted, endMs);
    for (const game of page) games.set(game.id, game);
    if (page.length < wanted) break;
    // Games may begin at the same moment, so the next page takes that moment in again.
    const lastMs = page[page.length - 1].playedAtMs;
    [endMs, repeated] = [lastMs + 1, page.filter(({ playedAtMs }) => playedAtMs === lastMs).length];
  }
  return [...games.values()].slice(0, limit);
}

export function* storedSampleSteps(db: Database, accounts: Accounts, window: Window): Steps<Sample> {
  const depth = depthOf(window);
  const latest: SiteGame[][] = [];
  for (const account of accounts) latest.push(yield* latestSteps(db, account, depth));
  // Games that earlier syncs left behind give last month's figures for a busy player.
  const monthAgoMs = Math.max(...latest.map((games) => games.at(0)?.playedAtMs ?? 0)) - MONTH_DAYS * DAY_MS;
  const older: SiteGame[] = [];
  for (const [i, account] of accounts.entries())
    older.push(
      ...(yield* latestSteps(db, account, depth, Math.min(monthAgoMs, latest[i].at(-1)?.playedAtMs ?? 0))),
    );
  const { earlier } = sampleFor(accounts, [...latest.flat(), ...older], window);
  return { ...sampleFor(accounts, latest.flat(), window), earlier };
}

export function storedSample(db: Database, accounts: Accounts, window: Window): Sample {
  return atOnce(storedSampleSteps(db, accounts, window));
}

/** Every usable stored game since then, newest first. */
export function* playedSinceSteps(
  db: Database,
  accounts: Accounts,
  sinceMs: number,
): Steps<readonly SampledGame[]> {
  if (accounts.length === 0) return [];
  const byAccount: SiteGame[][] = [];
  for (const account of accounts) {
    const count = countGamesBetween(db, account, sinceMs, Number.MAX_SAFE_INTEGER);
    byAccount.push(
      count > PAGE_GAMES ? yield* latestSteps(db, account, count) : storedGamesSince(db, account, sinceMs),
    );
  }
  const games = byAccount.flat();
  return sampleFor(accounts, games, { maxGames: games.length }).games;
}

export function playedSince(db: Database, accounts: Accounts, sinceMs: number): readonly SampledGame[] {
  return atOnce(playedSinceSteps(db, accounts, sinceMs));
}

/**
 * If a site fails but enough games are stored, they are used, and the sample says so. It comes with the
 * accounts as they are called now.
 */
export async function syncedSample(
  { db, sync, owner, signal }: Services,
  request: SampleRequest,
): Promise<Sample & { accounts: Accounts }> {
  const { accounts, window, freshMs, onStoredGames } = request;
  let draft: NodeJS.Timeout | undefined;
  const planDraft = ({ site }: NamedAccount): void => {
    draft ??= setTimeout(async () => {
      try {
        await onStoredGames?.({
          ...storedSample(db, accounts, window),
          shortfall: { kind: 'stillLoading', site },
        });
      } catch {
        // Too few of them fit the request, say. Whatever else is wrong, the whole report will meet it.
      }
    }, DRAFT_DELAY_MS);
  };
  const download = (account: NamedAccount): Promise<NamedAccount> =>
    sync.sync({
      account,
      depth: depthOf(window),
      priority: 'command',
      owner,
      freshMs,
      signal,
      onProgress(progress) {
        request.onProgress(account, progress);
        if (onStoredGames && progress.stage === 'downloading' && progress.games >= FIRST_GAMES)
          planDraft(account);
      },
    });
  const known = accounts.find((account) => syncedAt(db, account) !== undefined);
  if (onStoredGames && known) planDraft(known);
  const outcomes = await Promise.allSettled(accounts.map(download));
  clearTimeout(draft);
  await yieldToEventLoop();

  const named = outcomes.map((each, i) => (each.status === 'fulfilled' ? each.value : accounts[i]));
  const sample = { ...(await inSteps(storedSampleSteps(db, named, window))), accounts: named };
  const failed = outcomes.findIndex(({ status }) => status === 'rejected');
  const outcome = outcomes[failed];
  if (outcome?.status !== 'rejected') return sample;
  const kind = SHORTFALLS.find((each) => each === problemOf(outcome.reason)?.kind);
  if (!kind || sample.games.length < MIN_REPORT_GAMES) throw outcome.reason;
  return { ...sample, shortfall: { kind, site: accounts[failed].site } };
}
