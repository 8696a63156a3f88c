import { changesOf, takeUntoldChanges } from '../../../db/bookChanges.js';
import { bookOf, positionCountOf, unsettledBooks } from '../../../db/books.js';
import { makeDue } from '../../../db/drills.js';
import { inTransaction } from '../../../db/open.js';
import { followedStudyOf } from '../../../db/studies.js';
import { COLOURS, type Colour } from '../../chess/colour.js';
import { boardAfter } from '../../chess/fen.js';
import type { GameSide } from '../../coach/player/sample.js';
import { isEmpty } from '../../coach/repertoire/book/book.js';
import { checkGame } from '../../coach/repertoire/book/check.js';
import { type Deviation, deviationOf, isWorthTelling } from '../../coach/repertoire/book/coverage.js';
import { type BookStatus, bookReport, type StudyNews } from '../../coach/repertoire/book/status.js';
import { colourOf } from '../../games/game.js';
import { accountsOf, loadMember, type Member, onBehalfOf } from '../member.js';
import { judged } from '../reports/analysis.js';
import { yieldToEventLoop } from '../runtime/eventLoop.js';
import type { Services } from '../runtime/services.js';
import { bookTicket } from './bookThread.js';
import { playerNameOf } from './changeBook.js';
import { followStudies } from './studies.js';
import type { TaskOutput } from './thread/worker.js';

/** Waits for a change of the member's that is being written, or takes back one that was cut short. */
export async function settleBooks(services: Services, userId: string): Promise<void> {
  if (unsettledBooks(services.db, userId).length > 0)
    await services.books.run('settle', null, bookTicket(services, userId));
}

/** After an upgrade or a crash, so that no member's first command waits for it. */
export async function settleAllBooks(services: Services, signal: AbortSignal): Promise<void> {
  for (const userId of new Set(unsettledBooks(services.db).map((key) => key.userId))) {
    if (signal.aborted) return;
    await onBehalfOf(services, userId, (own) => settleBooks(own, userId)).catch((error: unknown) =>
      services.log.warn({ err: error }, 'a book could not be settled'),
    );
  }
}

/** Reads again the studies that have changed, and makes due the moves that the player's games have missed. */
export async function catchUp(services: Services, { userId, sample }: Member): Promise<void> {
  const { db } = services;
  await settleBooks(services, userId);
  await followStudies(services, userId);
  for (const book of COLOURS.map((colour) => bookOf(db, userId, colour)).filter((each) => !isEmpty(each))) {
    await yieldToEventLoop();
    const checked = sample.games
      .filter(({ colour }) => colour === book.colour)
      .map(({ game }) => ({ game, ...checkGame(book, game.moves) }));
    inTransaction(db, () => {
      for (const { game, outcome, ply } of checked)
        if (outcome === 'left' && game.playedAtMs !== undefined)
          makeDue(db, userId, boardAfter(game.moves.slice(0, ply)).key(), game.playedAtMs);
    });
  }
}

/** What the member has yet to hear or to answer. The updates count as told from now on. */
export function takeStudyNews({ db }: Services, userId: string, colour: Colour): StudyNews {
  const key = { userId, colour };
  return { colour, updates: takeUntoldChanges(db, key), study: followedStudyOf(db, key) };
}

/** For each of those colours, whether or not it has a book. */
export async function bookStatuses(
  services: Services,
  userId: string,
  colours: readonly Colour[],
): Promise<BookStatus[]> {
  const { db } = services;
  const before = loadMember(services, userId);
  await catchUp(services, before);
  const player = loadMember(services, userId, before.sample);
  const statuses: BookStatus[] = [];
  for (const colour of colours) {
    const book = bookOf(db, userId, colour);
    statuses.push({
      report: await judged(services, player, () => bookReport(player, book)),
      isEmpty: isEmpty(book),
      positions: positionCountOf(db, { userId, colour }),
      lastChange: changesOf(db, { userId, colour }).at(0),
      ...takeStudyNews(services, userId, colour),
    });
  }
  return statuses;
}

/** Nothing unless that side is the member, and they have a book for its colour. */
export function ownDeviationIn(services: Services, userId: string, side: GameSide): Deviation | undefined {
  if (!accountsOf(services, userId).some(({ name }) => colourOf(side.game, name) === side.colour))
    return undefined;
  const book = bookOf(services.db, userId, side.colour);
  const deviation = isEmpty(book) ? undefined : deviationOf(side, checkGame(book, side.game.moves));
  return deviation && isWorthTelling(loadMember(services, userId), deviation) ? deviation : undefined;
}

export function exportMemberBook(
  services: Services,
  userId: string,
  colour: Colour,
  part: number,
): Promise<TaskOutput<'exportFile'>> {
  const input = { colour, part, player: playerNameOf(services, userId) };
  return services.books.run('exportFile', input, bookTicket(services, userId));
}
