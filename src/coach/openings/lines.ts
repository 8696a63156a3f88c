import { COLOURS, type Colour } from '../../chess/colour.js';
import { type Line, openingNameOf } from '../../chess/line.js';
import { type ChanceAfterTen, chanceAfterTen } from '../player/accuracy.js';
import type { CoachedPlayer } from '../player/coachedPlayer.js';
import type { PlayerGraphs } from '../player/graphs.js';
import { type Results, resultsOf } from '../player/results.js';
import type { SampledGame } from '../player/sample.js';

/** A position by its commonest move order, and all of the player's games that reached it with one colour. */
export interface PlayedLine {
  readonly colour: Colour;
  readonly line: Line;
  readonly games: readonly SampledGame[];
}

export interface LineResults extends Results {
  readonly colour: Colour;
  readonly line: Line;
  readonly name: string;
  readonly afterTen: ChanceAfterTen | undefined;
}

/** Those of `minGames` or more, shortest first for each colour. */
export function playedLines(graphs: PlayerGraphs, minGames: number): PlayedLine[] {
  return COLOURS.flatMap((colour) =>
    graphs[colour]
      .positions(minGames)
      .filter(({ line }) => line.length > 0)
      .map(({ line, sources }) => ({ colour, line, games: sources })),
  );
}

export function lineResults(player: CoachedPlayer, { colour, line, games }: PlayedLine): LineResults {
  return {
    colour,
    line,
    name: openingNameOf(line),
    afterTen: chanceAfterTen(player, games),
    ...resultsOf(player.model.expectation, games),
  };
}

export function sharedGames(a: readonly SampledGame[], b: readonly SampledGame[]): SampledGame[] {
  const inFirst = new Set(a);
  return b.filter((game) => inFirst.has(game));
}
