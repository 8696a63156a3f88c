import type { PositionKey } from '../../chess/board.js';
import { type Colour, moverAt } from '../../chess/colour.js';
import type { Chapter, Variation } from '../../games/pgn/chapter.js';
import type { ReadChapter } from '../../games/pgn/readChapters.js';
import {
  answeredIn,
  type Book,
  type BookMove,
  type BookPosition,
  type OwnedBook,
  positionsIn,
} from './book.js';
import type { Refutations } from './coverage.js';
import { addMove, joinComments, merged } from './edit.js';
import { chaptersFacingAway, isForBothColours, signsIn } from './ownership.js';

/** Something that is not in the book as it is in the file. */
export type ImportProblem =
  | { readonly kind: 'slip'; readonly chapter: string; readonly detail: string }
  | { readonly kind: 'noMoves' | 'modelGame' | 'unattached' | 'otherSide'; readonly chapter: string }
  | { readonly kind: 'engineLines' | 'markedBad' | 'otherColour'; readonly count: number };

export interface Imported {
  readonly book: Book;
  /** Those that are in the book. */
  readonly chapters: number;
  readonly lines: number;
  /** With a move for the book's colour; and those of them that no switched-off move hides. */
  readonly positions: number;
  readonly positionsOn: number;
  readonly problems: readonly ImportProblem[];
}

/** An import into a member's book. */
export interface Brought extends Imported {
  /** Positions in which their book had another move. Both now count. */
  readonly clashes: number;
  /** The book whose place it has taken. */
  readonly replaced: OwnedBook | undefined;
  /** Absent until the engine has looked. */
  readonly refutations?: Refutations;
}

/** In a comment of an export, where the rules below would decide otherwise. */
export const SWITCH_MARKS = { on: '[%book on]', off: '[%book off]' };
const SWITCH_MARK = /\s*\[%book (on|off)\]/;
/** `?`, `??` and `?!`. */
const BAD_NAGS = [2, 4, 6];

/** Lichess's analysis gives the game's own moves an eval, and none to the variations that it is shown. */
export function isAnalysis(move: Pick<BookMove, 'comment'>, main: Pick<BookMove, 'comment'>): boolean {
  const hasEval = ({ comment = '' }: Pick<BookMove, 'comment'>): boolean => comment.includes('[%eval ');
  return hasEval(main) && !hasEval(move);
}

export function isMarkedBad({ nags = [] }: Pick<BookMove, 'nags'>): boolean {
  return nags.some((nag) => BAD_NAGS.includes(nag));
}

function nameOf({ tags }: Chapter, index: number): string {
  const players =
    tags.White && tags.Black && !/^\?/.test(tags.Black) ? `${tags.White} – ${tags.Black}` : undefined;
  const names = [tags.ChapterName, players, tags.Event, tags.ChapterTitle];
  return names.find((name) => name && name !== '?') ?? `chapter ${index + 1}`;
}

function isPlayedGame({ tags, variations }: Chapter): boolean {
  const { alternatives } = signsIn([variations]);
  const isFinished = ['1-0', '0-1', '1/2-1/2'].includes(tags.Result);
  return isFinished && Boolean(tags.White && tags.Black) && alternatives.white + alternatives.black === 0;
}

/** A finished game without variations only illustrates, unless the file holds nothing else. */
export function modelGamesAmong(chapters: readonly Chapter[]): Set<Chapter> {
  const withMoves = chapters.filter(({ variations }) => variations.length > 0);
  return new Set(withMoves.every(isPlayedGame) ? [] : withMoves.filter(isPlayedGame));
}

class BookReader {
  readonly moves: Map<PositionKey, readonly BookMove[]> = new Map();
  readonly counts: Record<'engineLines' | 'markedBad' | 'otherColour', number> = {
    engineLines: 0,
    markedBad: 0,
    otherColour: 0,
  };
  /** Each as `position move`. Those whose state an export gives. */
  private readonly stated: Set<string> = new Set();
  /** Moves that stand somewhere as more than analysis. */
  private readonly chosen: Set<string> = new Set();
  /** Those with a line that ends in a move of the book's colour. */
  private readonly leadingToOwn: Set<string> = new Set();

  constructor(private readonly colour: Colour) {}

