import { flatMapSteps, type Steps } from '../../base/steps.js';
import type { Board } from '../../chess/board.js';
import { type Colour, moverAt } from '../../chess/colour.js';
import {
  type Centipawns,
  type EvalSource,
  type PositionEval,
  scoreFor,
  winningChance,
} from '../../chess/evaluation.js';
import { boardAfter, keysAfter } from '../../chess/fen.js';
import type { Move } from '../../chess/move.js';
import type { Game } from '../../games/game.js';
import { round } from '../../stats/describe.js';
import { lossOf } from '../judge.js';
import { OPENING_PLIES } from './graphs.js';
import type { SampledGame } from './sample.js';

/** What the quick search made of a game's opening. It is right on average, and often wrong about one move. */
export interface Scan {
  readonly sampled: SampledGame;
  /** The winning chance that each ply gave up. */
  readonly losses: readonly number[];
  /** The player's winning chance after move 10, or at the end of a shorter game. */
  readonly chanceAfterTen: number;
}

export interface ScanWithLines extends Scan {
  /** The engine's line from the position before each ply, and from the last. */
  readonly bestLines: readonly (readonly Move[])[];
  /** White's, in the same positions. */
  readonly scores: readonly Centipawns[];
}

/** Those of the games that have been scanned, in their order. */
export type Scans<S extends Scan = Scan> = (games: readonly SampledGame[]) => S[];

const TEN_MOVES = 20;
const DECIMALS = 5;
const START = boardAfter().key();

/** Last first: the engine then knows what followed, which makes a quick search steadier. */
export function boardsToScan({ moves }: Game): Board[] {
  const boards = [boardAfter()];
  for (const move of moves.slice(0, OPENING_PLIES)) boards.unshift(boards[0].after(move));
  return boards;
}

function scanOf(sampled: SampledGame, evalAt: EvalSource): ScanWithLines | undefined {
  const moves = sampled.game.moves.slice(0, OPENING_PLIES);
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
    sampled,
    losses: moves.map((move, ply) => round(lossAt(move, ply), DECIMALS)),
    bestLines: evals.map(({ bestLine }) => bestLine),
    scores: evals.map(({ centipawns }) => centipawns),
    chanceAfterTen: winningChance(
      scoreFor(sampled.colour, evals[Math.min(TEN_MOVES, moves.length)].centipawns),
    ),
  };
}

/** A game's first scan reads 25 stored evals, which adds up over a thousand games. */
export function scanSteps<S extends Scan>(scans: Scans<S>, games: readonly SampledGame[]): Steps<S[]> {
  return flatMapSteps(games, (game) => scans([game]));
}

export function scansBy(evals: EvalSource): Scans<ScanWithLines> {
  const made = new Map<SampledGame, ScanWithLines>();
  return (games: readonly SampledGame[]): ScanWithLines[] =>
    games.flatMap((sampled) => {
      const scan = made.get(sampled) ?? scanOf(sampled, evals);
      if (scan) made.set(sampled, scan);
      return scan ?? [];
    });
}

function forColour(colour: Colour, whitesChance: number): number {
  return colour === 'white' ? whitesChance : 1 - whitesChance;
}

export function toStoredScan({ sampled, losses, chanceAfterTen }: Scan): NonNullable<Game['scan']> {
  return { losses, whitesChanceAfterTen: forColour(sampled.colour, chanceAfterTen) };
}

/** From the games' own records where they have it, which spares reading their evals. */
export function storedScansOr(scans: Scans): Scans {
  return (games: readonly SampledGame[]): Scan[] =>
    games.flatMap((sampled): Scan[] => {
      const { scan } = sampled.game;
      if (!scan) return scans([sampled]);
      return [
        {
          sampled,
          losses: scan.losses,
          chanceAfterTen: forColour(sampled.colour, scan.whitesChanceAfterTen),
        },
      ];
    });
}
