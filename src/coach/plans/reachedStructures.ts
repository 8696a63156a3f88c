import type { Board } from '../../chess/board.js';
import type { Colour } from '../../chess/colour.js';
import { boardAfter } from '../../chess/fen.js';
import { endOf, type Line, lineOf } from '../../chess/line.js';
import { sum } from '../../stats/describe.js';
import { countEach, groupBy, range, rankBy } from '../../stats/group.js';
import { drawWeighted, type Random, seededRandom } from '../../stats/random.js';
import { type ChanceAfterTen, chanceAfterTen } from '../player/accuracy.js';
import type { CoachedPlayer } from '../player/coachedPlayer.js';
import { type Results, resultsOf } from '../player/results.js';
import type { SampledGame } from '../player/sample.js';
import { type Structure, structureOf } from './guide/structures.js';
import { isUnbalanced } from './planCard.js';

/** One side of a structure, with one colour, in a player's games. */
export interface ReachedStructure extends Results {
  readonly structure: Structure;
  readonly colour: Colour;
  readonly afterTen: ChanceAfterTen | undefined;
  /** The latest of those games in which no piece was lost or hanging, as far as the structure. */
  readonly line: Line;
}

/** A structure to which an opening leads strong players. */
export interface LikelyStructure {
  readonly structure: Structure;
  readonly share: number;
  /** The player's own games on the same side of it, with either colour. */
  readonly ownGames: number;
}

/** After move 8 the centre has mostly settled, and few games have been decided. */
export const STRUCTURE_PLY = 16;
const MIN_GAMES = 5;
const DRAWN_GAMES = 200;
const LEAST_STRUCTURE_SHARE = 0.1;

export function structureIn({ game: { moves } }: SampledGame): Structure | undefined {
  return moves.length < STRUCTURE_PLY ? undefined : structureOf(boardAfter(moves.slice(0, STRUCTURE_PLY)));
}

/** Commonest first. */
export function reachedStructures(player: CoachedPlayer): ReachedStructure[] {
  const reached = player.sample.games.flatMap((sampled) => {
    const structure = structureIn(sampled);
    return structure ? { sampled, structure } : [];
  });
  const groups = groupBy(
    reached,
    ({ sampled, structure }) => `${sampled.colour} ${structure.isMirrored} ${structure.name}`,
  );
  return rankBy(groups.values(), ({ length }) => length)
    .filter(({ length }) => length >= MIN_GAMES)
    .map((group) => {
      const games = group.map(({ sampled }) => sampled);
      const starts = games.map(({ game }) => game.moves.slice(0, STRUCTURE_PLY));
      return {
        structure: group[0].structure,
        colour: games[0].colour,
        afterTen: chanceAfterTen(player, games),
        line: lineOf(starts.find((moves) => !isUnbalanced(boardAfter(moves))) ?? starts[0]),
        ...resultsOf(player.model.expectation, games),
      };
    });
}

/** Whether that colour has the pawns that the guide gives to White. */
function hasFirstSide({ isMirrored }: Structure, colour: Colour): boolean {
  return isMirrored === (colour === 'black');
}

/** Where a game of strong players stands once the structure has settled, or the model's counts of it end. */
function playedOn({ popular }: CoachedPlayer, opening: Line, random: Random): Board {
  let board = endOf(opening);
  for (let ply = opening.length; ply < STRUCTURE_PLY && popular.strong(board).length > 0; ply++)
    board = board.after(drawWeighted(random, popular.strong(board), ({ share }) => share).move);
  return board;
}

/** Likeliest first. */
export function likelyStructures(player: CoachedPlayer, colour: Colour, opening: Line): LikelyStructure[] {
  const random = seededRandom(opening.length);
  const counts = countEach(
    range(DRAWN_GAMES).flatMap(() => structureOf(playedOn(player, opening, random)) ?? []),
  );
  const reached = reachedStructures(player);
  return rankBy(counts, ([, count]) => count)
    .filter(([, count]) => count >= LEAST_STRUCTURE_SHARE * DRAWN_GAMES)
    .map(([structure, count]) => {
      const own = reached.filter(
        (each) =>
          each.structure.name === structure.name &&
          hasFirstSide(each.structure, each.colour) === hasFirstSide(structure, colour),
      );
      return { structure, share: count / DRAWN_GAMES, ownGames: sum(own.map(({ games }) => games)) };
    });
}
