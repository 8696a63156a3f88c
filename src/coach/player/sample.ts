import { Failure } from '../../base/problem.js';
import type { Colour } from '../../chess/colour.js';
import { LISTED_FAULTS } from '../../games/extract.js';
import { colourOf, type Game } from '../../games/game.js';
import type { OnlineSite } from '../../games/sites.js';
import { admit, type SkipCounts, type UsableGame } from '../../games/usable.js';
import { type PlayerGame, playerGameOf } from '../../model/players/playerGame.js';
import { sum } from '../../stats/describe.js';
import { type ColourIn, coveredGames, type Window } from './window.js';

export const MIN_REPORT_GAMES = 5;

export interface SampledGame extends PlayerGame {
  readonly game: UsableGame;
}

/** The failures after which the stored games still make a report. */
export const SHORTFALLS = [
  'siteBusy',
  'siteUnreachable',
  'siteFault',
  'siteRefused',
  'queueFull',
  'pastDeadline',
  'diskFull',
] as const;

/** Why some of the player's games may be missing. */
export interface Shortfall {
  readonly kind: (typeof SHORTFALLS)[number] | 'stillLoading';
  readonly site: OnlineSite;
}

/** One side of a game. */
export interface GameSide {
  readonly game: Game;
  readonly colour: Colour;
}

/** Why evals may be missing: there is no engine, it has stopped answering, or it has not finished. */
export type EngineState = 'absent' | 'failed' | 'working' | undefined;

/** The games that a report rests on. */
export interface Sample {
  readonly name: string;
  /** Newest first. */
  readonly games: readonly SampledGame[];
  readonly skipped: SkipCounts;
  /** For games in the window that were broken or read in part: which, where and why. */
  readonly faults: readonly string[];
  /** The window as it stood a month before the newest game, as far as those games are at hand. */
  readonly earlier: readonly SampledGame[];
  /** If the asker chose a speed, colour or period: the latest games of any, since advice rests on the same habits. */
  readonly unfiltered?: readonly SampledGame[];
  readonly colour?: Colour;
  /** The newest finished standard game, whoever the opponent was. */
  readonly lastFinished?: GameSide;
  readonly shortfall?: Shortfall;
}

export interface GameCounts {
  readonly used: number;
  readonly skipped: SkipCounts;
  /** The first few of the sample's. */
  readonly faults?: readonly string[];
  /** Present if the site did not give all the games. */
  readonly shortfall?: Shortfall['kind'];
  readonly shortfallSite?: OnlineSite;
}

export function sampleOf(
  name: string,
  games: readonly Game[],
  window: Window,
  colourIn: ColourIn = (game) => colourOf(game, name),
): Sample {
  const { latest, earlier, unfiltered, lastFinished } = coveredGames(games, window, colourIn);
  const usable = (list: readonly Game[], skipped: SkipCounts): SampledGame[] =>
    list
      .map((game) => {
        const side = colourIn(game);
        return side && admit(game, skipped) ? Object.assign(playerGameOf(game, side), { game }) : undefined;
      })
      .filter((each) => each !== undefined);

  const skipped: SkipCounts = {};
  const used = usable(latest, skipped);
  const lastColour = lastFinished && colourIn(lastFinished);
  const newest = used.at(0);
  return {
    name: newest?.game.players[newest.colour].name ?? name,
    games: used,
    skipped,
    faults: latest.flatMap((game) => game.flawDetail ?? game.caveat ?? []).reverse(),
    earlier: usable(earlier, {}),
    unfiltered: unfiltered && usable(unfiltered, {}),
    colour: window.colour,
    lastFinished: lastColour && { game: lastFinished, colour: lastColour },
  };
}

export function requireGames(
  { name, games, skipped, faults }: Sample,
  needed: number = MIN_REPORT_GAMES,
): void {
  if (games.length >= needed) return;
  throw new Failure({
    kind: 'tooFewGames',
    name,
    usable: games.length,
    needed,
    skipped: sum(Object.values(skipped)),
    fault: faults.at(0),
  });
}

export function countsOf({ games, skipped, faults, shortfall }: Sample): GameCounts {
  return {
    used: games.length,
    skipped,
    faults: faults.length > 0 ? faults.slice(0, LISTED_FAULTS) : undefined,
    shortfall: shortfall?.kind,
    shortfallSite: shortfall?.site,
  };
}

/** For advice to somebody whose games are not known. */
export const NO_GAMES: Sample = { name: '', games: [], skipped: {}, faults: [], earlier: [] };
