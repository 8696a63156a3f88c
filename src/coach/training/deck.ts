import type { Line, Ply } from '../../chess/line.js';
import type { Memory } from './spacing.js';

/** Where cards come from. Of two that have one position, the earlier is asked. The database stores these names. */
export const CARD_SOURCES = ['goal', 'leak', 'gap'] as const;

export type CardSource = (typeof CARD_SOURCES)[number];

/** A position with the player to move, and the move to find. */
export interface Card {
  readonly line: Line;
  readonly answer: Ply;
}

/** A card in a player's deck. */
export interface Drill extends Card, Memory {
  readonly id: number;
  readonly source: CardSource;
  /** How often it has been answered. */
  readonly answers: number;
  /** Whether it is the question on the player's screen. */
  readonly isAsked: boolean;
}

export function dueAmong(deck: readonly Drill[], nowMs: number): Drill[] {
  return deck.filter(({ dueAtMs }) => dueAtMs <= nowMs);
}

export function leastPractised(deck: readonly Drill[]): Drill {
  return deck.reduce((least, each) => (each.answers < least.answers ? each : least));
}
