import type { SiteGame } from '../../db/games.js';
import { type Review, requireReviewable, reviewOf } from '../coach/review.js';
import type { Sample, Seat } from '../coach/sample.js';
import { colourOf } from '../games/game.js';
import type { Model } from '../model/model.js';
import { Failure } from '../problem.js';
import type { Analysis } from './analyst.js';
import type { Services } from './services.js';

// A player's own address has four more characters, which are their secret and are dropped.
const GAME_ADDRESS =
  /^<?(?:https?:\/\/)?(?:www\.)?(?:lichess\.org\/)?(\w{8})(?:\w{4})?(?:\/(white|black))?(?:[/?#].*)?>?$/i;

/** The game at a Lichess address, from the side that `viewer` played, or else the one in the address. */
export async function seatAt(
  { sites, signal }: Services,
  address: string,
  viewer: string | undefined,
): Promise<Seat> {
  const [, id, side] = GAME_ADDRESS.exec(address.trim()) ?? [];
  const games: SiteGame[] = [];
  if (id !== undefined)
    await sites.lichess.client.exportByIds([id], { priority: 'command', signal }, (batch) =>
      games.push(...batch),
    );
  const game = games.at(0);
  if (!game) throw new Failure({ kind: 'unknownGame', site: 'lichess' });
  const own = viewer === undefined ? undefined : colourOf(game, viewer);
  return { game, colour: own ?? (side === 'black' ? 'black' : 'white') };
}

/** Chess.com has no way to ask for one game, so it is looked for among a player's. */
export function seatAmong({ played }: Sample, chesscomId: string): Seat {
  const seat = played.find(({ game }) => game.site === 'chesscom' && game.id === chesscomId);
  if (!seat) throw new Failure({ kind: 'unknownGame', site: 'chesscom' });
  return seat;
}

export function lastSeat({ name, lastSeat: seat, shortfall }: Sample): Seat {
  // The newest stored game may not be the last one played.
  if (shortfall && shortfall.kind !== 'stillLoading')
    throw new Failure({ kind: shortfall.kind, site: shortfall.site });
  if (!seat) throw new Failure({ kind: 'tooFewGames', name, usable: 0, needed: 1, skipped: 0 });
  return seat;
}

/** `onDraft` gets what can be said at once, if the engine has to work first. */
export async function review(
  model: Model,
  { analyst, signal }: Analysis,
  { game, colour }: Seat,
  onDraft?: (draft: Review) => void,
): Promise<Review> {
  requireReviewable(game);
  if (analyst.hasWork([game])) {
    onDraft?.(reviewOf(model, game, colour, 'working'));
    await analyst.analyse([game], signal);
  }
  return reviewOf(model, analyst.withEvals(game), colour, analyst.state);
}
