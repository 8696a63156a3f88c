import { accountOf } from '../../../db/accounts.js';
import type { SiteGame } from '../../../db/games.js';
import { Failure } from '../../base/problem.js';
import type { Sample } from '../../coach/player/sample.js';
import { USUAL_WINDOW } from '../../coach/player/window.js';
import { colourOf } from '../../games/game.js';
import { chesscomId } from '../../games/pgn/tags.js';
import type { Accounts } from '../player/accounts.js';
import { storedSample } from '../player/siteSample.js';
import type { Services } from '../runtime/services.js';
import { gameIn, isGameNumber, type Reviewed, requireAllGames } from './review.js';

// A player's own address has four more characters, which are their secret and are dropped.
const GAME_ADDRESS =
  /^<?(?:https?:\/\/)?(?:www\.)?(?:lichess\.org\/)?(\w{8})(?:\w{4})?(?:\/(white|black))?(?:[/?#].*)?>?$/i;

export function isLichessAddress(typed: string): boolean {
  return /lichess\.org\/[^@]/i.test(typed);
}

/** The game may have ended a moment ago. */
const JUST_ENDED_MS = 10_000;

/** Gets the games of those accounts, or of the player who was asked about. */
export type GamesOf = (freshMs: number, accounts?: Accounts) => Promise<Sample>;

/** From the side that `viewer` played, or else the one in the address. */
export async function lichessGameAt(
  { db, sites, owner, signal }: Services,
  address: string,
  viewer: Accounts,
): Promise<Reviewed> {
  const [, id, named] = GAME_ADDRESS.exec(address.trim()) ?? [];
  const games: SiteGame[] = [];
  if (id !== undefined)
    await sites.lichess.client.exportByIds([id], { priority: 'command', owner, signal }, (batch) =>
      games.push(...batch),
    );
  const game = games.at(0);
  if (!game) throw new Failure({ kind: 'unknownGame', site: 'lichess' });
  const own = colourOf(game, viewer.find(({ site }) => site === 'lichess')?.name ?? '?');
  const colour = own ?? (named === 'black' ? 'black' : 'white');
  const accounts = own ? viewer : [accountOf('lichess', game.players[colour].name ?? '')];
  return { side: { game, colour }, sample: storedSample(db, accounts, USUAL_WINDOW) };
}

/** Chess.com has no way to ask for one game, so it is looked for among a player's. */
async function chesscomGame(id: string, viewer: Accounts, gamesOf: GamesOf): Promise<Reviewed> {
  const unknown = new Failure({ kind: 'unknownGame', site: 'chesscom' });
  const name = (viewer.find(({ site }) => site === 'chesscom') ?? viewer.at(0))?.name;
  if (name === undefined) throw unknown;
  const sample = await gamesOf(JUST_ENDED_MS, [accountOf('chesscom', name)]);
  const side = sample.games.find(({ game }) => game.site === 'chesscom' && game.id === id);
  if (side) return { side, sample };
  requireAllGames(sample);
  throw unknown;
}

/** The game at either site's address, or one of the player's by its number, or else their last. */
export async function gameToReview(
  services: Services,
  address: string | undefined,
  viewer: () => Accounts,
  gamesOf: GamesOf,
): Promise<Reviewed> {
  if (address === undefined || isGameNumber(address)) return gameIn(await gamesOf(JUST_ENDED_MS), address);
  const id = chesscomId(address);
  if (id === undefined && /chess\.com\//i.test(address) && !isLichessAddress(address))
    throw new Failure({ kind: 'unknownGame', site: 'chesscom' });
  return id === undefined ? lichessGameAt(services, address, viewer()) : chesscomGame(id, viewer(), gamesOf);
}
