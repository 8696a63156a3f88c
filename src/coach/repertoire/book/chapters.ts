import { Failure } from '../../../base/problem.js';
import type { Colour } from '../../../chess/colour.js';
import { type ReadChapter, readChapters } from '../../../games/pgn/readChapters.js';
import { isStandardVariant } from '../../../games/pgn/tags.js';
import { joinComments } from './edit.js';
import { modelGamesAmong } from './modelGames.js';
import { ownerOf } from './ownership.js';
import type { OffCause } from './switchedOff.js';

/** Something that is not in the book as it is in the file. */
export type ImportProblem =
  | { readonly kind: 'slip' | 'doubt'; readonly chapter: string; readonly detail: string }
  | {
      readonly kind: 'noMoves' | 'modelGame' | 'variant' | 'unattached' | 'otherSide';
      readonly chapter: string;
    }
  /** `line` ends in a move that the author marks as a mistake, and gives no other for. */
  | { readonly kind: 'loneMistake'; readonly line: string }
  | { readonly kind: OffCause | 'longComments' | 'unlisted'; readonly count: number };

export interface NamedChapter extends ReadChapter {
  readonly name: string;
  /** Its place in the file, from 1. */
  readonly number: number;
  /** By which a study's chapter is known again after it has changed. */
  readonly id: string;
}

/** What a file holds, before it is known which book it is for. */
export interface Contents {
  /** The file's, for a refusal. */
  readonly name: string;
  /** Those with lines of standard chess. */
  readonly chapters: readonly NamedChapter[];
  /** Nothing unless the file makes it clear. */
  readonly owner: Colour | undefined;
  readonly preface: string | undefined;
  readonly studyName: string | undefined;
  readonly problems: ProblemList;
}

const LISTED_OF_A_KIND = 100;
/** What may change a drill comes before what is merely left out. */
const PROBLEM_ORDER: readonly ImportProblem['kind'][] = ['slip', 'doubt', 'loneMistake'];

class ProblemList {
  private readonly byKind: Map<ImportProblem['kind'], ImportProblem[]> = new Map(
    PROBLEM_ORDER.map((kind) => [kind, []]),
  );
  private unlisted: number = 0;

  add(problem: ImportProblem): void {
    const listed = this.byKind.get(problem.kind) ?? [];
    if (listed.length < LISTED_OF_A_KIND) this.byKind.set(problem.kind, [...listed, problem]);
    else this.unlisted++;
  }

  addSlipsOf({ name: chapter, slips, doubts }: NamedChapter): void {
    for (const detail of slips) this.add({ kind: 'slip', chapter, detail });
    for (const detail of doubts) this.add({ kind: 'doubt', chapter, detail });
  }

  get all(): ImportProblem[] {
    const listed = [...this.byKind.values()].flat();
    return this.unlisted > 0 ? [...listed, { kind: 'unlisted', count: this.unlisted }] : listed;
  }
}

function named(chapter: ReadChapter, number: number): NamedChapter {
  const { White, Black, ChapterName, Event, ChapterTitle, ChapterURL, Site } = chapter.tags;
  const [white, black] = [White, Black].map((name) => (name?.startsWith('?') ? undefined : name));
  const names = [ChapterName, white && black && `${white} – ${black}`, Event, ChapterTitle, white];
  const name = names.find((each) => each && each !== '?') ?? `chapter ${number}`;
  return {
    ...chapter,
    name,
    number,
    id: /study\/\w{8}\/(\w{8})/.exec(ChapterURL ?? Site ?? '')?.[1] ?? name,
  };
}

export function contentsOf(name: string, pgn: string): Contents {
  const problems = new ProblemList();
  const withMoves: NamedChapter[] = [];
  const stating: ReadChapter[] = [];
  let preface: string | undefined;
  let studyName: string | undefined;
  let number = 0;
  for (const read of readChapters(name, pgn)) {
    const chapter = named(read, ++number);
    studyName ??= chapter.tags.StudyName;
    preface = chapter.comments.reduce(joinComments, preface);
    if (!isStandardVariant(chapter.tags.Variant)) problems.add({ kind: 'variant', chapter: chapter.name });
    else if (chapter.next.length > 0) withMoves.push(chapter);
    else if (chapter.slips.length > 0) problems.addSlipsOf(chapter);
    else problems.add({ kind: 'noMoves', chapter: chapter.name });
    // Chess Forge gives the colour in a first chapter without moves.
    if (number === 1 && chapter.next.length === 0) stating.push(chapter);
  }
  if (withMoves.length === 0) {
    const [first] = problems.all;
    const detail = first?.kind === 'slip' ? first.detail : undefined;
    throw new Failure({
      kind: 'unusableBook',
      name,
      cause: first?.kind === 'variant' ? 'variant' : 'noMoves',
      detail,
    });
  }
  const modelGames = modelGamesAmong(withMoves);
  for (const game of withMoves)
    if (modelGames.has(game)) problems.add({ kind: 'modelGame', chapter: game.name });
  const chapters = withMoves.filter((chapter) => !modelGames.has(chapter));
  return { chapters, name, owner: ownerOf([...stating, ...chapters]), preface, studyName, problems };
}

export function requireOwner({ name, owner }: Contents): Colour {
  if (!owner) throw new Failure({ kind: 'unusableBook', name, cause: 'noColour' });
  return owner;
}

/** `typed` lists numbers, ranges such as `2-4`, or parts of names, with commas between. */
export function chosenChapters(contents: Contents, typed: string): Contents {
  const { chapters } = contents;
  const chosen = typed.split(',').flatMap((part) => {
    const wanted = part.trim().toLowerCase();
    const [, from, to = from] = /^(\d+)(?:\s*[-–]\s*(\d+))?$/.exec(wanted) ?? [];
    const found = chapters.filter(({ name, number }) =>
      from ? number >= Number(from) && number <= Number(to) : wanted && name.toLowerCase().includes(wanted),
    );
    if (found.length > 0) return found;
    const listed = chapters.map(({ name, number }) => `${number}) ${name}`);
    throw new Failure({ kind: 'noSuchChapter', typed: part.trim(), chapters: listed });
  });
  return { ...contents, chapters: chapters.filter((each) => chosen.includes(each)) };
}
