import type { PositionKey } from '../../chess/board.js';
import { type Line, movesOf, type Ply } from '../../chess/line.js';
import type { Move } from '../../chess/move.js';
import { groupBy, rankBy } from '../../stats/group.js';
import { HOUR_MS } from '../../time.js';
import type { Memory } from './spacing.js';

/** Where cards come from. Of two that have one position, the earlier is asked. The database stores these names. */
export const CARD_SOURCES = [
  'homework',
  'goal',
  'book',
  'week',
  'lesson',
  'prep',
  'mistake',
  'leak',
  'gap',
] as const;

export type CardSource = (typeof CARD_SOURCES)[number];

/** A position with the player to move, and the move to find. */
export interface Card {
  readonly line: Line;
  readonly answer: Ply;
}

/** The same without its boards, for the thousands of a book. */
export interface StoredCard {
  readonly position: PositionKey;
  readonly moves: readonly Move[];
  readonly answer: Move;
}

export function withoutBoards({ line, answer }: Card): StoredCard {
  return { position: answer.before.key(), moves: movesOf(line), answer: answer.move };
}

export interface Scheduled {
  readonly id: number;
  readonly position: PositionKey;
  /** How often it has been answered. */
  readonly answers: number;
  readonly dueAtMs: number;
  readonly firstAnsweredAtMs: number;
  /** It was skipped until then. */
  readonly resumesAtMs: number;
  /** The same for the cards of one source and colour. */
  readonly queue: string;
}

/** A card in a player's deck. */
export interface Drill extends Card, Scheduled, Memory {
  readonly source: CardSource;
}

export const NEW_CARDS_A_DAY = 15;
/** Less than a day, so that each evening has its full share. */
export const NEW_CARDS_SPAN_MS: number = 20 * HOUR_MS;

function earliestFirst(cards: readonly Scheduled[]): Scheduled[] {
  return rankBy(cards, ({ dueAtMs }) => -dueAtMs);
}

/** The queues take turns, so that a large book does not hold up a goal, a mistake or the other colour. */
function newCards(cards: readonly Scheduled[], count: number): Scheduled[] {
  const queues = [...groupBy(earliestFirst(cards), ({ queue }) => queue).values()];
  const places = queues.flatMap((queue) => queue.slice(0, count).map((card, place) => ({ card, place })));
  return earliestFirst(
    rankBy(places, ({ place }) => -place)
      .slice(0, count)
      .map(({ card }) => card),
  );
}

/** The cards that have been seen and are due, the longest overdue first; then as many new ones as the day has room for. */
export function dueAmong(deck: readonly Scheduled[], nowMs: number): Scheduled[] {
  const newToday = deck.filter(
    ({ answers, firstAnsweredAtMs }) => answers > 0 && nowMs - firstAnsweredAtMs < NEW_CARDS_SPAN_MS,
  );
  const open = deck.filter(({ resumesAtMs }) => resumesAtMs <= nowMs);
  return [
    ...earliestFirst(open.filter(({ answers, dueAtMs }) => answers > 0 && dueAtMs <= nowMs)),
    ...newCards(
      open.filter(({ answers }) => answers === 0),
      Math.max(0, NEW_CARDS_A_DAY - newToday.length),
    ),
  ];
}

/** When the next card is due, if none is now. */
export function nextDueMs(deck: readonly Scheduled[], nowMs: number): number {
  const dueMs = ({ answers, dueAtMs, resumesAtMs }: Scheduled): number =>
    answers > 0 ? Math.max(dueAtMs, resumesAtMs) : nowMs + NEW_CARDS_SPAN_MS;
  return deck.reduce((soonest, card) => Math.min(soonest, dueMs(card)), Number.POSITIVE_INFINITY);
}

/** A skipped one only if all are, and then the one that was skipped first. */
export function leastPractised(deck: readonly Scheduled[], nowMs: number): Scheduled {
  return rankBy(
    rankBy(deck, ({ answers }) => -answers),
    ({ resumesAtMs }) => -Math.max(nowMs, resumesAtMs),
  )[0];
}
