import { Readable } from 'node:stream';
import { saveChapters } from '../../../../db/bookChapters.js';
import { type StoredStudy, type StudyCheck, saveStudyCheck } from '../../../../db/studies.js';
import { Failure, problemOf } from '../../../base/problem.js';
import type { Colour } from '../../../chess/colour.js';
import { emptyBook, type WholeBook } from '../../../coach/repertoire/book/book.js';
import { type Changed, differenceBetween } from '../../../coach/repertoire/book/change.js';
import { chapterPositions } from '../../../coach/repertoire/book/chapterPositions.js';
import {
  type Contents,
  chosenChapters,
  contentsOf,
  requireOwner,
} from '../../../coach/repertoire/book/chapters.js';
import { merged } from '../../../coach/repertoire/book/edit.js';
import {
  type ImportResult,
  importBook,
  type MemberImport,
} from '../../../coach/repertoire/book/importBook.js';
import { namedLineFinder } from '../../../coach/repertoire/book/namedLines.js';
import {
  editsIn,
  isGreatLoss,
  markedAsStudy,
  type StudyAddress,
  type StudyEdits,
  type StudyTrouble,
  updated,
} from '../../../coach/repertoire/book/study.js';
import type { HomeworkContent } from '../../../coach/training/homework.js';
import { MAX_HOMEWORK_CHARACTERS, studyHomework } from '../../../coach/training/homework.js';
import { readDefaultParts } from '../../../model/defaultParts.js';
import { bookText } from '../bookText.js';
import { pgnOf } from './edits.js';
import type { BookStore } from './store.js';

/** A file as it was attached, or a study as Lichess sent it. */
export interface BookSource {
  readonly name: string;
  readonly bytes: Uint8Array;
  readonly study?: StudyAddress & { readonly lastModified: string | null };
}

const lineTo = namedLineFinder(readDefaultParts);

function textOf({ name, bytes, study }: BookSource): Promise<string> | string {
  return study ? new TextDecoder().decode(bytes) : bookText(name, Readable.from([bytes]));
}

/** One version of the study that the book follows. */
function readVersion(
  pgn: string,
  book: WholeBook,
  { usedChapterIds }: StoredStudy,
  contents: Contents = contentsOf('The study', pgn),
): ImportResult {
  return importBook(contents, book, { lineTo, keptIds: usedChapterIds });
}

function keepChapters(store: BookStore, contents: Contents, { chapterIds, book }: ImportResult): void {
  const chapters = chapterPositions(contents, chapterIds, book.colour);
  store.write(() => saveChapters(store.db, store.key(book.colour), chapters));
}

export async function importSource(
  store: BookStore,
  input: BookSource & {
    readonly colour: Colour | undefined;
    readonly replaces: boolean;
    readonly player: string;
  },
): Promise<MemberImport> {
  const { name, study, replaces, player } = input;
  const pgn = await textOf(input);
  const contents = contentsOf(name, pgn);
  const colour = input.colour ?? requireOwner(contents);
  const before = store.book(colour);
  const present = replaces ? emptyBook(colour) : before;
  const followed = study && !replaces ? store.study(colour) : undefined;
  const same = followed?.id === study?.id ? followed : undefined;
  const read = importBook(contents, present, { lineTo, keptIds: same?.usedChapterIds });
  if (read.summary.positions === 0) throw new Failure({ kind: 'unusableBook', name, cause: 'unattached' });

  let book = study
    ? merged(markedAsStudy(present, false), markedAsStudy(read.book, true))
    : merged(present, read.book);
  let edits: StudyEdits = {};
  if (same) {
    const versions = { old: readVersion(same.pgn, present, same).book, fresh: read.book };
    const all = Object.entries(editsIn(present, versions.old, same.edits));
    // Whoever asks for the study again wants all of it, and no great loss.
    edits = Object.fromEntries(all.filter(([, edit]) => edit !== 'removed'));
    book = updated(present, versions, edits, false);
    if (isGreatLoss(differenceBetween(present, book), versions.old))
      book = updated(present, versions, edits, true);
  }
  const kept = study && {
    ...study,
    ...{
      colour,
      pgn,
      edits,
      usedChapterIds: [...read.chapterIds],
      checkedAtMs: store.nowMs,
      trouble: undefined,
    },
  };
  const cause = {
    kind: replaces ? 'replace' : 'import',
    name: study ? (contents.studyName ?? 'a study') : name,
  } as const;
  const change = await store.change(before, book, cause, kept ?? (replaces ? null : undefined));
  keepChapters(store, contents, read);
  return {
    colour,
    change,
    oldPgn: replaces ? pgnOf(before, player) : undefined,
    summary: read.summary,
    isReplacement: replaces,
    study: study && { id: study.id, chapterIds: study.chapterIds },
    leavesStudy: followed !== same,
    positions: [...read.book.moves.keys()],
  };
}

