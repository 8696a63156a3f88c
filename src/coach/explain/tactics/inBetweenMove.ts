import { pieceOn } from '../../../chess/attacks.js';
import { capturesOn } from '../../../chess/exchange.js';
import { target } from '../../../chess/move.js';
import { isCapture } from '../../../chess/ply.js';
import { type Claim, claim } from '../claim.js';
import type { WinningMove } from './combination.js';

/** A check or a capture comes first, and only then is the target taken back. */
export function inBetweenMove({ ply, previous, rest }: WinningMove): Claim<'inBetweenMove'> | undefined {
  if (!previous || !isCapture(previous) || !(isCapture(ply) || ply.after.inCheck)) return undefined;
  const square = target(previous.move);
  const isDelayed =
    target(ply.move) !== square &&
    capturesOn(ply.before, square).length > 0 &&
    rest.length > 1 &&
    target(rest[1].move) === square &&
    target(rest[0].move) !== square &&
    isCapture(rest[1]);
  return isDelayed
    ? claim('inBetweenMove', ply, [pieceOn(ply.after, square)], [ply, ...rest.slice(0, 2)])
    : undefined;
}
