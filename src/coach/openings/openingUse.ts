import { type ByColour, byColour } from '../../chess/colour.js';
import { familyOf } from '../../chess/openingNames.js';
import type { Model } from '../../model/model.js';
import { byFrequency, groupBy, rankBy } from '../../stats/group.js';
import { type Results, resultsOf } from '../player/results.js';
import type { SampledGame } from '../player/sample.js';

interface FamilyResults extends Results {
  readonly name: string;
}

export interface CodeUse {
  readonly eco: string;
  /** The name that most of the player's games in this code have. */
  readonly name: string;
  readonly games: number;
}

export interface ColourRepertoire {
  readonly games: number;
  /** Most played first, as are the codes. */
  readonly openings: readonly FamilyResults[];
  readonly codes: readonly CodeUse[];
}

function commonestFirst(
  sampledGames: readonly SampledGame[],
  keyOf: (each: SampledGame) => string,
): [string, SampledGame[]][] {
  return rankBy(groupBy(sampledGames, keyOf), ([, games]) => games.length);
}

function codeUses(sampledGames: readonly SampledGame[]): CodeUse[] {
  return commonestFirst(sampledGames, ({ game }) => game.opening.eco).map(([eco, games]) => ({
    eco,
    name: byFrequency(games.map(({ game }) => game.opening.name))[0],
    games: games.length,
  }));
}

function colourRepertoire(model: Model, sampledGames: readonly SampledGame[]): ColourRepertoire {
  return {
    games: sampledGames.length,
    openings: commonestFirst(sampledGames, ({ game }) => familyOf(game.opening.name)).map(
      ([name, games]) => ({
        name,
        ...resultsOf(model.expectation, games),
      }),
    ),
    codes: codeUses(sampledGames),
  };
}

export function repertoireByColour(model: Model, games: readonly SampledGame[]): ByColour<ColourRepertoire> {
  return byColour((colour) =>
    colourRepertoire(
      model,
      games.filter((each) => each.colour === colour),
    ),
  );
}
