import type { PositionKey } from '../../chess/board.js';
import type { Line, Ply } from '../../chess/line.js';
import type { Move } from '../../chess/move.js';
import { rankBy } from '../../stats/group.js';
import { HOUR_MS } from '../../time.js';
import type { Memory } from './spacing.js';

/** Where cards come from. Of two that have one position, the earlier is asked. The database stores these names. */
export const CARD_SOURCES = ['goal', 'book', 'lesson', 'mistake', 'leak', 'gap'] as const;

export type CardSource = (typeof CARD_SOURCES)[number];

/** A position with the player to move, and the move to find. */
export interface Card {
  readonly line: Line;
  readonly answer: Ply;
}

/** The same without its boards, for the thousands of a book. */
export interface PlainCard {
  readonly position: PositionKey;
  readonly moves: readonly Move[];
  readonly answer: Move;
}

export interface Scheduled {
  readonly id: number;
  readonly position: PositionKey;
  /** How often it has been answered. */
  readonly answers: number;
  readonly dueAtMs: number;
  readonly firstAnsweredAtMs: number;
}

/** A card in a player's deck. */
export interface Drill extends Card, Scheduled, Memory {
  readonly source: CardSource;
}

export const NEW_CARDS_A_DAY = 15;
/** Less than a day, so that each evening has its full share. */
export const NEW_CARDS_SPAN_MS: number = 20 * HOUR_MS;

/** The cards that have been seen and are due, the longest overdue first; then as many new ones as the day has room for. */
export function dueAmong(deck: readonly Scheduled[], nowMs: number): Scheduled[] {
  const seen = deck.filter(({ answers }) => answers > 0);
  const newToday = seen.filter(
    ({ firstAnsweredAtMs }) => nowMs - firstAnsweredAtMs < NEW_CARDS_SPAN_MS,
  ).length;
  const earliestFirst = (cards: readonly Scheduled[]): Scheduled[] =>
    rankBy(cards, ({ dueAtMs }) => -dueAtMs);
  return [
    ...earliestFirst(seen.filter(({ dueAtMs }) => dueAtMs <= nowMs)),
    ...earliestFirst(deck.filter(({ answers, dueAtMs }) => answers === 0 && dueAtMs <= nowMs)).slice(
      0,
      Math.max(0, NEW_CARDS_A_DAY - newToday),
    ),
  ];
}

/** When the next card is due, if none is now. */
export function nextDueMs(deck: readonly Scheduled[], nowMs: number): number {
  return deck.reduce(
    (soonest, { answers, dueAtMs }) => Math.min(soonest, answers > 0 ? dueAtMs : nowMs + NEW_CARDS_SPAN_MS),
    Number.POSITIVE_INFINITY,
  );
}

export function leastPractised(deck: readonly Scheduled[]): Scheduled {
  return deck.reduce((least, each) => (each.answers < least.answers ? each : least));
}
