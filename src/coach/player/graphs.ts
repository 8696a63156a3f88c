import { type ByColour, byColour, COLOURS, type Colour } from '../../chess/colour.js';
import { type Choice, type Position, PositionGraph } from '../../chess/graph.js';
import { endOf, type Line } from '../../chess/line.js';
import type { SampledGame } from './sample.js';

/** A position of the player's games. Its sources are those games, newest first. */
export type PlayerPosition = Position<SampledGame>;
export type PlayerChoice = Choice<SampledGame>;

/** For each colour, the games in which the player had it. */
export type PlayerGraphs = ByColour<PositionGraph<SampledGame>>;

/** Twelve moves each: club games have left theory by then. */
export const OPENING_PLIES = 24;
/** A transposition can take a few moves longer. */
export const DETOUR_PLIES = 6;

export function graphsOf(games: readonly SampledGame[], plies: number = OPENING_PLIES): PlayerGraphs {
  return byColour(
    (colour) =>
      new PositionGraph(
        games.filter((each) => each.colour === colour),
        ({ game }) => game.moves,
        plies,
      ),
  );
}

/** Graphs that are deep enough to find the line's end by any move order. */
export function graphsThrough(games: readonly SampledGame[], line: Line): PlayerGraphs {
  return graphsOf(games, line.length + DETOUR_PLIES);
}

export function gamesThrough(graphs: PlayerGraphs, colour: Colour, line: Line): readonly SampledGame[] {
  return graphs[colour].at(endOf(line))?.sources ?? [];
}

/** The positions in which the player has had to choose a move in `minGames` or more: White's first, and then the earliest. */
export function decisionsIn(graphs: PlayerGraphs, minGames: number): PlayerPosition[] {
  return COLOURS.flatMap((colour) =>
    graphs[colour]
      .positions(minGames)
      .filter(({ board, choices }) => board.colourToMove === colour && choices.length > 0),
  );
}

/** The share of the player's games with that colour that arrive there. */
export function reachOf(graphs: PlayerGraphs, { board, sources }: PlayerPosition): number {
  return sources.length / (graphs[board.colourToMove].sources.length || 1);
}
