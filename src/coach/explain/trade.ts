import type { Colour } from '../../chess/colour.js';
import type { Ply } from '../../chess/line.js';
import { capturedRole, materialOf, pawnValue } from '../../chess/material.js';
import { promotionOf, target } from '../../chess/move.js';
import { EMPTY, type Role } from '../../chess/piece.js';
import { range, rankBy } from '../../stats/group.js';

/** What one side has taken and given along some moves. Pieces of equal value cancel out. */
export interface Trade {
  /** Up to the last capture. */
  readonly plies: readonly Ply[];
  readonly taken: readonly Role[];
  readonly given: readonly Role[];
  /** In pawns. */
  readonly net: number;
}

/** A longer line is more than a player can follow without a board. */
const MAX_PLIES = { pawn: 6, more: 8 };
/** In pawns. Material beyond this was given for something. An eval grows more slowly than a large lead does. */
const MOST_MATERIAL = { perPawnOfEval: 2, beyond: 1.5 };

export function isCapture({ before, move }: Ply): boolean {
  return capturedRole(before, move) !== undefined;
}

function isQuiet(ply: Ply): boolean {
  return !isCapture(ply) && !ply.after.inCheck;
}

export function tradeIn(plies: readonly Ply[], colour: Colour): Trade {
  const taken: Role[] = [];
  const given: Role[] = [];
  for (const { before, move } of plies) {
    const role = capturedRole(before, move);
    if (role === undefined) continue;
    const [own, other] = before.colourToMove === colour ? [taken, given] : [given, taken];
    const equal = other.findIndex((each) => pawnValue(each) === pawnValue(role));
    if (equal < 0) own.push(role);
    else other.splice(equal, 1);
  }
  return {
    plies: plies.slice(0, plies.findLastIndex(isCapture) + 1),
    taken,
    given,
    net: materialOf(taken) - materialOf(given),
  };
}

/**
 * The balance at each point of an engine's line where no exchange is under way. A line may end in the middle of
 * one, so these are the points that a quiet move follows.
 */
export function tradesAlong(plies: readonly Ply[], colour: Colour): Trade[] {
  const promotion = plies.findIndex(({ move }) => promotionOf(move) !== EMPTY);
  return range(promotion < 0 ? plies.length : promotion)
    .filter((length) => length > 0 && isQuiet(plies[length]) && !plies[length].before.inCheck)
    .map((length) => tradeIn(plies.slice(0, length), colour));
}

export function recaptures(previous: Ply | undefined, ply: Ply): previous is Ply {
  return previous !== undefined && isCapture(previous) && target(previous.move) === target(ply.move);
}

/** An engine often gives a piece up for play. That is its choice, and no fault or merit of the move that is judged. */
function endsInSacrifice({ plies, net }: Trade, judged: Ply): boolean {
  const isGainers = (ply: Ply): boolean => (ply.before.turn === judged.before.turn) === net > 0;
  const capture = plies.findLastIndex((ply) => isGainers(ply) && isCapture(ply));
  const arrival = plies.findLastIndex(
    ({ move }, i) => i < capture && target(move) === target(plies[capture].move),
  );
  if (arrival <= plies.indexOf(judged)) return false;
  return !plies[arrival].before.inCheck && !recaptures(plies[arrival - 1], plies[arrival]);
}

/**
 * A gain, or with a negative `expected` a loss, that comes soon and lasts to the line's end. Of several, it is the
 * nearest to `expected`, in pawns: the line's last moves are its least certain. `judged` is the line's own first move.
 */
export function lastingTrade(trades: readonly Trade[], expected: number, judged: Ply): Trade | undefined {
  const size = ({ net }: Trade): number => net * Math.sign(expected);
  const lasting = trades.filter(
    (trade, i) =>
      size(trade) > 0 &&
      size(trade) <= MOST_MATERIAL.perPawnOfEval * Math.abs(expected) + MOST_MATERIAL.beyond &&
      trade.plies.length <= (size(trade) > 1 ? MAX_PLIES.more : MAX_PLIES.pawn) &&
      !endsInSacrifice(trade, judged) &&
      trades.slice(i).every((later) => size(later) >= size(trade)),
  );
  return rankBy(lasting, ({ net }) => -Math.abs(net - expected)).at(0);
}
