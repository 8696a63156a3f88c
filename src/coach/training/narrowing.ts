import { flatMapSteps, type Steps } from '../../base/steps.js';
import type { PositionKey } from '../../chess/board.js';
import { type Colour, moverAt } from '../../chess/colour.js';
import { keysAfter } from '../../chess/fen.js';
import { endOf, type Line, lineOf } from '../../chess/line.js';
import type { Move } from '../../chess/move.js';
import { classify } from '../../chess/replay.js';
import { readTypedLine } from '../../games/pgn/typedLine.js';
import type { Model } from '../../model/model.js';
import { rankBy } from '../../stats/group.js';
import { resolveOpening, searchOpenings } from '../explorer/lookup.js';
import type { BookCard } from './bookCards.js';
import { dueAmong, type Scheduled } from './deck.js';

/** What a round keeps to. All that is given must hold. */
export interface Narrowing {
  readonly colour?: Colour;
  /** With a name, a line that has it counts too, though it came by other positions. */
  readonly opening?: { readonly line: Line; readonly name?: string };
  readonly chapter?: { readonly name: string; readonly positions: ReadonlySet<PositionKey> };
  /** A move number. */
  readonly depth?: number;
}

/** As far as a line is looked through for its opening. */
const OPENING_PLIES = 60;

export function typedOpening(model: Model, typed: string): NonNullable<Narrowing['opening']> {
  const { moves } = resolveOpening(model, typed);
  const isMoves = `${readTypedLine(typed).moves}` === `${moves}`;
  const named = isMoves
    ? undefined
    : searchOpenings(model, typed).find((each) => `${each.moves}` === `${moves}`);
  return { line: lineOf(moves), name: named?.name };
}

function isInOpening({ line, name }: NonNullable<Narrowing['opening']>, moves: readonly Move[]): boolean {
  if (keysAfter(moves).includes(endOf(line).key())) return true;
  const own = name && classify(moves)?.name;
  return !!own && (own === name || [':', ','].some((mark) => own.startsWith(`${name}${mark}`)));
}

/** The positions of the cards that match. The book's cards must come first. */
export function* matchingSteps(stored: Iterable<BookCard>, narrowing: Narrowing): Steps<PositionKey[]> {
  const { colour, opening, chapter, depth = Number.POSITIVE_INFINITY } = narrowing;
  const byPosition = new Map<PositionKey, BookCard>();
  const cards = yield* flatMapSteps(stored, (card) => {
    if (!byPosition.has(card.position)) byPosition.set(card.position, card);
    return card;
  });
  const movesTo = (card: BookCard): Move[] => {
    const parts: (readonly Move[])[] = [];
    for (let each: BookCard | undefined = card; each; ) {
      parts.push(each.moves);
      each = each.previous === undefined ? undefined : byPosition.get(each.previous);
    }
    return parts.reverse().flat();
  };
  const matching = yield* flatMapSteps(cards, (card) => {
    if (chapter && !chapter.positions.has(card.position)) return [];
    const moves = movesTo(card);
    const isMatch =
      moverAt(moves.length) === (colour ?? moverAt(moves.length)) &&
      moves.length < 2 * depth &&
      (!opening || isInOpening(opening, moves.slice(0, OPENING_PLIES)));
    return isMatch ? [card.position] : [];
  });
  return [...new Set(matching)];
}

/** Those that are due; or, since the player has asked for them, the least practised, with the skipped ones last. */
export function inOrderOfNeed(cards: readonly Scheduled[], nowMs: number): Scheduled[] {
  const due = dueAmong(cards, nowMs);
  const byPractice = rankBy(cards, ({ answers }) => -answers);
  return due.length > 0 ? due : rankBy(byPractice, ({ resumesAtMs }) => Number(resumesAtMs <= nowMs));
}
