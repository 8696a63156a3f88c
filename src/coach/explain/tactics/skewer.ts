import { xRaysOf } from '../../../chess/attacks.js';
import { pawnValue } from '../../../chess/material.js';
import { origin, target } from '../../../chess/move.js';
import { type Claim, claim } from '../claim.js';
import { takesPrize, type WinningMove } from './combination.js';

/** The targets are the piece that has to step aside, and the one behind it. */
export function skewer(move: WinningMove): Claim<'skewer'> | undefined {
  const { ply, rest } = move;
  const capture = rest.find((each, i) => i % 2 === 1 && origin(each.move) === target(ply.move));
  if (!takesPrize(move, capture)) return undefined;
  const found = xRaysOf(ply.after, ply.before.turn).find(
    ({ slider, front, behind }) =>
      slider.square === target(ply.move) &&
      behind.square === target(capture.move) &&
      pawnValue(front.role) > pawnValue(behind.role),
  );
  return found && claim('skewer', ply, [found.front, found.behind]);
}
