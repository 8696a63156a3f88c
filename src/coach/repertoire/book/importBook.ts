import { Failure } from '../../../base/problem.js';
import type { PositionKey } from '../../../chess/board.js';
import { type Colour, moverAt } from '../../../chess/colour.js';
import { lineOf } from '../../../chess/line.js';
import type { Move } from '../../../chess/move.js';
import { numberedLine } from '../../../chess/notation.js';
import { type ChapterMove, everyMoveIn } from '../../../games/pgn/readChapters.js';
import { countEach, rankBy } from '../../../stats/group.js';
import {
  answeredAmong,
  type BookMove,
  emptyBook,
  movesOn,
  movesTo,
  type Positions,
  positionsIn,
  type WholeBook,
} from './book.js';
import type { Changed } from './change.js';
import type { Contents, ImportProblem, NamedChapter } from './chapters.js';
import { joinComments, merged } from './edit.js';
import { MAX_COMMENT_CHARACTERS, outgrowsLimits } from './limits.js';
import { chaptersFacingAway, isForBothColours } from './ownership.js';
import type { StudyAddress } from './study.js';
import {
  asidesIn,
  OFF_CAUSES,
  type OffCause,
  type OffEvidence,
  offCausesOf,
  SWITCH_MARK,
} from './switchedOff.js';

interface ImportOptions {
  /** The usual moves to a position of a named opening. */
  readonly lineTo?: (position: PositionKey) => readonly Move[] | undefined;
  /** Of chapters that are in the book already, and stay there whichever way their author turns the board. */
  readonly keptIds?: readonly string[];
}

export interface ImportSummary {
  readonly colour: Colour;
  /** Those that are in the book. */
  readonly chapters: number;
  readonly lines: number;
  /** With a move for the book's colour; and those of them that no switched-off move hides. */
  readonly positions: number;
  readonly positionsOn: number;
  /** Positions in which the present book has another move. */
  readonly clashes: number;
  readonly problems: readonly ImportProblem[];
}

export interface ImportResult {
  readonly book: WholeBook;
  readonly summary: ImportSummary;
  readonly chapterIds: ReadonlySet<string>;
}

/** An import into a member's book. */
export interface MemberImport extends Changed {
  readonly summary: ImportSummary;
  readonly isReplacement: boolean;
  /** What the book follows from now on. */
  readonly study: StudyAddress | undefined;
  /** It followed another study until now. */
  readonly leavesStudy: boolean;
  /** Those that the file has moves in. */
  readonly positions: readonly PositionKey[];
}

type Draft = { -readonly [Key in keyof OffEvidence]: OffEvidence[Key] } & Pick<
  ChapterMove,
  'index' | 'after'
>;

const SHOWN_LONE_MISTAKES = { lines: 10, plies: 12 };

/** A file's moves by position, with all that its chapters say of each. */
class Drafts {
  readonly byPosition: Map<PositionKey, Draft[]> = new Map();
  readonly withLongComment: Set<Draft> = new Set();

  constructor(private readonly colour: Colour) {}

  addChapter(chapter: NamedChapter): void {
    const asides = asidesIn(chapter, this.colour);
    const moves = everyMoveIn(chapter);
    const endingInOwn = new Set<ChapterMove>();
    for (const each of moves.toReversed()) {
      const isOwnEnd = each.next.length === 0 && moverAt(each.index) === this.colour;
      if (isOwnEnd || each.next.some((next) => endingInOwn.has(next))) endingInOwn.add(each);
    }
    for (const each of moves) this.add(each, asides.get(each), endingInOwn.has(each));
  }

  add(written: Omit<ChapterMove, 'next'>, aside: OffEvidence['aside'], endsInOwn: boolean): void {
    const { move, index, before, after, nags, comments = [] } = written;
    const drafts = this.byPosition.get(before) ?? [];
    const known = drafts.find((each) => each.move === move);
    const draft: Draft = known ?? { move, index, after, aside, endsInOwn };
    if (!known) this.byPosition.set(before, [...drafts, draft]);
    draft.aside = aside && draft.aside;
    draft.endsInOwn ||= endsInOwn;
    if (nags) draft.nags = [...new Set([...(draft.nags ?? []), ...nags])];
    for (const comment of comments) {
      for (const [, state] of comment.matchAll(SWITCH_MARK)) draft.stated ??= state === 'on' ? 'on' : 'off';
      const text = comment.replace(SWITCH_MARK, '').trim();
      const isLong = text.length + (draft.comment?.length ?? -1) >= MAX_COMMENT_CHARACTERS;
      if (isLong && !this.withLongComment.has(draft) && !draft.comment?.includes(text))
        this.withLongComment.add(draft);
      draft.comment = joinComments(draft.comment, text);
    }
  }

  /** Adds to `reached` all that the file's moves lead to from those positions. */
  spread(reached: Set<PositionKey>, from: Iterable<PositionKey>): void {
    const waiting = [...from];
    for (const position of waiting)
      for (const { after } of this.byPosition.get(position) ?? []) {
        if (!reached.has(after)) waiting.push(after);
        reached.add(after);
      }
  }
}

