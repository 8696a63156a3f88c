import { familyOf } from '../chess/book.js';
import { type ByColour, byColour } from '../chess/colour.js';
import { type Standing, standingOf } from '../model/fitness/fitness.js';
import type { Model } from '../model/model.js';
import { repertoireOf } from '../model/outing.js';
import { byFrequency, groupBy, rankBy } from '../stats/group.js';
import { type Change, changeOf } from './change.js';
import { type Footing, footingOf } from './footing.js';
import { Guide } from './guide.js';
import { weakLines } from './leaks.js';
import { describeLeak, type Gap, gapsOf, type Leak } from './repairs.js';
import { type Results, resultsOf } from './results.js';
import { countsOf, type GameCounts, type Played, requireGames, type Sample } from './sample.js';
import { type ScaleReadings, scalesOf } from './scales.js';
import { type Section, sectionsOf } from './sections.js';
import { type Suggestion, suggestReport } from './suggest/suggest.js';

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

export interface RepertoireReport extends ByColour<ColourRepertoire>, ScaleReadings {
  readonly player: string;
  readonly games: GameCounts;
  readonly footing: Footing;
  readonly standing: Standing | undefined;
  readonly change: Change | undefined;
  readonly sections: readonly Section[];
  readonly leaks: readonly Leak[];
  /** The weakest of the lines whose shortfall could be chance. */
  readonly watch: readonly Leak[];
  readonly gaps: readonly Gap[];
  readonly strongerFrom: number;
  readonly suggested: readonly Pick<Suggestion, 'colour' | 'eco' | 'moves' | 'branchPly'>[];
}

function commonestFirst(played: readonly Played[], keyOf: (each: Played) => string): [string, Played[]][] {
  return rankBy(groupBy(played, keyOf), ([, games]) => games.length);
}

function codeUses(played: readonly Played[]): CodeUse[] {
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

export function repertoireByColour(model: Model, played: readonly Played[]): ByColour<ColourRepertoire> {
  return byColour((colour) =>
    colourRepertoire(
      model,
      played.filter((each) => each.colour === colour),
    ),
  );
}

const MAX_LEAKS = 3;
const MAX_WATCHED = 2;

export function repertoireReport(model: Model, sample: Sample): RepertoireReport {
  requireGames(sample);
  const { played } = sample;
  const footing = footingOf(model, played);
  const guide = new Guide(model, footing);
  const weak = weakLines(model.expectation, played);
  const described = (isLeak: boolean, count: number): Leak[] =>
    weak
      .filter((line) => line.isLeak === isLeak)
      .slice(0, count)
      .map((line) => describeLeak(model.expectation, guide, line));
  return {
    player: sample.name,
    games: countsOf(sample),
    ...scalesOf(model, played),
    footing,
    standing: standingOf(model.fitness, repertoireOf(played), footing.rating, footing.pace),
    change: changeOf(model, sample),
    sections: sectionsOf(model.expectation, played),
    leaks: described(true, MAX_LEAKS),
    watch: described(false, MAX_WATCHED),
    gaps: gapsOf(guide, played),
    strongerFrom: guide.strongerFrom,
    suggested: suggestReport(model, sample, undefined, weak).suggestions.map(
      ({ colour, eco, moves, branchPly }) => ({
        colour,
        eco,
        moves,
        branchPly,
      }),
    ),
    ...repertoireByColour(model, played),
  };
}
