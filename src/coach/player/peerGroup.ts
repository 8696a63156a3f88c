import { levelOf } from '../../model/level/level.js';
import type { Model } from '../../model/model.js';
import { type SpeedGroup, speedGroupOf } from '../../model/players/bands.js';
import { median } from '../../stats/describe.js';
import type { SampledGame } from './sample.js';
import type { Scans } from './scan.js';
import { strengthOf, usualSpeedGroup } from './strength.js';

/** Where a player stands among the model's players, whose ratings are Lichess's. */
export interface PeerGroup {
  readonly rating: number;
  readonly speedGroup: SpeedGroup | undefined;
  /** Ratings from elsewhere do not compare, so the strength stands in for them, or without the engine the level. */
  readonly basis: 'rating' | 'strength' | 'level';
}

const RECENT_GAMES = 30;
const AVERAGE_RATING = 1500;

/** Lichess's dumps, once edited, may name no site. */
export function hasLichessRating({ game, rating, speed }: SampledGame): boolean {
  return (
    rating !== undefined && (game.site === 'lichess' || (game.site === undefined && speed !== undefined))
  );
}

export function peerGroupOf(model: Model, games: readonly SampledGame[], scans: Scans): PeerGroup {
  const speedGroup = usualSpeedGroup(games);
  const ratings = games
    .filter((each) => hasLichessRating(each) && (each.speed && speedGroupOf(each.speed)) === speedGroup)
    .flatMap(({ rating }) => rating ?? [])
    .slice(0, RECENT_GAMES);
  if (ratings.length > 0) return { rating: Math.round(median(ratings)), speedGroup, basis: 'rating' };
  const strength = strengthOf(model.level, games, scans);
  if (strength) return { rating: strength.value, speedGroup, basis: 'strength' };
  return {
    rating: Math.round(model.level ? levelOf(model.level, games).value : AVERAGE_RATING),
    speedGroup,
    basis: 'level',
  };
}
