import { range, rankBy } from '../../../stats/group.js';
import type { RecentPlay } from '../summary/recentPlay.js';
import type { Topic } from '../summary/topics.js';
import type { Student } from './classRoster.js';

export const AUDIENCES = ['all', 'weaker', 'stronger'] as const;

/** Whom a lesson is for. */
export type Audience = (typeof AUDIENCES)[number];

/** A student, with what their games show. */
export interface StudentProfile {
  readonly student: Student;
  readonly topics: readonly Topic[];
  /** Absent until the engine has been through their games. */
  readonly recent: RecentPlay | undefined;
}

/** Of an odd number, one has no partner. */
export type Pair = readonly [Student, Student?];

/** Each half then has two, who can share a mistake. */
const LEAST_FOR_HALVES = 4;

function ratingOf({ recent }: StudentProfile): number {
  return recent?.rating ?? 0;
}

/** The strongest first. A place among the others tells of a student's strength, so it takes their consent. */
function byStrength(profiles: readonly StudentProfile[]): StudentProfile[] {
  return rankBy(
    profiles.filter(({ student, recent }) => student.sharesMore && recent),
    ratingOf,
  );
}

export function hasHalves(profiles: readonly StudentProfile[]): boolean {
  return byStrength(profiles).length >= LEAST_FOR_HALVES;
}

export function profilesIn(
  audience: Audience,
  profiles: readonly StudentProfile[],
): readonly StudentProfile[] {
  if (audience === 'all') return profiles;
  const ranked = byStrength(profiles);
  const middle = Math.floor(ranked.length / 2);
  return audience === 'stronger' ? ranked.slice(0, middle) : ranked.slice(middle);
}

/** Neighbours in strength. Of an odd number, the one is left out without whom the others are closest. */
export function pairsOf(profiles: readonly StudentProfile[]): Pair[] {
  const ranked = byStrength(profiles);
  const gap = (others: readonly StudentProfile[]): number =>
    others.reduce((total, each, i) => total + (i % 2 ? -1 : 1) * ratingOf(each), 0);
  const alone =
    ranked.length % 2 ? rankBy(ranked, (one) => -gap(ranked.filter((each) => each !== one)))[0] : undefined;
  const paired = ranked.filter((each) => each !== alone).map(({ student }) => student);
  const pairs = range(paired.length / 2).map((n): Pair => [paired[2 * n], paired[2 * n + 1]]);
  return alone ? [...pairs, [alone.student]] : pairs;
}
