import { colourOf, type Game } from '../games/game.js';
import type { Speed } from '../games/timeControl.js';
import { admit, type SkipCounts, type UsableGame } from '../games/usable.js';
import { type Outing, outingOf } from '../model/outing.js';
import { Failure } from '../problem.js';
import { sum } from '../stats/describe.js';
import { rankBy } from '../stats/group.js';

export const DEFAULT_WINDOW = 300;
export const MIN_REPORT_GAMES = 5;

/** Which of a player's games a report covers. */
export interface Window {
  /** The latest this many, skipped ones included. */
  readonly maxGames: number;
  readonly speed?: Speed;
}

export interface Played extends Outing {
  readonly game: UsableGame;
}

/** Why some of the player's games may be missing. */
export type Shortfall = 'siteBusy' | 'siteUnreachable' | 'siteRefused';

/** The games that a report rests on. */
export interface Sample {
  readonly name: string;
  /** Newest first. */
  readonly played: readonly Played[];
  readonly skipped: SkipCounts;
  readonly shortfall?: Shortfall;
}

export interface GameCounts {
  readonly used: number;
  readonly skipped: SkipCounts;
  /** Present if the site did not give all the games. */
  readonly shortfall?: Shortfall;
}

/** Of games with the same time or none, the later in the list counts as the newer. */
export function sampleOf(name: string, games: readonly Game[], { maxGames, speed }: Window): Sample {
  const own = games.filter((game) => colourOf(game, name) && (speed === undefined || game.speed === speed));
  const skipped: SkipCounts = {};
  const played = rankBy(own.reverse(), ({ playedAtMs }) => playedAtMs ?? Number.MIN_SAFE_INTEGER)
    .slice(0, maxGames)
    .flatMap((game): Played | [] => {
      const colour = colourOf(game, name);
      return colour && admit(game, skipped) ? { ...outingOf(game, colour), game } : [];
    });
  const latest = played.at(0);
  return { name: latest?.game.players[latest.colour].name ?? name, played, skipped };
}

export function requireGames({ name, played, skipped }: Sample, needed: number = MIN_REPORT_GAMES): void {
  if (played.length >= needed) return;
  throw new Failure({
    kind: 'tooFewGames',
    name,
    usable: played.length,
    needed,
    skipped: sum(Object.values(skipped)),
  });
}

export function countsOf({ played, skipped, shortfall }: Sample): GameCounts {
  return { used: played.length, skipped, shortfall };
}
