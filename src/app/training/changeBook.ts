import { bookOf, type FollowedStudy, forgetStudy, saveStudy } from '../../../db/books.js';
import { putFirstIfNew } from '../../../db/drills.js';
import { COLOURS, type Colour, moverAt } from '../../chess/colour.js';
import { type Line, lineOf, pliesBy } from '../../chess/line.js';
import { answeredIn, type Book, emptyBook, entryOf, movesOn, type OwnedBook } from '../../coach/book/book.js';
import type { Built } from '../../coach/book/build.js';
import { refutationsIn } from '../../coach/book/coverage.js';
import {
  asStudy,
  type Clash,
  clashesWith,
  merged,
  type Resolution,
  switched,
  withLines,
  withoutMove,
} from '../../coach/book/edit.js';
import type { Brought } from '../../coach/book/fromChapters.js';
import { requireGames } from '../../coach/player/sample.js';
import { PgnParser } from '../../games/pgn/pgnParser.js';
import { Failure } from '../../problem.js';
import { memberSample } from '../player/memberGames.js';
import { judged } from '../reports/analysis.js';
import { nextTurn } from '../runtime/eventLoop.js';
import type { Services } from '../runtime/services.js';
import { exportedBook, keepBook } from './book.js';
import { builtFor } from './buildBook.js';
import { coachMember } from './goal.js';
import { readBook } from './readBook.js';

export interface Bringing {
  readonly colour: Colour | undefined;
  /** The present book of that colour goes. Otherwise the two are merged. */
  readonly replaces: boolean;
  /** Gets what is known before the engine has looked at the moves. */
  readonly onImported: (brought: Brought) => void;
}

function clashCount(present: Book, added: Book): number {
  return answeredIn(added, 'on').filter(({ board, moves: [first] }) => {
    const others = movesOn(present.moves.get(board.key()));
    return others.length > 0 && !others.some(({ move }) => move === first.move);
  }).length;
}

interface Source {
  readonly name: string;
  readonly pgn: string;
  readonly study?: Omit<FollowedStudy, 'colour'>;
}

async function bring(
  services: Services,
  userId: string,
  { name, pgn, study }: Source,
  bringing: Bringing,
): Promise<Brought> {
  const { db } = services;
  const presentOf = (colour: Colour): Book =>
    bringing.replaces ? emptyBook(colour) : bookOf(db, userId, colour);
  const imported = readBook(name, pgn, bringing.colour, presentOf);
  if (imported.positions === 0) throw new Failure({ kind: 'unusableBook', name, cause: 'unattached' });
  // Reading a large book has held up everybody else, and so will storing it.
  await nextTurn();
  const { colour } = imported.book;
  const player = coachMember(services, userId);
  const replaced = bringing.replaces ? exportedBook(services, userId, colour) : undefined;
  const present = presentOf(colour);
  keepBook(services, userId, player, merged(present, study ? asStudy(imported.book) : imported.book));
  if (study) saveStudy(db, userId, { ...study, colour }, Date.now());
  else if (bringing.replaces) forgetStudy(db, userId, colour);
  const brought = { ...imported, clashes: clashCount(present, imported.book), replaced };
  const onRound = (): void => bringing.onImported(brought);
  return {
    ...brought,
    refutations: await judged(services, () => refutationsIn(player, imported.book), { onRound }),
  };
}

export function bringFile(
  services: Services,
  userId: string,
  name: string,
  pgn: string,
  bringing: Bringing,
): Promise<Brought> {
  return bring(services, userId, { name, pgn }, bringing);
}

export async function fetchStudy(
  { sites, signal }: Services,
  address: string,
): Promise<Omit<FollowedStudy, 'colour'>> {
  const id = /lichess\.org\/study\/(\w{8})(?!\w)/.exec(address)?.[1];
  if (!id) throw new Failure({ kind: 'badStudyLink' });
  return { ...(await sites.lichess.client.study(id, { priority: 'command', signal })), id };
}

/** The book follows the whole study from now on, in place of any other. */
export async function bringStudy(
  services: Services,
  userId: string,
  address: string,
  bringing: Bringing,
): Promise<Brought> {
  const study = await fetchStudy(services, address);
  return bring(services, userId, { name: 'The study', pgn: study.pgn, study }, bringing);
}

/** Adds up to `size` positions to what the member has. */
export async function buildMemberBook(
  services: Services,
  userId: string,
  colour: Colour,
  size: number,
): Promise<Built> {
  const sample = memberSample(services, userId);
  if (!sample) throw new Failure({ kind: 'linkFirst' });
  requireGames(sample);
  const built = await builtFor(services, sample, bookOf(services.db, userId, colour), size);
  keepBook(
    services,
    userId,
    coachMember(services, userId),
    merged(bookOf(services.db, userId, colour), built.book),
  );
  return built;
}

/** Without a resolution, a clash changes nothing, and is returned. */
export function addLines(
  services: Services,
  userId: string,
  colour: Colour,
  lines: readonly Line[],
  resolution?: Resolution,
): Clash[] {
  const book = bookOf(services.db, userId, colour);
  const clashes = clashesWith(book, lines);
  if (clashes.length > 0 && !resolution) return clashes;
  keepBook(services, userId, coachMember(services, userId), withLines(book, lines, resolution ?? 'both'));
  // What the player has picked by hand is drilled before the rest of a large book.
  for (const { before } of lines.flatMap((line) => pliesBy(colour, line)))
    putFirstIfNew(services.db, userId, before.key());
  return [];
}

/**
 * Takes out the line's last move with all that only it leads to, or switches it off. Without a colour, only one
 * book may have it. Returns the book as it was.
 */
export function dropLine(
  services: Services,
  userId: string,
  colour: Colour | undefined,
  line: Line,
  how: 'remove' | 'off',
): OwnedBook {
  const last = line[line.length - 1];
  const [old, other] = (colour ? [colour] : COLOURS)
    .map((each) => exportedBook(services, userId, each))
    .filter(({ book }) => entryOf(book, last));
  if (other) throw new Failure({ kind: 'colourNeeded' });
  const changed = old && (how === 'remove' ? withoutMove(old.book, last) : switched(old.book, [last], true));
  if (!changed) throw new Failure({ kind: 'notInBook' });
  keepBook(services, userId, coachMember(services, userId), changed);
  return old;
}

export function emptyMemberBook(services: Services, userId: string, colour: Colour): void {
  keepBook(services, userId, coachMember(services, userId), emptyBook(colour));
}

/** Without a colour, the line is for whoever makes its last move. */
export function typedLine(
  typed: string,
  colour: Colour | undefined,
): { readonly colour: Colour; readonly line: Line } {
  const parser = new PgnParser({ isStrict: true });
  const game = [...parser.push(typed), ...parser.end()].at(0);
  if (!game || game.flaw || game.moves.length === 0)
    throw new Failure({
      kind: 'badLine',
      typed,
      detail: game?.flawDetail?.replace(/^game 1, line \d+: /, ''),
    });
  return { colour: colour ?? moverAt(game.moves.length - 1), line: lineOf(game.moves) };
}
