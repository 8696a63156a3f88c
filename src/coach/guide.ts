import type { Board } from '../chess/board.js';
import type { Move } from '../chess/move.js';
import { WHITE } from '../chess/piece.js';
import { BAND_COUNT, bandOf } from '../model/bands.js';
import type { Model } from '../model/model.js';
import { BOARD_CELL, type Cell } from '../model/tree/cells.js';
import {
  type Circle,
  circleOf,
  circlesAround,
  type Peers,
  type Popular,
  popularAmong,
  STRONG_CELLS,
} from '../model/tree/peers.js';
import { type MoveTree, moveTreeOf } from '../model/tree/tree.js';
import { type Verdicts, verdictsOf } from '../model/tree/vetting.js';
import { sum } from '../stats/describe.js';
import type { Footing } from './footing.js';

// The limits are −0.8 and half a pawn; these leave room for another search to differ a little.
const WORST_CENTIPAWNS = -65;
const MAX_LOSS_CENTIPAWNS = 30;
/** Strong players must choose a move this often for it to be recommended. */
const MIN_STRONG_SHARE = 0.04;
/** Fewer games say nothing about what a group prefers. */
const MIN_GROUP_GAMES = 20;

function gamesIn(moves: readonly Popular[]): number {
  return sum(moves.map(({ games }) => games));
}

/** What the model knows about a position, seen from one player's rating. */
export class Guide {
  readonly circles: readonly Circle[];
  /** The rating from which online players count as stronger; masters always do. */
  readonly strongerFrom: number;
  private readonly strongerCells: readonly Cell[];
  private readonly tree: MoveTree;
  private readonly verdicts: Verdicts;

  constructor(model: Model, { rating, pace }: Footing) {
    const stronger = circleOf(Math.min(bandOf(rating) + 2, BAND_COUNT - 1), BAND_COUNT, undefined);
    this.circles = circlesAround(rating, pace);
    this.strongerFrom = stronger.peers.from ?? 0;
    this.strongerCells = [...stronger.cells, BOARD_CELL];
    this.tree = moveTreeOf(model);
    this.verdicts = verdictsOf(model.vetting);
  }

  /** The engine's verdict on the position after `move`, for the side that plays it. */
  verdictAfter(board: Board, move: Move): number | undefined {
    const centipawns = this.verdicts.get(board.after(move).key());
    return centipawns === undefined || board.turn === WHITE ? centipawns : 0 - centipawns;
  }

  /** Centipawns that the move gives up, if both positions are vetted. */
  lossOf(board: Board, move: Move): number | undefined {
    const [before, after] = [this.verdicts.get(board.key()), this.verdictAfter(board, move)];
    return before === undefined || after === undefined
      ? undefined
      : Math.max(0, (board.turn === WHITE ? before : -before) - after);
  }

  /** A move without a verdict is never sound. */
  isSound(board: Board, move: Move): boolean {
    const [value, loss] = [this.verdictAfter(board, move), this.lossOf(board, move)];
    return (
      value !== undefined && loss !== undefined && value >= WORST_CENTIPAWNS && loss <= MAX_LOSS_CENTIPAWNS
    );
  }

  /** The sound moves that strong players choose, commonest first. */
  soundMoves(board: Board): Popular[] {
    return popularAmong(this.tree.branchesAt(board), STRONG_CELLS).filter(
      ({ move, share }) => share >= MIN_STRONG_SHARE && this.isSound(board, move),
    );
  }

  /** What stronger players choose, commonest first; nothing if they are seldom here. */
  strongerMoves(board: Board): Popular[] {
    const moves = popularAmong(this.tree.branchesAt(board), this.strongerCells);
    return gamesIn(moves) >= MIN_GROUP_GAMES ? moves : [];
  }

  /** What the player's likely opponents choose, from the narrowest group that has enough games. */
  peerMoves(board: Board): { peers: Peers; games: number; moves: Popular[] } | undefined {
    return this.circles
      .map(({ peers, cells }) => {
        const moves = popularAmong(this.tree.branchesAt(board), cells);
        return { peers, games: gamesIn(moves), moves };
      })
      .find(({ games }) => games >= 2 * MIN_GROUP_GAMES);
  }
}
