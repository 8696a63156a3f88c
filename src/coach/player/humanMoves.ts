import type { Board } from '../../chess/board.js';
import { legalMoves } from '../../chess/legalMoves.js';
import type { Move } from '../../chess/move.js';
import type { Speed } from '../../games/timeControl.js';
import type { Model } from '../../model/model.js';
import { networkOf } from '../../model/moves/moves.js';
import { bandOf, speedGroupOf } from '../../model/players/bands.js';
import { cellAt, tallyIn } from '../../model/tree/cells.js';
import { moveTreeOf } from '../../model/tree/tree.js';
import { sum } from '../../stats/describe.js';
import { range, rankBy } from '../../stats/group.js';
import { drawWeighted, type Random } from '../../stats/random.js';

/** The rating is on Lichess's scale. */
export interface HumanPlayer {
  readonly rating: number;
  readonly speed: Speed | undefined;
}

interface PlayedPosition {
  readonly board: Board;
  /** The game so far, or at least its last two moves. A game from a FEN may have none. */
  readonly lastMoves: readonly Move[];
}

export interface MoveShare {
  readonly move: Move;
  readonly share: number;
}

export type HumanModel = Pick<Model, 'moves' | 'peers' | 'masters'>;

/** The network's opinion counts for as much as this many of the peers' games. */
const NETWORK_GAMES = 60;
/** Of amateurs' games online, these are the most like those without a time control. */
const USUAL_SPEED = 'rapid';

function networkShares(
  { moves }: HumanModel,
  rating: number,
  speed: Speed,
  position: PlayedPosition,
): MoveShare[] {
  if (!moves) return legalMoves(position.board).map((move, _, all) => ({ move, share: 1 / all.length }));
  const network = networkOf(moves);
  const count = network.score({ rating, speed }, position);
  return range(count).map((index) => ({ move: network.moves[index], share: network.shares[index] }));
}

/** Every legal move, likeliest first, with the share of such players who would make it. */
export function humanMoves(
  model: HumanModel,
  { rating, speed = USUAL_SPEED }: HumanPlayer,
  position: PlayedPosition,
): MoveShare[] {
  const shares = networkShares(model, rating, speed, position);
  const cells = [cellAt(speedGroupOf(speed), bandOf(rating))];
  const branches = moveTreeOf(model).branchesAt(position.board);
  const counts = new Map(branches.map(({ move, tallies }) => [move, tallyIn(tallies, cells).games]));
  // The tables leave rare moves out, so the counts only share out what the network gives the listed ones.
  const listed = sum(shares.map(({ move, share }) => (counts.has(move) ? share : 0)));
  const games = sum(counts.values()) + NETWORK_GAMES;
  const blended = shares.map(({ move, share }) => {
    const count = counts.get(move);
    return { move, share: count === undefined ? share : (count * listed + NETWORK_GAMES * share) / games };
  });
  return rankBy(blended, ({ share }) => share);
}

/** One of the moves, as a person would choose. There must be one. */
export function drawMove(shares: readonly MoveShare[], random: Random): Move {
  return drawWeighted(random, shares, ({ share }) => share).move;
}
