import { DAY_MS } from '../../base/time.js';
import { type Colour, opposite } from '../../chess/colour.js';
import type { Move } from '../../chess/move.js';
import type { Game } from '../../games/game.js';
import type { Speed } from '../../games/timeControl.js';
import { pointsFor, type UsableGame } from '../../games/usable.js';
import { mean } from '../../stats/describe.js';
import { countEach } from '../../stats/group.js';
import { nodeOf, type OpeningNode } from '../openings/node.js';

/** One player's side of one game: all that the opening models look at. */
export interface PlayerGame {
  readonly node: OpeningNode;
  readonly colour: Colour;
  /** Only a game on a server has one here. */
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
export type OpeningCounts = ReadonlyMap<OpeningNode, number>;

export function onlineSpeedOf({ speed, isOverTheBoard }: Game): Speed | undefined {
  return isOverTheBoard ? undefined : speed;
}

export function playerGameOf(game: UsableGame, colour: Colour): PlayerGame {
  return {
    node: nodeOf(game.opening.eco, colour),
    colour,
    speed: onlineSpeedOf(game),
    rating: game.players[colour].rating,
    opponentRating: game.players[opposite(colour)].rating,
    points: pointsFor(game.result, colour),
    day: game.playedAtMs === undefined ? undefined : Math.floor(game.playedAtMs / DAY_MS),
    moves: game.moves,
  };
}

export function openingCountsOf(playerGames: readonly PlayerGame[]): OpeningCounts {
  return countEach(playerGames.map(({ node }) => node));
}

export function meanRating(playerGames: readonly PlayerGame[]): number | undefined {
  const ratings = playerGames.flatMap(({ rating }) => rating ?? []);
  return ratings.length > 0 ? mean(ratings) : undefined;
}