/** `choice` is the member's answer to a great loss. Without it, such a loss changes nothing, and is asked about. */
export async function updateStudy(
  store: BookStore,
  input: Required<BookSource> & { readonly colour: Colour; readonly choice?: 'take' | 'keep' },
): Promise<Changed> {
  const { colour, choice, study } = input;
  const stored = store.study(colour);
  // Another command may have changed what the book follows meanwhile.
  if (stored?.id !== study.id || stored.chapterIds.join() !== study.chapterIds.join()) return { colour };
  // A download that ended early looks like a loss, so after any loss the next look downloads the study again.
  const checkAfter = (isLoss: boolean, trouble?: StudyTrouble): StudyCheck => ({
    lastModified: isLoss ? null : study.lastModified,
    checkedAtMs: store.nowMs,
    trouble,
  });
  const leaveAsItIs = (trouble?: StudyTrouble): Changed => {
    const check = checkAfter(trouble !== undefined && trouble.kind !== 'tooLarge', trouble);
    store.write(() => saveStudyCheck(store.db, store.key(colour), study.id, check));
    return { colour };
  };
  const pgn = await textOf(input);
  if (pgn === stored.pgn) return leaveAsItIs();
  try {
    const book = store.book(colour);
    const contents = contentsOf('The study', pgn);
    const fresh = readVersion(pgn, book, stored, contents);
    if (fresh.summary.positions === 0) return leaveAsItIs({ kind: 'emptied' });
    const versions = { old: readVersion(stored.pgn, book, stored).book, fresh: fresh.book };
    const edits = editsIn(book, versions.old, stored.edits);
    const changed = updated(book, versions, edits, choice === 'keep');
    const difference = differenceBetween(book, changed);
    if (!choice && isGreatLoss(difference, versions.old))
      return leaveAsItIs({ kind: 'greatLoss', difference });
    const usedChapterIds = [...new Set([...stored.usedChapterIds, ...fresh.chapterIds])];
    const isLoss = difference.lost.moves > 0 || pgn.length < stored.pgn.length;
    const kept = { ...stored, ...checkAfter(isLoss), pgn, edits, usedChapterIds };
    const change = await store.change(book, changed, { kind: 'update' }, kept);
    keepChapters(store, contents, fresh);
    return { colour, change };
  } catch (error) {
    const problem = problemOf(error);
    if (problem?.kind !== 'unusableBook') throw error;
    return leaveAsItIs({ kind: problem.cause === 'tooLarge' ? 'tooLarge' : 'emptied' });
  }
}

/** Its lines stay, as the member's own. */
export async function stopFollowing(store: BookStore, colour: Colour): Promise<Changed> {
  const book = store.book(colour);
  return { colour, change: await store.change(book, markedAsStudy(book, false), { kind: 'unfollow' }, null) };
}

export async function colourIn(_: BookStore, source: BookSource): Promise<Colour | undefined> {
  return contentsOf(source.name, await textOf(source)).owner;
}

export async function parseHomework(
  _: BookStore,
  input: BookSource & { readonly colour: Colour | undefined; readonly chapters?: string },
): Promise<HomeworkContent> {
  const text = await textOf(input);
  const chosen =
    input.chapters === undefined ? undefined : chosenChapters(contentsOf(input.name, text), input.chapters);
  if (!chosen && text.length > MAX_HOMEWORK_CHARACTERS)
    throw new Failure({ kind: 'unusableHomework', cause: 'tooLarge' });
  const contents = chosen ?? contentsOf(input.name, text);
  const { book } = importBook(contents, emptyBook(input.colour ?? requireOwner(contents)), { lineTo });
  if (!chosen) return studyHomework(book, contents.studyName, text);
  return studyHomework(book, chosen.chapters.map(({ name }) => name).join(' + '), pgnOf(book, '?') ?? '');
}
