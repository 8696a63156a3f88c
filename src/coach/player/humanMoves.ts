import type { Board } from '../../chess/board.js';
import { legalMoves } from '../../chess/legalMoves.js';
import type { Move } from '../../chess/move.js';
import type { Speed } from '../../games/timeControl.js';
import type { Model } from '../../model/model.js';
import { wideningCohorts } from '../../model/tree/peers.js';
import { drawWeighted, type Random } from '../../stats/random.js';
import { PopularMoves } from './popularMoves.js';

interface MoveShare {
  readonly move: Move;
  readonly share: number;
}

/** By the peers' counts, and where those run out, every legal move alike. */
export function humanMoves(
  model: Model,
  { rating }: { readonly rating: number; readonly speed: Speed | undefined },
  { board }: { readonly board: Board; readonly lastMoves: readonly Move[] },
): readonly MoveShare[] {
  const counted = new PopularMoves(model, wideningCohorts(rating, undefined)).peers(board)?.moves;
  return counted ?? legalMoves(board).map((move, _, all) => ({ move, share: 1 / all.length }));
}

export function drawMove(shares: readonly MoveShare[], random: Random): Move {
  return drawWeighted(random, shares, ({ share }) => share).move;
}
