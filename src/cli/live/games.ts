import { randomBytes } from 'node:crypto';
import { isFailure } from '../../base/problem.js';
import { COLOURS } from '../../chess/colour.js';
import { colourOf, type Game } from '../../games/game.js';
import type { Profile } from '../../sites/site.js';
import { counted } from '../../view/words.js';
import { assume, Untried } from './probes.js';

/** Of the starting time. Going berserk halves it. */
const FIRST_CLOCK_SHARE = { least: 0.4, most: 2 };

/** Short enough for both sites. */
export function unusedName(): string {
  return `tabiya${randomBytes(6).toString('hex')}`;
}

/** A person need not play on both sites. */
export function ifKnown(profile: Promise<Profile>, name: string): Promise<Profile> {
  return profile.catch((error: unknown) => {
    if (isFailure(error, 'unknownAccount', 'closedAccount'))
      throw new Untried(`the site has no open account named ${name}`);
    throw error;
  });
}

function hasPlausibleClock({ clocks, timeControl }: Game): boolean {
  const first = clocks?.at(0) ?? Number.NaN;
  const { baseSeconds = 0, incrementSeconds = 0 } = timeControl ?? {};
  const { least, most } = FIRST_CLOCK_SHARE;
  // A game with no base time starts at three seconds.
  return first >= least * baseSeconds && first <= most * Math.max(3, baseSeconds + incrementSeconds);
}

/** What the reports take for granted in games from any source. A single game may be odd, so some tests need only one that passes. */
export function checkGames(games: readonly Game[], player?: string): string {
  const broken = games.find(({ flaw, caveat }) => flaw === 'illegal move' || flaw === 'unreadable' || caveat);
  assume(!broken, `A game cannot be read: ${broken?.flawDetail ?? broken?.caveat}.`);
  const stranger = games.find((game) => player !== undefined && !colourOf(game, player));
  assume(!stranger, `Game ${stranger?.id} does not name ${player} as a player.`);

  const played = games.filter(({ flaw, ending }) => !flaw && ending !== 'ongoing' && ending !== 'unplayed');
  const some = (among: readonly Game[], passes: (game: Game) => unknown, otherwise: string): void =>
    assume(among.length === 0 || among.some(passes), otherwise);
  some(played, ({ moves }) => moves.length > 0, 'No game has moves.');
  some(played, ({ result }) => result, 'No finished game has a result that the bot knows.');
  some(
    played.filter(({ rated }) => rated !== false),
    ({ players }) => COLOURS.every((colour) => players[colour].rating),
    'No rated game has ratings.',
  );
  const timed = played.filter(({ speed, moves }) => speed !== 'correspondence' && moves.length > 1);
  some(timed, ({ timeControl }) => timeControl, 'No game has a time control.');
  some(timed, ({ clocks }) => clocks?.length, 'No game has clocks.');
  some(timed, hasPlausibleClock, 'No first clock is near its starting time, so their unit may have changed.');
  const having = (key: 'clocks' | 'evals'): number => games.filter((game) => game[key]?.length).length;
  return `${counted(games.length, 'game')} read, ${having('clocks')} with clocks and ${having('evals')} with evals.`;
}
