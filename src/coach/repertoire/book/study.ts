import type { PositionKey } from '../../../chess/board.js';
import type { Move } from '../../../chess/move.js';
import { sum } from '../../../stats/describe.js';
import { answeredIn, type BookMove, entryAt, positionsIn, pruned, type WholeBook } from './book.js';
import type { Difference } from './change.js';

/** A Lichess study, or some of its chapters. */
export interface StudyAddress {
  readonly id: string;
  /** None stands for all. */
  readonly chapterIds: readonly string[];
}

/** Why a book is behind its study. The database stores it, so its kinds keep their names. */
export type StudyTrouble =
  | { readonly kind: 'emptied' | 'private' | 'deleted' | 'unreachable' | 'tooLarge' }
  | { readonly kind: 'greatLoss'; readonly difference: Difference };

/** What the player has done to a study's moves, by `moveId`. It outlasts the move, which may come back. */
export type StudyEdits = Readonly<Record<string, 'removed' | 'on' | 'off'>>;

/** A study as it was last read, and as it is now. */
interface StudyVersions {
  readonly old: WholeBook;
  readonly fresh: WholeBook;
}

/** Each is a request, and Lichess allows 31 a minute. */
export const MAX_FOLLOWED_CHAPTERS = 10;
/** A loss of own moves is great from `least` if that is this share of the study's, and always from `most`. */
const GREAT_LOSS = { least: 3, share: 1 / 3, most: 100 };

/** From one or more links to a study or to its chapters. Nothing unless they are all of one study. */
export function parseStudyLinks(typed: string): StudyAddress | undefined {
  const links = [
    ...typed.matchAll(/lichess\.org\/(?:api\/)?study\/(?:embed\/)?(\w{8})(?!\w)(?:\/(\w{8})(?!\w))?/g),
  ];
  if (new Set(links.map(([, id]) => id)).size !== 1) return undefined;
  const chapterIds = links.map(([, , chapterId]) => chapterId);
  return { id: links[0][1], chapterIds: chapterIds.every(Boolean) ? [...new Set(chapterIds)] : [] };
}

/** More of the study that is followed adds to it. */
export function widened(wanted: StudyAddress, followed: StudyAddress | undefined): StudyAddress {
  if (followed?.id !== wanted.id) return wanted;
  const isWhole = [wanted, followed].some(({ chapterIds }) => chapterIds.length === 0);
  const chapterIds = isWhole ? [] : [...new Set([...followed.chapterIds, ...wanted.chapterIds])];
  return { id: wanted.id, chapterIds };
}

function moveId(position: PositionKey, move: Move): string {
  return `${position} ${move}`;
}

export function markedAsStudy(book: WholeBook, isFromStudy: boolean): WholeBook {
  const marked = (moves: readonly BookMove[]): BookMove[] => moves.map((each) => ({ ...each, isFromStudy }));
  return {
    ...book,
    moves: new Map(Array.from(book.moves, ([position, moves]) => [position, marked(moves)])),
  };
}

/** `earlier` stands for the moves that the study no longer has, or that the book does not reach. */
export function editsIn(book: WholeBook, study: WholeBook, earlier: StudyEdits): StudyEdits {
  const edits = { ...earlier };
  for (const position of positionsIn(book, 'all').keys())
    for (const { move, isOff } of study.moves.get(position) ?? []) {
      const entry = entryAt(book, position, move);
      if (!entry) edits[moveId(position, move)] = 'removed';
      else if (!entry.isOff !== !isOff) edits[moveId(position, move)] = entry.isOff ? 'off' : 'on';
      else delete edits[moveId(position, move)];
    }
  return edits;
}

/** The study's moves without which a move of the player's own would be lost or hidden. */
function movesUnderOwn(
  book: WholeBook,
  isOwn: (position: PositionKey, entry: BookMove) => boolean,
): Set<string> {
  const ownAt = (position: PositionKey): BookMove[] =>
    (book.moves.get(position) ?? []).filter((entry) => isOwn(position, entry));
  const needed = new Set<string>();
  for (const which of ['on', 'all'] as const) {
    const safe = new Set(positionsIn({ colour: book.colour, moves: { get: ownAt } }, which).keys());
    for (const position of positionsIn(book, which).values()) {
      if (ownAt(position.key).length === 0) continue;
      for (let at = position; at.from && !safe.has(at.key); at = at.from.position) {
        needed.add(moveId(at.from.position.key, at.from.move));
        safe.add(at.key);
      }
    }
  }
  return needed;
}

/**
 * The book after its study has changed. Only moves that came from the study change, and what the player has done
 * to those stays done. With `keepsAll`, what the study has dropped becomes the player's own.
 */
export function updated(
  book: WholeBook,
  { old, fresh }: StudyVersions,
  edits: StudyEdits,
  keepsAll: boolean,
): WholeBook {
  const isOwn = (position: PositionKey, { move, isFromStudy }: BookMove): boolean =>
    !isFromStudy || !entryAt(old, position, move);
  const needed = movesUnderOwn(book, isOwn);
  const taken = (position: PositionKey, entry: BookMove): BookMove => {
    const edit = edits[moveId(position, entry.move)];
    return { ...entry, isFromStudy: true, isOff: edit === 'off' || (edit !== 'on' && entry.isOff) };
  };
  const renewed = (position: PositionKey, entry: BookMove): BookMove[] => {
    if (isOwn(position, entry)) return [entry];
    const latest = entryAt(fresh, position, entry.move);
    const isKept = keepsAll || needed.has(moveId(position, entry.move));
    if (!latest) return isKept ? [{ ...entry, isFromStudy: false }] : [];
    return [{ ...taken(position, latest), ...(isKept && !entry.isOff && { isOff: false }) }];
  };

  const moves = new Map<PositionKey, readonly BookMove[]>();
  for (const position of new Set([...book.moves.keys(), ...fresh.moves.keys()])) {
    const latest = fresh.moves.get(position) ?? [];
    const added = latest.filter(
      ({ move }) => !entryAt(book, position, move) && edits[moveId(position, move)] !== 'removed',
    );
    const kept = (book.moves.get(position) ?? []).flatMap((entry) => renewed(position, entry));
    const all = [...kept, ...added.map((entry) => taken(position, entry))];
    // The author says which is the main move, unless the player has one there.
    const place = ({ move }: BookMove): number => latest.findIndex((each) => each.move === move);
    const isStudys = kept.every((entry) => !isOwn(position, entry));
    moves.set(position, isStudys ? all.sort((a, b) => place(a) - place(b)) : all);
  }
  return pruned({ ...book, moves, preface: book.preface === old.preface ? fresh.preface : book.preface });
}

export function isGreatLoss({ lost }: Difference, study: WholeBook): boolean {
  const { least, share, most } = GREAT_LOSS;
  const drilled = sum(answeredIn(study, 'on').map(({ moves }) => moves.length));
  return lost.moves >= Math.min(most, Math.max(least, share * drilled));
}
