import type { Speed } from '../../games/timeControl.js';

/** Speeds pooled as far as their openings and ratings allow. */
export const SPEED_GROUPS = ['bullet', 'blitz', 'rapid'] as const;

export type SpeedGroup = (typeof SPEED_GROUPS)[number];

export function speedGroupOf(speed: Speed): SpeedGroup {
  if (speed === 'ultraBullet' || speed === 'bullet') return 'bullet';
  return speed === 'blitz' ? 'blitz' : 'rapid';
}

/** Ratings from `from` up to, but not including, `to`. A missing end is open. */
export interface RatingRange {
  readonly from?: number;
  readonly to?: number;
}

/** The model file indexes its tables by these bands, so they are part of its format. */
const BAND_EDGES = [1100, 1400, 1700, 2000, 2300];

export const BAND_COUNT = BAND_EDGES.length + 1;

export function bandOf(rating: number): number {
  const above = BAND_EDGES.findIndex((edge) => rating < edge);
  return above < 0 ? BAND_EDGES.length : above;
}

export function bandRange(first: number, last: number = first): RatingRange {
  return { from: BAND_EDGES[first - 1], to: BAND_EDGES[last] };
}

export function isWithin({ from = 0, to = Number.POSITIVE_INFINITY }: RatingRange, rating: number): boolean {
  return rating >= from && rating < to;
}
