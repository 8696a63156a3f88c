import { changesOf } from '../../../../db/bookChanges.js';
import { Failure } from '../../../base/problem.js';
import type { Colour } from '../../../chess/colour.js';
import { lineOf } from '../../../chess/line.js';
import type { Move } from '../../../chess/move.js';
import { numberedMove } from '../../../chess/notation.js';
import { emptyBook, type WholeBook } from '../../../coach/repertoire/book/book.js';
import type { BookChange, Changed } from '../../../coach/repertoire/book/change.js';
import {
  merged,
  type Resolution,
  switched,
  withLines,
  withoutMove,
} from '../../../coach/repertoire/book/edit.js';
import { exportBook } from '../../../coach/repertoire/book/exportBook.js';
import type { BookStore } from './store.js';

/** `player` is the name that an export gives the book's owner. */
interface Owned {
  readonly colour: Colour;
  readonly player: string;
}

/** A file outlasts the history. Nothing if the book is empty, or too large for one. */
export function pgnOf(book: WholeBook, player: string): string | undefined {
  const files = exportBook(book, { player });
  return files.length === 1 ? files[0] : undefined;
}

export function exportFile(
  store: BookStore,
  { colour, player, part }: Owned & { readonly part: number },
): { readonly pgn: string | undefined; readonly parts: number } {
  const files = exportBook(store.book(colour), { player });
  return { pgn: files.at(part), parts: files.length };
}

export async function writeLines(
  store: BookStore,
  input: { readonly colour: Colour; readonly lines: readonly Move[][]; readonly resolution: Resolution },
): Promise<Changed> {
  const { colour, resolution } = input;
  const lines = input.lines.map(lineOf);
  const book = store.book(colour);
  const cause = { kind: 'add', move: numberedMove(lines[0][lines[0].length - 1]) } as const;
  return { colour, change: await store.change(book, withLines(book, lines, resolution), cause) };
}

export async function addBuilt(store: BookStore, built: WholeBook): Promise<Changed> {
  const { colour } = built;
  const book = store.book(colour);
  return { colour, change: await store.change(book, merged(book, built), { kind: 'build' }) };
}

/** The line's last move. */
export async function dropMove(
  store: BookStore,
  { colour, player, moves, how }: Owned & { readonly moves: readonly Move[]; readonly how: 'remove' | 'off' },
): Promise<Changed> {
  const [last] = lineOf(moves).slice(-1);
  const book = store.book(colour);
  const changed = how === 'remove' ? withoutMove(book, last) : switched(book, [last], true);
  const change = await store.change(book, changed, { kind: how, move: numberedMove(last) });
  return { colour, change, oldPgn: how === 'remove' ? pgnOf(book, player) : undefined };
}

export async function empty(store: BookStore, { colour, player }: Owned): Promise<Changed> {
  const book = store.book(colour);
  const change = await store.change(book, emptyBook(colour), { kind: 'empty' }, null);
  return { colour, change, oldPgn: pgnOf(book, player) };
}

/**
 * That change and all after it, unless there are more of them than the member has agreed to.
 * Returns them, the latest first.
 */
export async function undo(
  store: BookStore,
  { colour, id, latestId }: { readonly colour: Colour; readonly id: number; readonly latestId: number },
): Promise<{ readonly changes: readonly BookChange[]; readonly isUndone: boolean }> {
  const changes = changesOf(store.db, store.key(colour)).filter((each) => each.id >= id);
  if (changes.at(-1)?.id !== id) throw new Failure({ kind: 'changeGone' });
  const isUndone = changes[0].id <= latestId;
  if (isUndone) await store.undo(colour, id);
  return { changes, isUndone };
}
