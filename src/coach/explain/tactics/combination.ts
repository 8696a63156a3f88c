import { exchangeValue } from '../../../chess/exchange.js';
import type { Ply } from '../../../chess/line.js';
import { capturedValue, captureOf } from '../../../chess/ply.js';
import type { Square } from '../../../chess/square.js';
import { type MoveInLine, movesInLine } from '../claim.js';

/** One of the winning side's moves in a line that wins. */
export interface WinningMove extends MoveInLine {
  readonly isFirst: boolean;
  /** Whether the line wins only pawns. In any other, a tactic counts only if it wins a piece. */
  readonly isForPawns: boolean;
}

/** `line` starts with the winner's first move, and `previous` is the move before that. */
export function winningMoves(
  line: readonly Ply[],
  previous: Ply | undefined,
  isForPawns: boolean,
): WinningMove[] {
  return movesInLine(line, previous).map((move, i) => ({ ...move, isFirst: i === 0, isForPawns }));
}

export function takesPrize({ isForPawns }: WinningMove, capture: Ply | undefined): capture is Ply {
  return (
    capture !== undefined &&
    capturedValue(capture) > Number(!isForPawns) &&
    exchangeValue(capture.before, capture.move) > 0
  );
}

/** Whether the rest of the line takes the piece that stands on that square, and it counts. */
export function winsPieceOn(move: WinningMove, square: Square): boolean {
  return takesPrize(move, captureOf(square, move.rest));
}
