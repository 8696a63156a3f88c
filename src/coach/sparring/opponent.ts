import type { Board } from '../../chess/board.js';
import { boardAfter } from '../../chess/fen.js';
import type { Move } from '../../chess/move.js';
import { sum } from '../../stats/describe.js';
import { drawWeighted, hashText, seededRandom } from '../../stats/random.js';
import { recordAt, type ScoredGame } from '../explorer/records.js';
import type { CoachedPlayer } from '../player/coachedPlayer.js';
import { drawMove, humanMoves } from '../player/humanMoves.js';
import { chosenAt } from '../repertoire/chosenMoves.js';
import type { SparringGame } from './game.js';

/** The rest of the time the opponent leaves the member's openings, as real ones do. */
const STEERED_SHARE = 0.85;
/** Unless their opponents often play into them, one odd game would decide every sparring game. */
const LEAST_STEERED_CHANCE = 0.1;
/** Against a prepared opponent's own games, the model counts for this many. */
const MODEL_GAMES = 1;

/** The same game and position give the same move, so a second tap or a restart changes nothing. */
export function opponentMove(
  { model, repertoire }: CoachedPlayer,
  { opponent, moves, usual, seed }: SparringGame,
  theirGames: readonly ScoredGame[] = [],
): Move {
  const board = boardAfter(moves);
  const random = seededRandom(hashText(`${moves}`, seed));
  const shares = humanMoves(model, opponent, { board, lastMoves: moves });
  if (opponent.prepared) {
    const made = [...recordAt(theirGames, board).byMove];
    const games = sum(made.map(([, score]) => score.games));
    if (random() < games / (games + MODEL_GAMES))
      return drawWeighted(random, made, ([, score]) => score.games)[0];
    return drawMove(shares, random);
  }
  const isTheirs = (after: Board): boolean =>
    usual.includes(after.key()) || chosenAt(repertoire.chosen, after).length > 0;
  const steering = shares.filter(({ move }) => isTheirs(board.after(move)));
  const steers = STEERED_SHARE * Math.min(1, sum(steering.map(({ share }) => share)) / LEAST_STEERED_CHANCE);
  return random() < steers
    ? drawWeighted(random, steering, ({ share }) => share).move
    : drawMove(shares, random);
}
