import type { PositionKey } from '../../../chess/board.js';
import type { Move } from '../../../chess/move.js';
import type { Skill } from '../../explain/skill.js';

export type TodayStep =
  | { readonly kind: 'card'; readonly position: PositionKey }
  | { readonly kind: 'exercise'; readonly id: number };

export interface StepResult {
  readonly kind: TodayStep['kind'];
  /** Up to and with the answer. */
  readonly moves: readonly Move[];
  readonly isRight: boolean;
  /** A card at its first showing, or any exercise. */
  readonly isNew: boolean;
  readonly skill?: Skill;
}

/** Days of practice in a row, where one day off is forgiven. */
interface Streak {
  readonly days: number;
  readonly lastDay: number;
}

/** About five minutes' practice. The database stores it, so its fields keep their names. */
export interface Today {
  /** Since 1970, in the member's time zone. */
  readonly day: number;
  readonly madeAtMs: number;
  /** Those still to come. */
  readonly steps: readonly TodayStep[];
  readonly results: readonly StepResult[];
  /** The first step has been missed once, and its hint given. */
  readonly isHinted: boolean;
  readonly taps: number;
  readonly streak: Streak;
  /** A move that the member drilled, and has played in a real game since the last Today: up to and with it. */
  readonly praised?: readonly Move[];
}

export interface KeptToday {
  readonly version: number;
  readonly today: Today;
}

export const STEPS = { all: 8, beforeGame: 6, mostCards: 3 };
/** A move from a menu takes two taps, so a step that is missed twice takes five. */
export const TAPS = { most: 25, aMove: 2, worstStep: 5 };
const DAYS_A_GAME = 3;
const FORGIVEN_DAYS = 1;

export function isGameDay(day: number): boolean {
  return day % DAYS_A_GAME === 0;
}

export function streakOn(day: number, { days, lastDay }: Streak): number {
  return day - lastDay <= 1 + FORGIVEN_DAYS ? days : 0;
}

/** The day ends early rather than run past its taps. */
export function afterStep(today: Today, result: StepResult | undefined, taps: number): Today {
  const { day, streak } = today;
  const spent = today.taps + taps;
  return {
    ...today,
    steps: spent + TAPS.worstStep > TAPS.most ? [] : today.steps.slice(1),
    results: result ? [...today.results, result] : today.results,
    isHinted: false,
    taps: spent,
    streak: result && streak.lastDay !== day ? { days: streakOn(day, streak) + 1, lastDay: day } : streak,
  };
}

/** Known lines warm up, and new positions end the day. */
export function mixed(cards: readonly TodayStep[], exercises: readonly TodayStep[]): TodayStep[] {
  return [...cards.slice(0, 2), ...exercises.slice(0, 1), ...cards.slice(2), ...exercises.slice(1)];
}
