import { changesOf } from '../../../db/bookChanges.js';
import { bookOf, hasBookMove, positionCountOf } from '../../../db/books.js';
import { orderNewCards } from '../../../db/drills.js';
import { Failure } from '../../base/problem.js';
import { COLOURS, type Colour } from '../../chess/colour.js';
import { endOf, type Line, movesOf } from '../../chess/line.js';
import { requireGames } from '../../coach/player/sample.js';
import type { MemberBuilt } from '../../coach/repertoire/book/build.js';
import type { Changed, Undone } from '../../coach/repertoire/book/change.js';
import type { BookCheckup } from '../../coach/repertoire/book/coverage.js';
import { checkupOf, likeliestMoves, reachOfBook } from '../../coach/repertoire/book/coverage.js';
import type { MemberImport } from '../../coach/repertoire/book/importBook.js';
import { type LineToLearn, ownLines } from '../../coach/repertoire/lineToLearn.js';
import { accountsOf, loadMember } from '../member.js';
import { engineState, judged } from '../reports/analysis.js';
import { builtFor } from '../reports/reports.js';
import { yieldToEventLoop } from '../runtime/eventLoop.js';
import type { Services } from '../runtime/services.js';
import { bookTicket } from './bookThread.js';
import type { BookSource } from './thread/imports.js';
import type { TaskInput, TaskName, TaskOutput } from './thread/worker.js';

export interface ImportChoices {
  readonly colour: Colour | undefined;
  /** The present book of that colour goes. Otherwise the two are merged. */
  readonly replaces: boolean;
}

type ChangingTask = { [Name in TaskName]: TaskOutput<Name> extends Changed ? Name : never }[TaskName];

/** Their name on Lichess, by which a study turns the board their way. */
export function playerNameOf(services: Services, userId: string): string {
  const accounts = accountsOf(services, userId);
  return (accounts.find(({ site }) => site === 'lichess') ?? accounts.at(0))?.name ?? '?';
}

/** Of the cards that were added at that moment, the likeliest are drilled first. */
async function rankNewCards(
  services: Services,
  userId: string,
  colour: Colour,
  addedAtMs: number,
): Promise<void> {
  await yieldToEventLoop();
  const { turns } = reachOfBook(loadMember(services, userId), bookOf(services.db, userId, colour));
  const positions = turns.map(({ line }) => endOf(line).key());
  orderNewCards(services.db, userId, positions, addedAtMs);
}

export async function changeBook<Name extends ChangingTask>(
  services: Services,
  userId: string,
  name: Name,
  input: TaskInput<Name>,
): Promise<TaskOutput<Name>> {
  const changed = await services.books.run(name, input, bookTicket(services, userId));
  const { change }: Changed = changed;
  if (change?.difference.added.moves) await rankNewCards(services, userId, change.colour, change.madeAtMs);
  return changed;
}

/** `fetch` is called only when its turn has come. */
export function importIntoBook(
  services: Services,
  userId: string,
  fetch: () => Promise<BookSource>,
  choices: ImportChoices,
): Promise<MemberImport> {
  return services.books.inImportTurn(bookTicket(services, userId), async () =>
    changeBook(services, userId, 'importSource', {
      ...(await fetch()),
      ...choices,
      player: playerNameOf(services, userId),
    }),
  );
}

/** Of the moves that the book has just been given. `onWait` is told once, if the engine has to search. */
export function checkBook(
  services: Services,
  userId: string,
  added: MemberImport | LineToLearn,
  onWait: () => void,
): Promise<BookCheckup> {
  const member = loadMember(services, userId);
  const book = bookOf(services.db, userId, added.colour);
  const imported = new Set('positions' in added ? added.positions : []);
  const turns = reachOfBook(member, book).turns.filter(({ line }) => imported.has(endOf(line).key()));
  const lines = 'line' in added ? ownLines(added) : likeliestMoves(book, turns);
  return judged({ ...services, onEngineWait: onWait }, member, () => checkupOf(member, lines));
}

/** Adds up to `size` positions to what the member has. */
export async function buildMemberBook(
  services: Services,
  userId: string,
  colour: Colour,
  size: number,
): Promise<MemberBuilt> {
  const { db } = services;
  if (accountsOf(services, userId).length === 0) throw new Failure({ kind: 'linkFirst' });
  const member = loadMember(services, userId);
  requireGames(member.sample);
  const built = await builtFor(services, member, bookOf(db, userId, colour), size);
  const changed = await changeBook(services, userId, 'addBuilt', built.book);
  return {
    ...built,
    ...changed,
    positions: positionCountOf(db, { userId, colour }),
    engine: engineState(services),
  };
}

/** Takes out the line's last move with all that only it leads to, or switches it off. Without a colour, only one book may have it. */
export function dropLine(
  services: Services,
  userId: string,
  chosen: Colour | undefined,
  line: Line,
  how: 'remove' | 'off',
): Promise<Changed> {
  const { before, move } = line[line.length - 1];
  const [colour, other] = (chosen ? [chosen] : COLOURS).filter((each) =>
    hasBookMove(services.db, { userId, colour: each }, before.key(), move),
  );
  if (!colour) throw new Failure({ kind: 'notInBook' });
  if (other) throw new Failure({ kind: 'colourNeeded' });
  const player = playerNameOf(services, userId);
  return changeBook(services, userId, 'dropMove', { colour, player, moves: movesOf(line), how });
}

export function emptyMemberBook(services: Services, userId: string, colour: Colour): Promise<Changed> {
  return changeBook(services, userId, 'empty', { colour, player: playerNameOf(services, userId) });
}

/** That change, with those after it up to `latestId`. If there are still later ones, nothing is undone. */
export async function undoChange(
  services: Services,
  userId: string,
  input: TaskInput<'undo'>,
): Promise<Undone> {
  const { db, books } = services;
  const key = { userId, colour: input.colour };
  const nowMs = Date.now();
  const { changes, isUndone } = await books.run('undo', input, bookTicket(services, userId), nowMs);
  if (isUndone) await rankNewCards(services, userId, input.colour, nowMs);
  return { changes, isUndone, positions: positionCountOf(db, key), lastChange: changesOf(db, key).at(0) };
}
