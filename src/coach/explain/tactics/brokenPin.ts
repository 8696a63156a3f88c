import { origin, target } from '../../../chess/move.js';
import { QUEEN } from '../../../chess/piece.js';
import { type Claim, claim } from '../claim.js';
import type { WinningMove } from './combination.js';
import { pinsBy } from './pin.js';

/** A pinned piece moves all the same. The line takes the target, the queen behind it, and still loses. */
export function brokenPin({ ply, rest }: WinningMove): Claim<'brokenPin'> | undefined {
  const pin = pinsBy(ply.before, ply.after.turn).find(
    ({ front, behind }) => front.square === origin(ply.move) && behind.role === QUEEN,
  );
  return pin && rest.length > 0 && target(rest[0].move) === pin.behind.square
    ? claim('brokenPin', ply, [pin.behind], [ply, rest[0]])
    : undefined;
}
