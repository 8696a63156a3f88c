import type { PositionKey } from '../../chess/board.js';
import { boardAfter } from '../../chess/fen.js';
import { endOf, type Line, movesOf, nextPly } from '../../chess/line.js';
import type { Move } from '../../chess/move.js';
import { type Advice, practiceLines } from '../findings/advice.js';
import type { CoachedPlayer } from '../player/coachedPlayer.js';
import type { Assignment } from './assignment.js';
import type { Drill } from './deck.js';

/** A position with the player to move. Its answer is the repertoire's, and so is never out of date. */
export interface Card {
  readonly position: PositionKey;
  /** Those that lead to it. */
  readonly moves: readonly Move[];
}

/** Where cards come from. One that several have counts as the earliest's. The database stores these names. */
export const CARD_SOURCES = [
  'homework',
  'goal',
  'book',
  'task',
  'lesson',
  'prep',
  'sparring',
  'mistake',
  'leak',
  'gap',
  'practised',
] as const;

export type CardSource = (typeof CARD_SOURCES)[number];

export interface SourcedCard extends Card {
  readonly source: CardSource;
}

/** A weak position that has been practised stays until it has been right so often in a row. */
const WELL_KNOWN_STREAK = 5;
const WEAK_SOURCES: readonly CardSource[] = ['task', 'sparring', 'mistake', 'leak', 'gap', 'practised'];

export function cardAfter(line: Line): Card {
  return { position: endOf(line).key(), moves: movesOf(line) };
}

export function firstSource(sources: readonly CardSource[]): CardSource | undefined {
  return CARD_SOURCES.find((source) => sources.includes(source));
}

/** By what is known, so that a whole deck costs no search. */
export function answerTo({ judge, repertoire }: CoachedPlayer, { moves }: Card): Move | undefined {
  return judge.tentatively(() => repertoire.moveAt(boardAfter(moves)));
}

/** After a move of the player's: the likely replies that have an answer, or the likeliest few. */
export function repliesAfter({ popular, repertoire }: CoachedPlayer, line: Line, count?: number): Line[] {
  return popular
    .likelyReplies(endOf(line))
    .slice(0, count)
    .map(({ move }) => [...line, nextPly(line, move)])
    .filter((replied) => repertoire.plyAfter(replied));
}

function findingCards(player: CoachedPlayer, advice: Advice): SourcedCard[] {
  const { kind, subject, correction } = advice;
  // Where a leak comes down to no wrong move, how the line goes on is practised too.
  const further = kind === 'leak' && subject && !correction ? repliesAfter(player, subject.line, 1) : [];
  const source = kind === 'leak' || kind === 'gap' ? kind : 'mistake';
  return [...practiceLines(advice), ...further].map((line) => ({ ...cardAfter(line), source }));
}

/** All of a deck but the book's cards. `present` is what it has now. */
export function deckOf(
  player: CoachedPlayer,
  assignments: readonly Assignment[],
  findings: readonly Advice[] | undefined,
  present: readonly (SourcedCard & Pick<Drill, 'answers' | 'streak'>)[],
): SourcedCard[] {
  const isOfFinding = ({ source }: SourcedCard): boolean => ['mistake', 'leak', 'gap'].includes(source);
  const wanted = [
    ...assignments.flatMap(({ kind, cards }) => cards.map((card) => ({ ...card, source: kind }))),
    ...(findings?.flatMap((advice) => findingCards(player, advice)) ?? present.filter(isOfFinding)),
  ];
  const positions = new Set(wanted.map(({ position }) => position));
  const practised = present.filter(
    ({ source, position, answers, streak }) =>
      WEAK_SOURCES.includes(source) && !positions.has(position) && answers > 0 && streak < WELL_KNOWN_STREAK,
  );
  return [...wanted, ...practised.map((card): SourcedCard => ({ ...card, source: 'practised' }))];
}