/** The positions that the file and the present book reach. A chapter from a named opening gets the moves that lead there. */
function attach(
  drafts: Drafts,
  chapters: readonly NamedChapter[],
  present: WholeBook,
  lineTo: ImportOptions['lineTo'],
): Set<PositionKey> {
  const reached = new Set(positionsIn(present, 'all').keys());
  drafts.spread(reached, reached);
  const starts = new Set(chapters.map(({ next }) => next[0].before).filter((start) => !reached.has(start)));
  const ways = [...starts].map((start) => lineTo?.(start) ?? []);
  for (const way of rankBy(ways, ({ length }) => -length)) {
    const line = lineOf(way);
    const lacking = line.slice(line.findLastIndex(({ after }) => reached.has(after.key())) + 1);
    for (const { move, index, before, after } of lacking)
      drafts.add({ move, index, before: before.key(), after: after.key() }, undefined, true);
    drafts.spread(
      reached,
      lacking.slice(0, 1).map(({ before }) => before.key()),
    );
  }
  return reached;
}

/** The first few that now stop where the author has only a mistake, with their last moves. */
function unansweredLines(on: Positions, mistakes: ReadonlyMap<PositionKey, Move>): string[] {
  const ends = [...mistakes].flatMap(([key, move]) => {
    const position = on.get(key);
    return position?.moves.length === 0 ? [{ position, move }] : [];
  });
  return ends
    .slice(0, SHOWN_LONE_MISTAKES.lines)
    .map(({ position, move }) =>
      numberedLine(lineOf([...movesTo(position), move]).slice(-SHOWN_LONE_MISTAKES.plies)),
    );
}

function countClashes(present: WholeBook, book: WholeBook, own: readonly PositionKey[]): number {
  return own.filter((position) => {
    const [others, [main]] = [present, book].map(({ moves }) => movesOn(moves.get(position)));
    return main && others.length > 0 && !others.some(({ move }) => move === main.move);
  }).length;
}

/** A repertoire as its author meant it. The result has only what the file brings, but a chapter from a FEN may join `present`. */
export function importBook(
  contents: Contents,
  present: WholeBook,
  { lineTo, keptIds }: ImportOptions = {},
): ImportResult {
  const { colour } = present;
  const { name, problems, preface } = contents;
  const facingAway = chaptersFacingAway(contents.chapters, colour);
  const kept = new Set(keptIds);
  const isWanted = (chapter: NamedChapter): boolean => !facingAway.has(chapter) || kept.has(chapter.id);
  const wanted = contents.chapters.filter(isWanted);
  const drafts = new Drafts(colour);
  for (const chapter of wanted) drafts.addChapter(chapter);
  const reached = attach(drafts, wanted, present, lineTo);
  const attached = wanted.filter(({ next }) => reached.has(next[0].before));
  for (const chapter of contents.chapters) {
    if (!isWanted(chapter)) problems.add({ kind: 'otherSide', chapter: chapter.name });
    else if (reached.has(chapter.next[0].before)) problems.addSlipsOf(chapter);
    else problems.add({ kind: 'unattached', chapter: chapter.name });
  }

  const isMixed = isForBothColours(wanted);
  const moves = new Map<PositionKey, BookMove[]>();
  const own: PositionKey[] = [];
  const offCauses: OffCause[] = [];
  const loneMistakes = new Map<PositionKey, Move>();
  for (const [position, choices] of drafts.byPosition) {
    if (!reached.has(position)) continue;
    const isOwnTurn = moverAt(choices[0].index) === colour;
    const causes = offCausesOf(choices, isOwnTurn, isMixed);
    const entries = choices.map((each) => {
      const { move, comment, nags, stated } = each;
      return { move, comment, nags, isOff: stated === 'off' || causes.has(each) };
    });
    moves.set(position, entries);
    offCauses.push(...causes.values());
    if (isOwnTurn) own.push(position);
    const bad = choices.find((each) => causes.get(each) === 'markedBad');
    if (bad && movesOn(entries).length === 0) loneMistakes.set(position, bad.move);
  }

  const book = { colour, moves, preface };
  if (outgrowsLimits(emptyBook(colour), book))
    throw new Failure({ kind: 'unusableBook', name, cause: 'tooLarge' });
  const on = positionsIn(merged(present, book), 'on');
  for (const line of unansweredLines(on, loneMistakes)) problems.add({ kind: 'loneMistake', line });
  const counts = countEach(offCauses);
  for (const kind of OFF_CAUSES) if (counts.has(kind)) problems.add({ kind, count: counts.get(kind) ?? 0 });
  if (drafts.withLongComment.size > 0)
    problems.add({ kind: 'longComments', count: drafts.withLongComment.size });
  return {
    book,
    chapterIds: new Set(attached.map(({ id }) => id)),
    summary: {
      colour,
      chapters: attached.length,
      lines: attached.flatMap(everyMoveIn).filter(({ next }) => next.length === 0).length,
      positions: own.length,
      positionsOn: answeredAmong(on, colour).filter(({ key }) => moves.has(key)).length,
      clashes: countClashes(present, book, own),
      problems: problems.all,
    },
  };
}
