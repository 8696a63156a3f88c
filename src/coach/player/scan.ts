import type { Board } from '../../chess/board.js';
import { moverAt } from '../../chess/colour.js';
import { type EvalSource, type PositionEval, scoreFor, winningChance } from '../../chess/evaluation.js';
import { boardAfter, keysAfter } from '../../chess/fen.js';
import type { Move } from '../../chess/move.js';
import type { Game } from '../../games/game.js';
import { flatMapSteps, type Steps } from '../../steps.js';
import { lossOf } from '../judge.js';
import { OPENING_PLIES } from './graphs.js';
import type { SampledGame } from './sample.js';

/** What the quick search made of a game's opening. It is right on average, and often wrong about one move. */
export interface Scan {
  readonly played: SampledGame;
  /** The winning chance that each ply gave up. */
  readonly losses: readonly number[];
  /** The engine's line from the position before each ply, and from the last. */
  readonly bestLines: readonly (readonly Move[])[];
  /** The player's winning chance after move 10, or at the end of a shorter game. */
  readonly chanceAfterTen: number;
}

/** Those of the games that have been scanned, in their order. */
export type Scans = (games: readonly SampledGame[]) => Scan[];

const TEN_MOVES = 20;
const START = boardAfter().key();

/** Last first: the engine then knows what followed, which makes a quick search steadier. */
export function boardsToScan({ moves }: Game): Board[] {
  const boards = [boardAfter()];
  for (const move of moves.slice(0, OPENING_PLIES)) boards.unshift(boards[0].after(move));
  return boards;
}

function scanOf(played: SampledGame, evalAt: EvalSource): Scan | undefined {
  const moves = played.game.moves.slice(0, OPENING_PLIES);
  const evals: PositionEval[] = [];
  // From the end, where a game that has not been scanned shows it at once.
  for (const position of [START, ...keysAfter(moves)].reverse()) {
    const found = evalAt(position);
    if (!found) return undefined;
    evals.unshift(found);
  }
  const lossAt = (move: Move, ply: number): number =>
    evals[ply].bestLine.at(0) === move
      ? 0
      : lossOf({
          before: scoreFor(moverAt(ply), evals[ply].centipawns),
          after: scoreFor(moverAt(ply), evals[ply + 1].centipawns),
        });
  return {
    played,
    losses: moves.map(lossAt),
    bestLines: evals.map(({ bestLine }) => bestLine),
    chanceAfterTen: winningChance(
      scoreFor(played.colour, evals[Math.min(TEN_MOVES, moves.length)].centipawns),
    ),
  };
}

/** A game's first scan reads 25 stored evals, which adds up over a thousand games. */
export function scanSteps(scans: Scans, games: readonly SampledGame[]): Steps<Scan[]> {
  return flatMapSteps(games, (game) => scans([game]));
}

export function scansBy(evals: EvalSource): Scans {
  const made = new Map<SampledGame, Scan>();
  return (games: readonly SampledGame[]): Scan[] =>
    games.flatMap((played) => {
      const scan = made.get(played) ?? scanOf(played, evals);
      if (scan) made.set(played, scan);
      return scan ?? [];
    });
}
