import { fsrs, Rating } from 'ts-fsrs';
import { DAY_MS, HOUR_MS } from '../../base/time.js';

export interface Memory {
  /** Right answers in a row. */
  readonly streak: number;
  readonly dueAtMs: number;
  /** FSRS's: the days after which recall has fallen to 90%, and a scale from 1 to 10. Null until it has seen an answer. */
  readonly stability: number | null;
  readonly difficulty: number | null;
  readonly reviewedAtMs: number;
}

const LONGEST_WAIT_DAYS = 180;
export const LONGEST_WAIT_MS: number = LONGEST_WAIT_DAYS * DAY_MS;
const RETRY_MS = 10 * 60_000;
/** So that an evening's drill is due again the next evening, even a little earlier. */
const SLACK_MS = 4 * HOUR_MS;
/** Release 0.1 stored only a streak, and owed these waits for its next right answer. */
const DAYS_BY_STREAK = [1, 3, 7, 16, 35, 80];
const MIDDLING_DIFFICULTY = 5;

const scheduler = fsrs({ maximum_interval: LONGEST_WAIT_DAYS });

function stateAfter(
  memory: Memory,
  isRight: boolean,
  nowMs: number,
): { stability: number; difficulty: number } {
  const { streak, stability, difficulty, reviewedAtMs } = memory;
  if (stability === null && streak > 0 && isRight)
    return {
      stability: DAYS_BY_STREAK[Math.min(streak, DAYS_BY_STREAK.length - 1)],
      difficulty: MIDDLING_DIFFICULTY,
    };
  const known = stability === null || difficulty === null ? null : { stability, difficulty };
  const days = known ? Math.max(0, Math.round((nowMs - reviewedAtMs) / DAY_MS)) : 0;
  return scheduler.next_state(known, days, isRight ? Rating.Good : Rating.Again);
}

/** A right answer given early proves little, and leaves the schedule alone. */
export function afterAnswer(memory: Memory, isRight: boolean, nowMs: number): Memory {
  const { streak, dueAtMs, stability, difficulty, reviewedAtMs } = memory;
  if (isRight && nowMs < dueAtMs) return { streak, dueAtMs, stability, difficulty, reviewedAtMs };
  const state = stateAfter(memory, isRight, nowMs);
  const waitMs = isRight ? scheduler.next_interval(state.stability, 0) * DAY_MS - SLACK_MS : RETRY_MS;
  return { ...state, streak: isRight ? streak + 1 : 0, dueAtMs: nowMs + waitMs, reviewedAtMs: nowMs };
}
