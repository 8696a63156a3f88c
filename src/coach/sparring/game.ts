import type { PositionKey } from '../../chess/board.js';
import { type Colour, moverAt } from '../../chess/colour.js';
import { endingOf } from '../../chess/ending.js';
import { type Line, lineOf, movesOf } from '../../chess/line.js';
import type { Move } from '../../chess/move.js';
import { isCapture } from '../../chess/ply.js';
import type { Speed } from '../../games/timeControl.js';
import type { CoachedPlayer } from '../player/coachedPlayer.js';
import { decisionsIn } from '../player/graphs.js';

/** Whose moves the opponent makes. */
export interface Opponent {
  readonly rating: number;
  readonly speed: Speed;
  /** A prepared opponent's, whose own games have a say. */
  readonly prepared?: { readonly name: string; readonly key: string };
}

/** The database stores it, so its fields keep their names. */
export interface SparringGame {
  /** The member's. */
  readonly colour: Colour;
  readonly opponent: Opponent;
  /** From the first move of the game. */
  readonly moves: readonly Move[];
  /** The moves before this were given. */
  readonly fromPly: number;
  /** The game stops at the first quiet position from here on. */
  readonly lastPly: number;
  /** At `mistake`, the last move is the member's, and they may take it back. */
  readonly stage: 'move' | 'mistake' | 'end';
  readonly takenBack: readonly { readonly index: number; readonly move: Move }[];
  /** All remarks wait for the end. */
  readonly isQuiet: boolean;
  /** The member's usual positions, into which the opponent steers. */
  readonly usual: readonly PositionKey[];
  readonly seed: number;
}

/** A member's game, and how often it has changed. */
export interface KeptGame {
  readonly id: number;
  readonly version: number;
  readonly game: SparringGame;
}

export interface SparringOptions {
  readonly colour: Colour;
  readonly line: Line;
  /** What is left out is the member's own. */
  readonly opponent?: Partial<Opponent>;
  readonly isQuiet?: boolean;
  readonly seed: number;
}

/** What the model of human moves has seen enough of. */
export const RATINGS = { least: 600, most: 2600 };
const USUAL_PLIES = 30;
/** From a late start, and for each Play on. */
const FURTHER_PLIES = 16;
const MIN_USUAL_GAMES = 2;

export function newGame({ peerGroup, graphs }: CoachedPlayer, options: SparringOptions): SparringGame {
  const { colour, line, opponent, isQuiet = false, seed } = options;
  return {
    colour,
    opponent: {
      rating: opponent?.rating ?? peerGroup.rating,
      speed: opponent?.speed ?? peerGroup.speedGroup ?? 'rapid',
      prepared: opponent?.prepared,
    },
    moves: movesOf(line),
    fromPly: line.length,
    lastPly: Math.max(USUAL_PLIES, line.length + FURTHER_PLIES),
    stage: 'move',
    takenBack: [],
    isQuiet,
    usual: decisionsIn(graphs, MIN_USUAL_GAMES).flatMap(({ board }) =>
      board.colourToMove === colour ? board.key() : [],
    ),
    seed,
  };
}

export function isOwnTurn({ colour, moves }: SparringGame): boolean {
  return moverAt(moves.length) === colour;
}

/** With the stage that its moves have brought it to. It never stops in check or in the middle of an exchange. */
export function staged(game: SparringGame): SparringGame {
  const line = lineOf(game.moves);
  const last = line.at(-1);
  const isAtRest = last && isOwnTurn(game) && !isCapture(last) && !last.after.inCheck;
  return { ...game, stage: endingOf(line) || (isAtRest && line.length >= game.lastPly) ? 'end' : 'move' };
}

export function withMove(game: SparringGame, move: Move): SparringGame {
  return staged({ ...game, moves: [...game.moves, move] });
}

export function takenBack(game: SparringGame): SparringGame {
  const index = game.moves.length - 1;
  return {
    ...game,
    moves: game.moves.slice(0, index),
    stage: 'move',
    takenBack: [...game.takenBack, { index, move: game.moves[index] }],
  };
}

export function playedOn(game: SparringGame): SparringGame {
  return staged({ ...game, lastPly: game.moves.length + FURTHER_PLIES });
}

/** How often the member has taken back a move at that ply. */
export function triesAt(game: SparringGame, index: number): number {
  return game.takenBack.filter((each) => each.index === index).length;
}
