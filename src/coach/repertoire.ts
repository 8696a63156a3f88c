import { familyOf } from '../chess/book.js';
import { type ByColour, byColour } from '../chess/colour.js';
import { type Standing, standingOf } from '../model/fitness/fitness.js';
import type { Model } from '../model/model.js';
import { repertoireOf } from '../model/outing.js';
import { byFrequency, groupBy, rankBy } from '../stats/group.js';
import { type Footing, footingOf } from './footing.js';
import { scalesOf } from './glance.js';
import { type Results, resultsOf } from './results.js';
import { countsOf, type GameCounts, type Played, requireGames, type Sample } from './sample.js';

export interface FamilyResults extends Results {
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

export interface RepertoireReport extends ByColour<ColourRepertoire>, ReturnType<typeof scalesOf> {
  readonly player: string;
  readonly games: GameCounts;
  readonly footing: Footing;
  readonly standing: Standing | undefined;
}

function commonestFirst(played: readonly Played[], keyOf: (each: Played) => string): [string, Played[]][] {
  return rankBy(groupBy(played, keyOf), ([, games]) => games.length);
}

export function codeUses(played: readonly Played[]): CodeUse[] {
  return commonestFirst(played, ({ game }) => game.opening.eco).map(([eco, games]) => ({
    eco,
    name: byFrequency(games.map(({ game }) => game.opening.name))[0],
    games: games.length,
  }));
}

function colourRepertoire(model: Model, played: readonly Played[]): ColourRepertoire {
  return {
    games: played.length,
    openings: commonestFirst(played, ({ game }) => familyOf(game.opening.name)).map(([name, games]) => ({
      name,
      ...resultsOf(model.expectation, games),
    })),
    codes: codeUses(played),
  };
}

export function repertoireReport(model: Model, sample: Sample): RepertoireReport {
  requireGames(sample);
  const { played } = sample;
  const repertoire = repertoireOf(played);
  const footing = footingOf(model, played);
  return {
    player: sample.name,
    games: countsOf(sample),
    ...scalesOf(model, played),
    footing,
    standing: standingOf(model.fitness, repertoire, footing.rating, footing.pace),
    ...byColour((colour) =>
      colourRepertoire(
        model,
        played.filter((each) => each.colour === colour),
      ),
    ),
  };
}
