import type { Board } from '../../chess/board.js';
import type { Colour } from '../../chess/colour.js';
import { boardAfter } from '../../chess/fen.js';
import { makePly, type Ply } from '../../chess/line.js';
import { mean } from '../../stats/describe.js';
import { OPENING_PLIES, type PlayerGraphs, type PlayerPosition } from '../player/graphs.js';

/** A move of the player's games, and what followed it, commonest first. */
export interface PlayedVariation {
  readonly ply: Ply;
  readonly games: number;
  /** The player's. */
  readonly score: number;
  readonly next: readonly PlayedVariation[];
}

/** Each side's first move is kept, however rare. */
const ALWAYS_KEPT_PLIES = 2;

/**
 * The moves that the player has had more than once with this colour. A position is gone through once, and
 * the main line ends with a move of the opponent's.
 */
export function variationsOf(graphs: PlayerGraphs, colour: Colour): PlayedVariation[] {
  const seen = new Set<PlayerPosition>();
  const grow = (board: Board, index: number, isMainLine: boolean): PlayedVariation[] => {
    const position = graphs[colour].at(board);
    if (!position || seen.has(position)) return [];
    seen.add(position);
    const needsReply = isMainLine && board.colourToMove !== colour;
    const isDeep = index >= OPENING_PLIES - 1;
    return position.choices
      .filter(
        ({ sources }, i) =>
          (needsReply && i === 0) || index < ALWAYS_KEPT_PLIES || (sources.length > 1 && !isDeep),
      )
      .map(({ move, sources }, i) => {
        const ply = makePly(board, index, move);
        const score = mean(sources.map(({ points }) => points));
        return { ply, games: sources.length, score, next: grow(ply.after, index + 1, isMainLine && i === 0) };
      });
  };
  return grow(boardAfter(), 0, true);
}
