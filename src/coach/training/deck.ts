import { HOUR_MS } from '../../base/time.js';
import type { PositionKey } from '../../chess/board.js';
import type { Line } from '../../chess/line.js';
import type { Move } from '../../chess/move.js';
import { groupBy, rankBy } from '../../stats/group.js';
import type { CardSource } from './cards.js';
import type { Memory } from './spacing.js';

export interface Scheduled {
  readonly id: number;
  readonly position: PositionKey;
  /** How often it has been answered. */
  readonly answers: number;
  readonly streak: number;
  readonly dueAtMs: number;
  readonly firstAnsweredAtMs: number;
  /** It was skipped until then. */
  readonly resumesAtMs: number;
  /** The same for the cards of one source and colour. */
  readonly queue: string;
}

/** A card in a player's deck. */
export interface Drill extends Scheduled, Memory {
  readonly line: Line;
  readonly source: CardSource;
  /** The one that the schedule is about. If the repertoire has another by now, that has its own. */
  readonly move: Move;
}

export const NEW_CARDS_A_DAY = 15;
/** Less than a day, so that each evening has its full share. */
const NEW_CARDS_SPAN_MS: number = 20 * HOUR_MS;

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

/** The cards that are due, those that were missed first and then the longest overdue; then as many new ones as the day has room for. */
export function dueAmong(deck: readonly Scheduled[], nowMs: number): Scheduled[] {
  const newToday = deck.filter(
    ({ answers, firstAnsweredAtMs }) => answers > 0 && nowMs - firstAnsweredAtMs < NEW_CARDS_SPAN_MS,
  );
  const open = deck.filter(({ resumesAtMs }) => resumesAtMs <= nowMs);
  const seen = open.filter(({ answers, dueAtMs }) => answers > 0 && dueAtMs <= nowMs);
  return [
    ...rankBy(earliestFirst(seen), ({ streak }) => Number(streak === 0)),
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
