import { type NamedAccount, syncedAt } from '../../../db/accounts.js';
import { gamesSince, latestGames } from '../../../db/games.js';
import { isLinked } from '../../../db/links.js';
import type { Database } from '../../../db/open.js';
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
import { problemOf } from '../../problem.js';
import { DAY_MS } from '../../time.js';
import { nextTurn } from '../runtime/eventLoop.js';
import type { Services } from '../runtime/services.js';
import type { Accounts } from './accounts.js';

export interface SampleRequest {
  readonly accounts: Accounts;
  readonly window: Window;
  readonly freshMs?: number;
  readonly onProgress: (account: NamedAccount, progress: SyncProgress) => void;
  /** Gets what is stored, once, if the rest is slow to come. */
  readonly onStoredGames?: (sample: Sample) => void;
}

/** Games of one speed are picked here, not by the site, so a longer stretch is needed to find them in. */
const DEPTH_FOR_ONE_SPEED = 3;
const FIRST_GAMES = 100;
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

export function storedSample(db: Database, accounts: Accounts, window: Window): Sample {
  const depth = depthOf(window);
  const latest = accounts.map((account) => latestGames(db, account, depth));
  // Games that earlier syncs left behind give last month's figures for a busy player.
  const monthAgoMs = Math.max(...latest.map((games) => games.at(0)?.playedAtMs ?? 0)) - MONTH_DAYS * DAY_MS;
  const older = accounts.flatMap((account, i) =>
    latestGames(db, account, depth, Math.min(monthAgoMs, latest[i].at(-1)?.playedAtMs ?? 0)),
  );
  const { earlier } = sampleFor(accounts, [...latest.flat(), ...older], window);
  return { ...sampleFor(accounts, latest.flat(), window), earlier };
}

/** A linked player's mistakes are looked for in this many games. */
export const LINKED_WINDOW = 1000;

/** The sample with the games before it, if every account is linked. */
export function withOlderGames<T extends Sample>(
  { db }: Services,
  sample: T,
  accounts: Accounts,
  window: Window,
): T {
  if (!accounts.every((account) => isLinked(db, account))) return sample;
  const games = accounts.flatMap((account) => latestGames(db, account, LINKED_WINDOW));
  const { played } = sampleFor(accounts, games, { ...window, maxGames: LINKED_WINDOW });
  return { ...sample, older: played.slice(sample.played.length) };
}

/** Every usable stored game since then, newest first. */
export function playedSince(db: Database, accounts: Accounts, sinceMs: number): readonly SampledGame[] {
  if (accounts.length === 0) return [];
  const games = accounts.flatMap((account) => gamesSince(db, account, sinceMs));
  return sampleFor(accounts, games, { maxGames: games.length }).played;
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
    draft ??= setTimeout(() => {
      try {
        onStoredGames?.({ ...storedSample(db, accounts, window), shortfall: { kind: 'stillLoading', site } });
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
  await nextTurn();

  const named = outcomes.map((each, i) => (each.status === 'fulfilled' ? each.value : accounts[i]));
  const sample = { ...storedSample(db, named, window), accounts: named };
  const failed = outcomes.findIndex(({ status }) => status === 'rejected');
  const outcome = outcomes[failed];
  if (outcome?.status !== 'rejected') return sample;
  const kind = SHORTFALLS.find((each) => each === problemOf(outcome.reason)?.kind);
  if (!kind || sample.played.length < MIN_REPORT_GAMES) throw outcome.reason;
  return { ...sample, shortfall: { kind, site: accounts[failed].site } };
}
