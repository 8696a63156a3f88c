import { DAY_MS } from '../../base/time.js';
import type { Colour } from '../../chess/colour.js';
import type { Game } from '../../games/game.js';
import type { Speed } from '../../games/timeControl.js';
import { groupBy, rankBy } from '../../stats/group.js';

export const DEFAULT_WINDOW = 300;
export const MONTH_DAYS = 30;

const PERIOD_DAYS = { week: 7, month: MONTH_DAYS, quarter: 91, year: 365 };

type Period = keyof typeof PERIOD_DAYS;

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

export const USUAL_WINDOW: Window = { maxGames: DEFAULT_WINDOW };

/** The player's colour, if it is their game. */
export type ColourIn = (game: Game) => Colour | undefined;

/** Each list is newest first. */
interface Covered {
  readonly latest: readonly Game[];
  /** The window as it stood a month before the newest game. */
  readonly earlier: readonly Game[];
  /** The latest of any speed, colour and period, if the window leaves some of those out. */
  readonly unfiltered: readonly Game[] | undefined;
  readonly lastFinished: Game | undefined;
}

/** Of games with the same time or none, the later in the list counts as the newer. */
function newestFirst(games: readonly Game[], { speed, colour }: Window, colourIn: ColourIn): Game[] {
  const own = games.filter((game) => {
    const side = colourIn(game);
    return side !== undefined && side === (colour ?? side) && game.speed === (speed ?? game.speed);
  });
  return rankBy(own.reverse(), ({ playedAtMs }) => playedAtMs ?? Number.MIN_SAFE_INTEGER);
}

/** Days before the newest game; -1 without a date, since such a game is in every period. */
function ageOf({ playedAtMs }: Game, newest: Game): number {
  if (playedAtMs === undefined) return -1;
  return Math.floor((newest.playedAtMs ?? 0) / DAY_MS) - Math.floor(playedAtMs / DAY_MS);
}

function isFinished({ result, moves }: Game): boolean {
  return result !== undefined && moves.length >= 2;
}

function unfilteredGames(games: readonly Game[], window: Window, colourIn: ColourIn): Game[] | undefined {
  const { maxGames, speed, colour, period } = window;
  return (speed ?? colour ?? period) && newestFirst(games, { maxGames }, colourIn).slice(0, maxGames);
}

export function coveredGames(games: readonly Game[], window: Window, colourIn: ColourIn): Covered {
  const { maxGames, period } = window;
  const own = newestFirst(games, window, colourIn);
  const inPeriod = period ? own.filter((game) => ageOf(game, own[0]) < PERIOD_DAYS[period]) : own;
  return {
    latest: inPeriod.slice(0, maxGames),
    earlier: own.filter((game) => ageOf(game, own[0]) >= MONTH_DAYS).slice(0, maxGames),
    unfiltered: unfilteredGames(games, window, colourIn),
    lastFinished: own.find(isFinished),
  };
}

/**
 * Those that the window may still cover, whatever games are read after them. A newer game can make any of
 * the last month's days the end of the earlier window, so each of those keeps a window's worth.
 */
export function coverableGames(games: readonly Game[], window: Window, colourIn: ColourIn): Game[] {
  const own = newestFirst(games, window, colourIn);
  const byAge = groupBy(own, (game) => Math.min(ageOf(game, own[0]), MONTH_DAYS));
  const lastFinished = own.find(isFinished) ?? [];
  return [...byAge.values()]
    .flatMap((ofAge) => ofAge.slice(0, window.maxGames))
    .concat(lastFinished, unfilteredGames(games, window, colourIn) ?? []);
}
