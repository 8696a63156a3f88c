import type { Colour } from '../chess/colour.js';
import { colourOf, type Game } from '../games/game.js';
import type { OnlineSite } from '../games/sites.js';
import type { Speed } from '../games/timeControl.js';
import { admit, type SkipCounts, type UsableGame } from '../games/usable.js';
import { type Outing, outingOf } from '../model/outing.js';
import { Failure } from '../problem.js';
import { sum } from '../stats/describe.js';
import { rankBy } from '../stats/group.js';
import { DAY_MS } from '../time.js';

export const DEFAULT_WINDOW = 300;
export const MIN_REPORT_GAMES = 5;

const LISTED_FAULTS = 20;

export const MONTH_DAYS = 30;

const PERIOD_DAYS = { week: 7, month: MONTH_DAYS, quarter: 91, year: 365 };

export type Period = keyof typeof PERIOD_DAYS;

export const PERIOD_NAMES = Object.keys(PERIOD_DAYS) as Period[];

/** Which of a player's games a report covers. */
export interface Window {
  /** The latest this many, skipped ones included. */
  readonly maxGames: number;
  readonly speed?: Speed;
  readonly colour?: Colour;
  /** Counted back from the player's newest game. */
  readonly period?: Period;
}

export interface Played extends Outing {
  readonly game: UsableGame;
}

/** The failures after which the stored games still make a report. */
export const SHORTFALLS = ['siteBusy', 'siteUnreachable', 'siteRefused', 'queueFull'] as const;

/** Why some of the player's games may be missing. */
export interface Shortfall {
  readonly kind: (typeof SHORTFALLS)[number] | 'stillLoading';
  readonly site: OnlineSite;
}

/** One side of a game. */
export interface Seat {
  readonly game: Game;
  readonly colour: Colour;
}

/** Why evals may be missing: there is no engine, or it has not finished. */
export type EngineState = 'absent' | 'working' | undefined;

/** The games that a report rests on. */
export interface Sample {
  readonly name: string;
  /** Newest first. */
  readonly played: readonly Played[];
  readonly skipped: SkipCounts;
  /** For games in the window that were broken or read in part: which, where and why. */
  readonly faults: readonly string[];
  /** The window as it stood a month before the newest game, as far as those games are at hand. */
  readonly earlier: readonly Played[];
  readonly colour?: Colour;
  /** The newest finished standard game, whoever the opponent was. */
  readonly lastSeat?: Seat;
  readonly engine?: EngineState;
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

/** Of games with the same time or none, the later in the list counts as the newer. */
export function sampleOf(
  name: string,
  games: readonly Game[],
  { maxGames, speed, colour, period }: Window,
  colourIn: (game: Game) => Colour | undefined = (game) => colourOf(game, name),
): Sample {
  const own = games.filter((game) => {
    const side = colourIn(game);
    return side !== undefined && side === (colour ?? side) && game.speed === (speed ?? game.speed);
  });
  const newestFirst = rankBy(own.reverse(), ({ playedAtMs }) => playedAtMs ?? Number.MIN_SAFE_INTEGER);
  const lastDay = Math.floor((newestFirst.at(0)?.playedAtMs ?? 0) / DAY_MS);
  const isOlder = ({ playedAtMs }: Game, days: number): boolean =>
    playedAtMs !== undefined && Math.floor(playedAtMs / DAY_MS) <= lastDay - days;
  const usable = (list: readonly Game[], skipped: SkipCounts): Played[] =>
    list
      .slice(0, maxGames)
      .map((game) => {
        const side = colourIn(game);
        return side && admit(game, skipped) ? Object.assign(outingOf(game, side), { game }) : undefined;
      })
      .filter((each) => each !== undefined);

  const skipped: SkipCounts = {};
  const inPeriod = period ? newestFirst.filter((game) => !isOlder(game, PERIOD_DAYS[period])) : newestFirst;
  const played = usable(inPeriod, skipped);
  const faults = inPeriod
    .slice(0, maxGames)
    .flatMap((game) => game.flawDetail ?? game.caveat ?? [])
    .reverse();
  const earlier = usable(
    newestFirst.filter((game) => isOlder(game, MONTH_DAYS)),
    {},
  );
  const lastGame = newestFirst.find(({ result, moves }) => result !== undefined && moves.length >= 2);
  const lastColour = lastGame && colourIn(lastGame);
  const latest = played.at(0);
  return {
    name: latest?.game.players[latest.colour].name ?? name,
    played,
    skipped,
    faults,
    earlier,
    colour,
    lastSeat: lastColour && { game: lastGame, colour: lastColour },
  };
}

export function requireGames(
  { name, played, skipped, faults }: Sample,
  needed: number = MIN_REPORT_GAMES,
): void {
  if (played.length >= needed) return;
  throw new Failure({
    kind: 'tooFewGames',
    name,
    usable: played.length,
    needed,
    skipped: sum(Object.values(skipped)),
    fault: faults.at(0),
  });
}

export function countsOf({ played, skipped, faults, shortfall }: Sample): GameCounts {
  return {
    used: played.length,
    skipped,
    faults: faults.length > 0 ? faults.slice(0, LISTED_FAULTS) : undefined,
    shortfall: shortfall?.kind,
    shortfallSite: shortfall?.site,
  };
}
