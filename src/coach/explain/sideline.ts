import { capturesOn, exchangeValue, winningCaptures } from '../../chess/exchange.js';
import { makePly, type Ply } from '../../chess/line.js';
import { target } from '../../chess/move.js';
import { capturedValue, recaptures } from '../../chess/ply.js';
import { threatsOfMover } from './threats.js';

/**
 * The engine declines what a move offers, but a player asks why. This is the move, the capture, and what punishes that:
 * a mate, or a capture that wins more than was given. Nothing where the board does not show it at once.
 */
export function ifAccepted(previous: Ply | undefined, offer: Ply, reply: Ply | undefined): Ply[] | undefined {
  const { after, move, index } = offer;
  const capture =
    winningCaptures(after).find((each) => capturedValue(makePly(after, 0, each)) > 1) ??
    capturesOn(after, target(move)).at(0);
  if (
    capture === undefined ||
    exchangeValue(after, capture) < 0 ||
    !reply ||
    target(reply.move) === target(capture)
  )
    return undefined;
  const taking = makePly(after, index + 1, capture);
  const given = capturedValue(taking) - capturedValue(offer);
  const blow = threatsOfMover(taking.after, index + 2).find(
    ({ kind, ply }) =>
      kind === 'mate' ||
      (kind === 'capture' &&
        target(ply.move) !== target(capture) &&
        !recaptures(previous, ply) &&
        exchangeValue(ply.before, ply.move) > given),
  );
  return blow && [offer, taking, blow.ply];
}
