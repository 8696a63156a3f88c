import type { Colour } from '../../chess/colour.js';
import { boardAfter } from '../../chess/fen.js';
import { endOf, type Line, lineOf } from '../../chess/line.js';
import { sum } from '../../stats/describe.js';
import { groupBy, rankBy } from '../../stats/group.js';
import { type ChanceAfterTen, chanceAfterTen } from '../player/accuracy.js';
import type { MoveChance } from '../player/chances.js';
import type { CoachedPlayer } from '../player/coachedPlayer.js';
import { type Results, resultsOf } from '../player/results.js';
import type { SampledGame } from '../player/sample.js';
import { likelyLines } from '../repertoire/likelyLines.js';
import { type Structure, structureOf } from './guide/structures.js';

/** One side of a structure, with one colour, in a player's games. */
export interface ReachedStructure extends Results {
  readonly structure: Structure;
  readonly colour: Colour;
  readonly afterTen: ChanceAfterTen | undefined;
  /** The latest of those games, as far as the structure. */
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
const LEAST_LINE_CHANCE = 0.01;
const LEAST_STRUCTURE_SHARE = 0.15;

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
      return {
        structure: group[0].structure,
        colour: games[0].colour,
        afterTen: chanceAfterTen(player, games),
        line: lineOf(games[0].game.moves.slice(0, STRUCTURE_PLY)),
        ...resultsOf(player.model.expectation, games),
      };
    });
}

/** Whether that colour has the pawns that the guide gives to White. */
function hasFirstSide({ isMirrored }: Structure, colour: Colour): boolean {
  return isMirrored === (colour === 'black');
}

/** Likeliest first. Each of strong players' lines counts where the model's counts of it end. */
export function likelyStructures(player: CoachedPlayer, colour: Colour, opening: Line): LikelyStructure[] {
  const movesAfter = (line: Line): MoveChance[] => {
    if (line.length < opening.length) return [{ move: opening[line.length].move, chance: 1 }];
    const moves = line.length < STRUCTURE_PLY ? player.popular.strong(endOf(line)) : [];
    return moves.map(({ move, share }) => ({ move, chance: share }));
  };
  const ends = Array.from(likelyLines(movesAfter, LEAST_LINE_CHANCE))
    .filter(({ line, chance }) => movesAfter(line).every((next) => chance * next.chance < LEAST_LINE_CHANCE))
    .map(({ line, chance }) => ({ structure: structureOf(endOf(line)), chance }));
  const total = sum(ends.map(({ chance }) => chance));
  const reached = reachedStructures(player);
  const likely = Array.from(groupBy(ends, ({ structure }) => structure)).flatMap(([structure, group]) => {
    if (!structure) return [];
    const own = reached.filter(
      (each) =>
        each.structure.name === structure.name &&
        hasFirstSide(each.structure, each.colour) === hasFirstSide(structure, colour),
    );
    const share = sum(group.map(({ chance }) => chance)) / total;
    return { structure, share, ownGames: sum(own.map(({ games }) => games)) };
  });
  return rankBy(likely, ({ share }) => share).filter(({ share }) => share >= LEAST_STRUCTURE_SHARE);
}
