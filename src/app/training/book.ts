import { bookOf, forgetStudy, saveBook, saveStudy, studiesCheckedBefore } from '../../../db/books.js';
import { makeDue, replaceCards } from '../../../db/drills.js';
import { COLOURS, type Colour } from '../../chess/colour.js';
import { boardAfter } from '../../chess/fen.js';
import { answeredIn, type Book, MAX_BOOK_POSITIONS, type OwnedBook } from '../../coach/book/book.js';
import { checkerFor } from '../../coach/book/check.js';
import { type BookReport, bookReport, type Parting, partingOf } from '../../coach/book/coverage.js';
import { rebased } from '../../coach/book/edit.js';
import type { CoachedPlayer } from '../../coach/player/coachedPlayer.js';
import type { GameSide } from '../../coach/player/sample.js';
import { bookCards } from '../../coach/training/cards.js';
import { colourOf } from '../../games/game.js';
import { Failure, isFailure, problemOf } from '../../problem.js';
import { HOUR_MS } from '../../time.js';
import { accountsOf } from '../player/memberGames.js';
import { judged } from '../reports/analysis.js';
import type { Services } from '../runtime/services.js';
import { coachMember } from './goal.js';
import { readBook } from './readBook.js';

const STUDY_FRESH_MS = HOUR_MS;

/** Stores the book, and has the deck follow it. */
export function keepBook({ db }: Services, userId: string, player: CoachedPlayer, book: Book): void {
  if (answeredIn(book, 'all').length > MAX_BOOK_POSITIONS)
    throw new Failure({ kind: 'unusableBook', name: 'That, with what your book has,', cause: 'tooLarge' });
  const books = COLOURS.map((colour) => (colour === book.colour ? book : bookOf(db, userId, colour)));
  const cards = books.flatMap((each) => bookCards(player, each));
  db.transaction(() => {
    saveBook(db, userId, book);
    if (book.moves.size === 0) forgetStudy(db, userId, book.colour);
    replaceCards(db, userId, { book: cards }, Date.now());
  })();
}

/** If Lichess fails, or the study has become unusable, the book stays as it is until the next look. */
async function followStudies(services: Services, userId: string, player: CoachedPlayer): Promise<void> {
  const { db, sites, signal } = services;
  const ticket = { priority: 'command', signal } as const;
  for (const study of studiesCheckedBefore(db, userId, Date.now() - STUDY_FRESH_MS)) {
    saveStudy(db, userId, study, Date.now());
    try {
      const lastModified = await sites.lichess.client.studyModified(study.id, ticket);
      if (lastModified !== null && lastModified === study.lastModified) continue;
      const fresh = await sites.lichess.client.study(study.id, ticket);
      // Another command may have changed the book's study meanwhile.
      const followed = studiesCheckedBefore(db, userId, Number.MAX_SAFE_INTEGER);
      if (
        !followed.some(
          ({ colour, id, pgn }) => colour === study.colour && id === study.id && pgn === study.pgn,
        )
      )
        continue;
      const book = bookOf(db, userId, study.colour);
      const [before, after] = [study.pgn, fresh.pgn].map(
        (pgn) => readBook('The study', pgn, study.colour, () => book).book,
      );
      keepBook(services, userId, player, rebased(book, before, after));
      saveStudy(db, userId, { ...study, ...fresh }, Date.now());
    } catch (error) {
      if (!problemOf(error) || isFailure(error, 'cancelled', 'restarting')) throw error;
    }
  }
}

/** Reads again the studies that have changed, and makes due the moves that the player's games have missed. */
export async function catchUp(services: Services, userId: string, player: CoachedPlayer): Promise<void> {
  const { db } = services;
  await followStudies(services, userId, player);
  for (const colour of COLOURS) {
    const check = checkerFor(bookOf(db, userId, colour));
    for (const { game } of player.sample.played.filter((each) => each.colour === colour)) {
      const { outcome, ply } = check(game.moves);
      if (outcome === 'left' && game.playedAtMs !== undefined)
        makeDue(db, userId, boardAfter(game.moves.slice(0, ply)).key(), game.playedAtMs);
    }
  }
}

/** For each of those colours, whether or not it has a book. */
export async function bookReports(
  services: Services,
  userId: string,
  colours: readonly Colour[],
): Promise<BookReport[]> {
  const player = coachMember(services, userId);
  await catchUp(services, userId, player);
  const reports: BookReport[] = [];
  for (const colour of colours) {
    const book = bookOf(services.db, userId, colour);
    reports.push(await judged(services, () => bookReport(player, book)));
  }
  return reports;
}

/** Nothing unless that side is the member, and they have a book for its colour. */
export function ownPartingIn(services: Services, userId: string, side: GameSide): Parting | undefined {
  if (!accountsOf(services, userId).some(({ name }) => colourOf(side.game, name) === side.colour))
    return undefined;
  const book = bookOf(services.db, userId, side.colour);
  return book.moves.size > 0 ? partingOf(side, checkerFor(book)(side.game.moves)) : undefined;
}

/** With the member's name on Lichess, by which a study turns the board their way. */
export function exportedBook(services: Services, userId: string, colour: Colour): OwnedBook {
  const accounts = accountsOf(services, userId);
  const account = accounts.find(({ site }) => site === 'lichess') ?? accounts.at(0);
  return { player: account?.name ?? '?', book: bookOf(services.db, userId, colour) };
}
