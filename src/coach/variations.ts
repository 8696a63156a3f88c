import type { Colour } from '../chess/colour.js';
import type { Move } from '../chess/move.js';
import { mean } from '../stats/describe.js';
import { groupBy, rankBy } from '../stats/group.js';
import type { Played } from './sample.js';

/** A move of the player's games, and what followed it, commonest first. */
export interface Variation {
  readonly move: Move;
  readonly games: number;
  /** The player's. */
  readonly score: number;
  readonly next: readonly Variation[];
}

const LAST_PLY = 20;

/** The move orders that the player has had more than once with this colour. */
export function variationsOf(all: readonly Played[], colour: Colour): Variation[] {
  const grow = (games: readonly Played[], ply: number): Variation[] => {
    const going = games.filter(({ game }) => ply < Math.min(LAST_PLY, game.moves.length));
    return rankBy(
      groupBy(going, ({ game }) => game.moves[ply]),
      ([, { length }]) => length,
    )
      .filter(([, { length }]) => length > 1 || ply < 2)
      .map(([move, played]) => ({
        move,
        games: played.length,
        score: mean(played.map(({ points }) => points)),
        next: grow(played, ply + 1),
      }));
  };
  return grow(
    all.filter((played) => played.colour === colour),
    0,
  );
}
