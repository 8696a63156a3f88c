import { WEEK_MS } from '../../../base/time.js';
import type { OnlineSite } from '../../../games/sites.js';
import { sum } from '../../../stats/describe.js';
import { rankBy } from '../../../stats/group.js';
import type { Advice } from '../../findings/advice.js';
import type { BriefFinding, MistakeFinding } from '../../findings/finding.js';
import type { Accuracy } from '../../player/accuracy.js';
import type { Homework, HomeworkProgress, Miss } from '../../training/homework.js';

export interface Student {
  /** Within the class. Buttons hold it. */
  readonly id: number;
  readonly userId: string;
  /** Their chess name, numbered if two students have it. */
  readonly name: string;
  readonly accountName: string;
  readonly isOnLichess: boolean;
  readonly joinedAtMs: number;
  /** They have agreed to the present list of what a coach sees, and not only to the first release's. */
  readonly sharesMore: boolean;
  /** Homework comes to them by direct message. */
  readonly wantsMessages: boolean;
}

/** All that a coach is shown of a student, beside their findings. */
export interface StudentRow {
  readonly student: Student;
  /** Where their account could be anybody's. Empty in a server that asks for no proof. */
  readonly unprovenSites: readonly OnlineSite[];
  /** In the last `ROSTER_DAYS`. */
  readonly games: number;
  readonly practisedDays: number;
  /** Whether the engine has been through their games. */
  readonly isAnalysed: boolean;
  readonly accuracy: Accuracy | undefined;
  readonly costliest: BriefFinding | undefined;
  readonly homework: readonly HomeworkProgress[];
}

export interface RosterRow extends StudentRow {
  readonly concerns: readonly Concern[];
}

/** One piece of homework, and how each of its students stands with it. */
export interface HomeworkStatus {
  readonly homework: Homework;
  readonly students: readonly HomeworkStanding[];
}

export interface HomeworkStanding extends HomeworkProgress {
  readonly student: Student;
}

/** Whether a coach may know how far they are. The first release's list had only lines to learn. */
export function isKnownStanding({ student, count }: HomeworkStanding): boolean {
  return student.sharesMore || count === undefined;
}

export interface StudentMisses {
  readonly student: Student;
  readonly misses: readonly Miss[];
}

export interface StudentFindings extends RosterRow {
  readonly findings: readonly Advice<MistakeFinding>[];
}

export const ROSTER_DAYS = 14;

/** By how much each asks for the coach's attention. */
const URGENCY = { overdue: 4, slipping: 3, noGames: 2, noDrills: 1 };
export type Concern = keyof typeof URGENCY;

/** A change within its margin is none. */
export function trendOf(accuracy: Accuracy | undefined): 'better' | 'worse' | 'steady' | undefined {
  const change = accuracy?.change;
  if (!change) return undefined;
  if (Math.abs(change.by) <= change.margin) return 'steady';
  return change.by < 0 ? 'better' : 'worse';
}

function concernsOf(
  { student, games, practisedDays, isAnalysed, accuracy, homework }: StudentRow,
  nowMs: number,
): Concern[] {
  const applies: Record<Concern, boolean> = {
    overdue: homework.some(({ isOverdue }) => isOverdue),
    slipping: trendOf(accuracy) === 'worse',
    noGames: isAnalysed && games === 0,
    noDrills: practisedDays === 0 && nowMs - student.joinedAtMs > WEEK_MS,
  };
  return (Object.keys(URGENCY) as Concern[]).filter((concern) => applies[concern]);
}

/** Those who need attention first, and the rest in the order in which they are given. */
export function rosterOf(rows: readonly StudentRow[], nowMs: number): RosterRow[] {
  return rankBy(
    rows.map((row) => ({ ...row, concerns: concernsOf(row, nowMs) })),
    ({ concerns }) => sum(concerns.map((concern) => URGENCY[concern])),
  );
}

/** A member's place in a server's class. */
export interface Enrolment {
  readonly student: Student | undefined;
  readonly roleId: string | undefined;
}