  /** Returns whether any of these lines ends in a move of the book's colour. */
  read(choices: readonly Variation[]): boolean {
    let endsInOwn = false;
    for (const { ply, comment, startingComment, nags, next } of choices) {
      const state = SWITCH_MARK.exec(comment ?? '')?.[1];
      const id = `${ply.before.key()} ${ply.move}`;
      if (state) this.stated.add(id);
      if (state || !isAnalysis({ comment }, choices[0])) this.chosen.add(id);
      const text = joinComments(startingComment, comment?.replace(SWITCH_MARK, '')) || undefined;
      addMove(this.moves, ply.before.key(), {
        move: ply.move,
        comment: text,
        nags,
        isOff: state === 'off',
      });
      const isOwnEnd = next.length > 0 ? this.read(next) : moverAt(ply.index) === this.colour;
      if (isOwnEnd) this.leadingToOwn.add(id);
      endsInOwn ||= isOwnEnd;
    }
    return endsInOwn;
  }

  switchOffAnalysis(): void {
    for (const [position, moves] of this.moves) {
      const analysis = moves.filter(({ move }) => !this.chosen.has(`${position} ${move}`));
      this.counts.engineLines += analysis.length;
      this.moves.set(
        position,
        moves.map((each) => (analysis.includes(each) ? { ...each, isOff: true } : each)),
      );
    }
  }

  /** In a position of the book's colour, as long as another move is left. */
  switchOffUnwanted(position: PositionKey, isMixed: boolean): void {
    const switchOff = (cause: 'markedBad' | 'otherColour', isUnwanted: (each: BookMove) => boolean): void => {
      const moves = this.moves.get(position) ?? [];
      const on = moves.filter(({ isOff }) => !isOff);
      const unwanted = on.filter((each) => !this.stated.has(`${position} ${each.move}`) && isUnwanted(each));
      if (unwanted.length === on.length) return;
      this.counts[cause] += unwanted.length;
      this.moves.set(
        position,
        moves.map((each) => (unwanted.includes(each) ? { ...each, isOff: true } : each)),
      );
    };
    switchOff('markedBad', isMarkedBad);
    if (isMixed) switchOff('otherColour', ({ move }) => !this.leadingToOwn.has(`${position} ${move}`));
  }
}

/** A chapter from a FEN may also join `present`, which is the book of the wanted colour. */
export function bookFrom(chapters: readonly ReadChapter[], present: Book): Imported {
  const { colour } = present;
  const modelGames = modelGamesAmong(chapters);
  const otherSide = chaptersFacingAway(chapters, colour);
  const trees = chapters.filter(
    (each) => each.variations.length > 0 && !modelGames.has(each) && !otherSide.has(each),
  );
  const reader = new BookReader(colour);
  for (const { variations } of trees) reader.read(variations);
  reader.switchOffAnalysis();
  const withPresent = (): Book => merged({ colour, moves: reader.moves }, present);
  const isRead = ({ board }: BookPosition): boolean => reader.moves.has(board.key());
  const reached = positionsIn(withPresent(), 'all').filter(isRead);
  const answered = reached.filter(({ board }) => board.colourToMove === colour);
  const isMixed = isForBothColours(trees);
  for (const { board, moves } of answered)
    if (moves.length > 1) reader.switchOffUnwanted(board.key(), isMixed);

  const keys = new Set(reached.map(({ board }) => board.key()));
  const attached = trees.filter(({ variations }) => keys.has(variations[0].ply.before.key()));
  const problemsIn = (chapter: ReadChapter, index: number): ImportProblem[] => {
    const name = nameOf(chapter, index);
    if (otherSide.has(chapter)) return [{ kind: 'otherSide', chapter: name }];
    if (modelGames.has(chapter)) return [{ kind: 'modelGame', chapter: name }];
    const slips = chapter.problems.map((detail): ImportProblem => ({ kind: 'slip', chapter: name, detail }));
    if (chapter.variations.length === 0)
      return slips.length > 0 ? slips : [{ kind: 'noMoves', chapter: name }];
    return attached.includes(chapter) ? slips : [{ kind: 'unattached', chapter: name }];
  };
  const preface = chapters.map(({ comment }) => comment).reduce(joinComments, undefined);
  const book = {
    colour,
    moves: new Map([...reader.moves].filter(([position]) => keys.has(position))),
    preface,
  };
  const { endings } = signsIn(attached.map(({ variations }) => variations));
  return {
    book,
    chapters: attached.length,
    lines: endings.white + endings.black,
    positions: answered.length,
    positionsOn: answeredIn(withPresent(), 'on').filter(isRead).length,
    problems: [
      ...chapters.flatMap(problemsIn),
      ...(['engineLines', 'markedBad', 'otherColour'] as const).flatMap((kind) =>
        reader.counts[kind] > 0 ? { kind, count: reader.counts[kind] } : [],
      ),
    ],
  };
}
