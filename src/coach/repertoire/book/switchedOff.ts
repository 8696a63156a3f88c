import { type Colour, moverAt } from '../../../chess/colour.js';
import {
  type ChapterMove,
  everyMoveIn,
  mainLineOf,
  type ReadChapter,
} from '../../../games/pgn/readChapters.js';
import type { BookMove } from './book.js';

/** Why a move that stands in a repertoire is not meant to be played. */
export const OFF_CAUSES = ['engineLines', 'wrongAnswers', 'markedBad', 'otherColour'] as const;

export type OffCause = (typeof OFF_CAUSES)[number];

/** What a file says of one move, over all the places in which it stands. */
export interface OffEvidence extends BookMove {
  /** By an export's mark, which overrules the rest. */
  readonly stated?: 'on' | 'off';
  /** If it stands nowhere as the author's own choice. */
  readonly aside?: 'engineLines' | 'wrongAnswers';
  /** One of its lines ends in a move of the book's colour. */
  readonly endsInOwn: boolean;
}

/** In a comment of an export, where the rules here would decide otherwise. */
export const SWITCH_MARK = /\[%book (on|off)\]/g;
/** `?` and `??`; `?!`. */
const NAGS = { mistake: [2, 4], dubious: [6] };
/** Lichess gives no eval to a mate, or to the end of a very long game. */
const ANALYSED_SHARE = 0.9;
/** A main line of this many plies is a game's, and a shorter one may be a repertoire's that was analysed. */
const GAME_PLIES = 40;

function isMarked({ nags = [] }: Pick<BookMove, 'nags'>, ...kinds: (keyof typeof NAGS)[]): boolean {
  return kinds.some((kind) => NAGS[kind].some((nag) => nags.includes(nag)));
}

function hasEval(comments: readonly string[] = []): boolean {
  return comments.some((comment) => comment.includes('[%eval '));
}

/** An engine's line has no words or branches, so one that has them is the author's. */
function isBare(variation: ChapterMove): boolean {
  return everyMoveIn({ next: [variation] }).every(({ comments, next }) => !comments && next.length < 2);
}

/** Lichess's analysis gives every move of the main line an eval, and a faulted one a variation without any. */
function engineLinesIn(chapter: ReadChapter): ChapterMove[] {
  const line = mainLineOf(chapter);
  if (line.filter(({ comments }) => hasEval(comments)).length < ANALYSED_SHARE * line.length) return [];
  const isGame = line.length >= GAME_PLIES;
  return [chapter, ...line].flatMap(({ next: [main, ...others] }) =>
    main && (isGame || isMarked(main, 'mistake', 'dubious'))
      ? others.filter((other) => !hasEval(other.comments) && (isGame || isBare(other)))
      : [],
  );
}

/** In a Lichess interactive lesson, the learner's variations are the answers that it corrects. */
function wrongAnswersIn(chapter: ReadChapter, colour: Colour): ChapterMove[] {
  if (chapter.tags.ChapterMode !== 'gamebook') return [];
  return [chapter, ...everyMoveIn(chapter)]
    .flatMap(({ next }) => next.slice(1))
    .filter(({ index }) => moverAt(index) === colour);
}

export function asidesIn(chapter: ReadChapter, colour: Colour): Map<ChapterMove, OffEvidence['aside']> {
  return new Map([
    ...engineLinesIn(chapter).map((move) => [move, 'engineLines'] as const),
    ...wrongAnswersIn(chapter, colour).map((move) => [move, 'wrongAnswers'] as const),
  ]);
}

/** For the moves of one position. `isMixed` says that the file is one tree for both colours. */
export function offCausesOf(
  moves: readonly OffEvidence[],
  isOwnTurn: boolean,
  isMixed: boolean,
): Map<OffEvidence, OffCause> {
  const causes = new Map<OffEvidence, OffCause>();
  const stillOn = (): OffEvidence[] => moves.filter((each) => each.stated !== 'off' && !causes.has(each));
  const among = (test: (each: OffEvidence) => boolean): OffEvidence[] =>
    stillOn().filter((each) => !each.stated && test(each));
  const ifAnotherStays = (unwanted: OffEvidence[]): OffEvidence[] =>
    unwanted.length < stillOn().length ? unwanted : [];

  for (const each of moves) if (each.aside && !each.stated) causes.set(each, each.aside);
  if (!isOwnTurn) return causes;
  for (const each of among((move) => isMarked(move, 'mistake'))) causes.set(each, 'markedBad');
  // A dubious move without an alternative is a gambit that the author means to play.
  for (const each of ifAnotherStays(among((move) => isMarked(move, 'dubious'))))
    causes.set(each, 'markedBad');
  for (const each of ifAnotherStays(among(({ endsInOwn }) => isMixed && !endsInOwn)))
    causes.set(each, 'otherColour');
  return causes;
}

/** What an export must say of a move, so that an import leaves it as it is. */
export function switchMarkOf(entry: BookMove, alternatives: readonly BookMove[]): string | undefined {
  if (entry.isOff) return '[%book off]';
  const isEvaluated = ({ comment = '' }: BookMove): boolean => hasEval([comment]);
  const looksLikeAnalysis = !isEvaluated(entry) && alternatives.length > 1 && alternatives.some(isEvaluated);
  return isMarked(entry, 'mistake', 'dubious') || looksLikeAnalysis ? '[%book on]' : undefined;
}
