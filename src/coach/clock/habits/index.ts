import { round } from '../../../stats/describe.js';
import { rankBy } from '../../../stats/group.js';
import type { ClockSample } from '../timedGames.js';
import { blunderHabits } from './blunders.js';
import { copiedPace } from './copiedPace.js';
import { evenPace } from './evenPace.js';
import { phaseHabits } from './phases.js';
import { timeInHand } from './timeInHand.js';
import { timeTrouble } from './timeTrouble.js';

/** Each gives the habits of its kind that the games clearly show. */
const DETECTORS = [phaseHabits, evenPace, copiedPace, timeInHand, timeTrouble, blunderHabits];

export type ClockHabit = ReturnType<(typeof DETECTORS)[number]>[number];

const MAX_FINDINGS = 3;

/** Costliest first. */
export function clockHabitsOf(sample: ClockSample): ClockHabit[] {
  return rankBy(
    DETECTORS.flatMap((detect): ClockHabit[] => detect(sample)),
    ({ cost }) => cost,
  )
    .slice(0, MAX_FINDINGS)
    .map((finding) => ({ ...finding, cost: round(finding.cost, 1) }));
}
