import type { Board } from '../../chess/board.js';
import { writeLegalMoves } from '../../chess/legalMoves.js';
import type { Move, MoveArray } from '../../chess/move.js';
import * as pieces from '../../chess/piece.js';
import type { Random } from '../../stats/random.js';
import { MIRROR } from './network.js';

// V8 looks an import up at every use, but builds a constant into the code.
const { BLACK, EMPTY, KING, otherSide, roleOf } = pieces;

/** A kind of move that is played this often, when it is legal, is always a rival. */
const SURE_SHARE = 0.07;
const LEAST_CHANCE = 0.06;
/** Each kind starts as if it had been legal so many times, and played at `SURE_SHARE`. */
const PRIOR_TIMES = 5;
/** By role, by squares, by whether it captures, and by whether each square is attacked. */
const KINDS = KING * 4096 * 8;

/**
 * Sampled softmax: a fit compares the played move with a sample of the others, in which the plausible ones are
 * likelier. Taking the log of each move's chance off its score leaves the fit without bias.
 */
export class Rivals {
  /** For each kind, the times that it was legal and the times that it was played. */
  private readonly times: Int32Array = new Int32Array(2 * KINDS);

  constructor(private readonly random: Random) {}

  /** Writes the played move and its rivals, and what to add to their scores. Returns how many they are. */
  draw(board: Board, played: Move, moves: MoveArray, offsets: Float64Array): number {
    const { times } = this;
    const enemy = otherSide(board.turn);
    const mirror = board.turn === BLACK ? MIRROR : 0;
    const legal = writeLegalMoves(board, moves);
    let count = 0;
    let from = -1;
    let piece = 0;
    for (let index = 0; index < legal; index++) {
      const move = moves[index];
      const to = (move >> 6) & 63;
      if ((move & 63) !== from) {
        from = move & 63;
        piece = 2 * (roleOf(board.squares[from]) - 1) + Number(board.isAttacked(from, enemy));
      }
      const landing = 2 * Number(board.squares[to] !== EMPTY) + Number(board.isAttacked(to, enemy));
      const at = 2 * (4096 * (4 * piece + landing) + ((move ^ mirror) & 4095));
      const share = (times[at + 1] + PRIOR_TIMES * SURE_SHARE) / (times[at] + PRIOR_TIMES);
      const chance = board.inCheck ? 1 : Math.min(1, Math.max(LEAST_CHANCE, share / SURE_SHARE));
      times[at]++;
      if (move === played) times[at + 1]++;
      else if (this.random() >= chance) continue;
      offsets[count] = -Math.log(chance);
      moves[count++] = move;
    }
    return count;
  }
}
