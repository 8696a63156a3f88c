import { levelOf } from '../../model/level/level.js';
import type { Model } from '../../model/model.js';
import { type SpeedGroup, speedGroupOf } from '../../model/players/bands.js';
import { median } from '../../stats/describe.js';
import { byFrequency } from '../../stats/group.js';
import type { SampledGame } from './sample.js';

/** Where a player stands among the model's players, whose ratings are Lichess's. */
export interface PeerGroup {
  readonly rating: number;
  readonly speedGroup: SpeedGroup | undefined;
  /** Ratings from elsewhere do not compare, so the opening level stands in for them. */
  readonly basis: 'rating' | 'level';
}

const RECENT_GAMES = 30;
const AVERAGE_RATING = 1500;

/** Lichess's dumps, once edited, may name no site. */
export function hasLichessRating({ game, rating, speed }: SampledGame): boolean {
  return (
    rating !== undefined && (game.site === 'lichess' || (game.site === undefined && speed !== undefined))
  );
}

export function peerGroupOf(model: Model, played: readonly SampledGame[]): PeerGroup {
  const speedGroup = byFrequency(played.map(({ speed }) => speed && speedGroupOf(speed))).at(0);
  const ratings = played
    .filter((each) => hasLichessRating(each) && (each.speed && speedGroupOf(each.speed)) === speedGroup)
    .flatMap(({ rating }) => rating ?? [])
    .slice(0, RECENT_GAMES);
  if (ratings.length > 0) return { rating: Math.round(median(ratings)), speedGroup, basis: 'rating' };
  return {
    rating: Math.round(model.level ? levelOf(model.level, played).value : AVERAGE_RATING),
    speedGroup,
    basis: 'level',
  };
}
