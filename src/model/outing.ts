import { type Colour, opposite } from '../chess/colour.js';
import type { Move } from '../chess/move.js';
import type { Speed } from '../games/timeControl.js';
import { pointsFor, type UsableGame } from '../games/usable.js';
import { mean } from '../stats/describe.js';
import { countEach } from '../stats/group.js';
import { DAY_MS } from '../time.js';
import { nodeOf, type OpeningNode } from './node.js';

/** One player's side of one game: all that the opening models look at. */
export interface Outing {
  readonly node: OpeningNode;
  readonly colour: Colour;
  readonly speed: Speed | undefined;
  readonly rating: number | undefined;
  readonly opponentRating: number | undefined;
  readonly points: number;
  /** Days since 1970. */
  readonly day: number | undefined;
  /** Both sides' moves; at least the opening. */
  readonly moves: ArrayLike<Move>;
}

/** A player's games in each opening: one row of the paper's matrix n. */
export type Repertoire = ReadonlyMap<OpeningNode, number>;

export function outingOf(game: UsableGame, colour: Colour): Outing {
  return {
    node: nodeOf(game.opening.eco, colour),
    colour,
    speed: game.speed,
    rating: game.players[colour].rating,
    opponentRating: game.players[opposite(colour)].rating,
    points: pointsFor(game.result, colour),
    day: game.playedAtMs === undefined ? undefined : Math.floor(game.playedAtMs / DAY_MS),
    moves: game.moves,
  };
}

export function repertoireOf(outings: readonly Outing[]): Repertoire {
  return countEach(outings.map(({ node }) => node));
}

export function meanRating(outings: readonly Outing[]): number | undefined {
  const ratings = outings.flatMap(({ rating }) => rating ?? []);
  return ratings.length > 0 ? mean(ratings) : undefined;
}
