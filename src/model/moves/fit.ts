import { Board } from '../../chess/board.js';
import { moverAt } from '../../chess/colour.js';
import { boardAfter } from '../../chess/fen.js';
import type { Move } from '../../chess/move.js';
import { distinctBy } from '../../stats/group.js';
import { type Random, seededRandom } from '../../stats/random.js';
import type { Source } from '../corpus/source.js';
import { type GameTable, moveAt, playerGameAt, TABLE_PLIES } from '../corpus/table.js';
import { MoveLearner } from './learner.js';
import { MOVE_LAYOUT, type MoveModel, packTables, unpackTables } from './moves.js';
import type { GamePosition, Mover } from './network.js';

export interface MoveRequest {
  /** How many to learn from, if the games have enough. The time grows with it. */
  readonly positions: number;
  /** The model to carry on from. Without one, the weights start at random. */
  readonly from?: MoveModel;
}

interface MoveFit extends MoveRequest {
  /** Of the games. */
  readonly sources: readonly Source[];
}

const SEED = 5;
/** With fewer, a model is better served by the default's moves. */
export const MIN_MOVE_GAMES = 20_000;
/** More would learn the games by heart. */
const MOST_POSITIONS_A_GAME = 2 * TABLE_PLIES;
const WARM_UP_POSITIONS = 5000;
/** The learner's rates suit so many positions. A shorter fit does better with longer steps, up to a limit. */
const LONG_FIT = { positions: 20_000_000, exponent: 0.3, mostPace: 4 };
/** The pace of a fit from nothing would undo what is known. */
const CARRYING_ON_PACE = 0.1;

// The shares of these positions that are learnt from: the counts know the first, and few members are masters.
const EARLY_PLIES = 4;
const EARLY_SHARE = 0.25;
const OVER_THE_BOARD_SHARE = 0.15;
/** So many are shown without their last moves, as a game from a FEN is. */
const NO_HISTORY_SHARE = 0.04;
const MASTER_RATING = 2400;
const AVERAGE_RATING = 1500;

interface MoveSample {
  readonly mover: Mover;
  readonly position: GamePosition;
  readonly played: Move;
}

function areCoprime(a: number, b: number): boolean {
  return b === 0 ? a === 1 : areCoprime(b, a % b);
}

/** The table must have a move. Goes round the table for ever, in long strides that reach every ply of every game once a round. */
export function* drawSamples(table: GameTable, random: Random): Generator<MoveSample, never> {
  const slots = table.size * TABLE_PLIES;
  let stride = Math.round((slots * (Math.sqrt(5) - 1)) / 2);
  while (!areCoprime(slots, stride)) stride++;
  const start = boardAfter();
  const board = new Board();
  for (let slot = 0; ; slot = (slot + stride) % slots) {
    const [row, ply] = [slot % table.size, Math.floor(slot / table.size)];
    const played = moveAt(table, row, ply);
    if (played === 0 || (ply < EARLY_PLIES && random() >= EARLY_SHARE)) continue;
    const { speed, rating = speed ? AVERAGE_RATING : MASTER_RATING } = playerGameAt(table, row, moverAt(ply));
    if (!speed && random() >= OVER_THE_BOARD_SHARE) continue;
    board.copyFrom(start);
    const lastMoves: Move[] = [];
    for (let earlier = 0; earlier < ply; earlier++) {
      board.play(moveAt(table, row, earlier));
      if (earlier >= ply - 2) lastMoves.push(moveAt(table, row, earlier));
    }
    const position = { board, lastMoves: random() < NO_HISTORY_SHARE ? [] : lastMoves };
    yield { mover: { rating, speed }, position, played };
  }
}

export function fitMoves(table: GameTable, { positions, sources, from }: MoveFit): MoveModel {
  const count = Math.min(positions, MOST_POSITIONS_A_GAME * table.size);
  const random = seededRandom(SEED);
  const learner = new MoveLearner(random);
  if (from) unpackTables(from, learner);
  else learner.randomize();
  const samples = drawSamples(table, random);
  const fullPace = from
    ? CARRYING_ON_PACE
    : Math.min(LONG_FIT.mostPace, (LONG_FIT.positions / count) ** LONG_FIT.exponent);
  for (let learnt = 0; learnt < count; learnt++) {
    const { mover, position, played } = samples.next().value;
    const pace = Math.min(1, learnt / WARM_UP_POSITIONS) * (1 - learnt / count);
    learner.learn(mover, position, played, fullPace * pace);
  }
  return {
    layout: MOVE_LAYOUT,
    sources: distinctBy([...(from?.sources ?? []), ...sources], ({ sketch }) => `${sketch}`),
    positions: (from?.positions ?? 0) + count,
    tables: packTables(learner),
  };
}
