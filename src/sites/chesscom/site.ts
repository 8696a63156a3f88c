import { saveCoverage } from '../../../db/accounts.js';
import { type Archive, addMonths, archivesOf, NEVER_AGAIN_MS, saveArchive } from '../../../db/archives.js';
import { deleteMisreadCopy, type SiteGame, saveGames } from '../../../db/games.js';
import { type Database, inTransaction } from '../../../db/open.js';
import { Failure, isFailure } from '../../base/problem.js';
import type { Ticket } from '../../base/queue.js';
import { DAY_MS } from '../../base/time.js';
import { isUuid } from '../../games/sites.js';
import type { ChessSite, Download, Profile } from '../site.js';
import type { ChesscomClient } from './client.js';

/** The API may be a day behind, and its months need not be UTC's. */
const SETTLING_MS = 2 * DAY_MS;
/** One month can fail for days while the others are served. After this many, the rest are not tried. */
const MAX_FAILED_MONTHS = 3;

/** The start of the month, or of the one so many later. */
export function monthMs(month: string, later: number = 0): number {
  return Date.UTC(Number(month.slice(0, 4)), Number(month.slice(5)) - 1 + later);
}

function store(db: Database, games: readonly SiteGame[]): void {
  inTransaction(db, () => {
    for (const game of games) if (isUuid(game.id)) deleteMisreadCopy(db, game);
    saveGames(db, games);
  });
}

/** Chess.com files games by the month in which they ended, so a month that has settled is fetched once. */
export class Chesscom implements ChessSite {
  /** Each takes a request. */
  readonly accountsPerCheck: number = 20;

  constructor(
    private readonly client: ChesscomClient,
    private readonly now: () => number = Date.now,
  ) {}

  get waiting(): number {
    return this.client.http.waiting;
  }

  profile(name: string, ticket: Ticket): Promise<Profile> {
    return this.client.profile(name, ticket);
  }

  async barredAmong(
    ids: readonly string[],
    ticket: Ticket,
    wasBarred: (id: string) => boolean,
  ): Promise<string[]> {
    const barred: string[] = [];
    for (const id of ids) {
      await this.client.profile(id, ticket).catch((error: unknown) => {
        if (!isFailure(error, 'closedAccount', 'unknownAccount', 'siteFault')) throw error;
        if (!isFailure(error, 'siteFault') || wasBarred(id)) barred.push(id);
      });
    }
    return barred;
  }

  async download(download: Download): Promise<void> {
    const { db, account, depth, looksForNew, onGames } = download;
    if (looksForNew) await this.listMonths(download);
    const months = archivesOf(db, account.id).filter(({ month }) => month !== '');
    let games = 0;
    let failedMonths = 0;
    let oldest: string | undefined;
    for (const archive of months) {
      const { month, fetchedAtMs } = archive;
      const isWanted = fetchedAtMs === null || (looksForNew && fetchedAtMs < monthMs(month, 1) + SETTLING_MS);
      const count = isWanted ? await this.fetchMonth(download, archive) : archive.games;
      if (count === undefined) failedMonths++;
      games += count ?? archive.games;
      oldest = month;
      if (isWanted) onGames(Math.min(games, depth));
      if (games >= depth || failedMonths === MAX_FAILED_MONTHS) break;
    }
    if (failedMonths > 0) throw new Failure({ kind: 'siteFault', site: 'chesscom' });
    if (oldest !== undefined)
      saveCoverage(db, account, { fromMs: monthMs(oldest), toMs: this.now(), hasAllHistory: games < depth });
  }

  close(): Promise<void> {
    return this.client.close();
  }

  private async listMonths({ db, account: { id, name }, ticket }: Download): Promise<void> {
    const known = archivesOf(db, id).find(({ month }) => month === '');
    const list =
      known?.fetchedAtMs === NEVER_AGAIN_MS
        ? 'never'
        : await this.client.months(id, known?.etag ?? null, ticket);
    if (list === 'never')
      saveArchive(db, id, { month: '', etag: null, games: 0, fetchedAtMs: NEVER_AGAIN_MS });
    if (list === 'never' || list === 'missing')
      throw new Failure({ kind: 'unknownAccount', site: 'chesscom', name });
    if (list === 'unchanged') return;
    addMonths(db, id, list.value);
    saveArchive(db, id, { month: '', etag: list.etag, games: 0, fetchedAtMs: this.now() });
  }

  /**
   * Returns how many games the month has, or nothing if Chess.com lists it but fails to give it. Its ETag is saved
   * only after a clean end.
   */
  private async fetchMonth(
    { db, account: { id }, ticket }: Download,
    archive: Archive,
  ): Promise<number | undefined> {
    const fetched = await this.client
      .month(id, archive.month, archive.etag, ticket, (games) => store(db, games))
      .catch((error: unknown): 'missing' => {
        if (isFailure(error, 'siteFault')) return 'missing';
        throw error;
      });
    if (fetched === 'missing') return undefined;
    const saved = {
      ...archive,
      ...(typeof fetched === 'object' && { etag: fetched.etag, games: fetched.value }),
      fetchedAtMs: fetched === 'never' ? NEVER_AGAIN_MS : this.now(),
    };
    saveArchive(db, id, saved);
    return saved.games;
  }
}
