import { type Colour, opposite } from '../../chess/colour.js';
import { exchangeValue, materialToWin, winningCaptures } from '../../chess/exchange.js';
import type { Ply } from '../../chess/line.js';
import { capturedRole, materialOf, pawnValue } from '../../chess/material.js';
import { promotionOf, target } from '../../chess/move.js';
import { EMPTY, PAWN, type Role } from '../../chess/piece.js';
import { isCapture, isPromotion, recaptures } from '../../chess/ply.js';
import { range, rankBy } from '../../stats/group.js';
import { threatsMadeBy } from './threats.js';

/** What one side has taken and given along some moves, the dearest first. Pieces of equal value cancel out. */
export interface Trade {
  /** Up to the last capture. */
  readonly plies: readonly Ply[];
  readonly taken: readonly Role[];
  readonly given: readonly Role[];
  /** In pawns. */
  readonly net: number;
}

/** A longer line is more than a player can follow. */
const MAX_PLIES = { pawn: 6, clearPawn: 8, piece: 11 };
/** What happens to a won piece later than this is another story. */
const LASTING_PLIES = 4;
/** In pawns. Material beyond this was given for something. An eval grows more slowly than a large lead does. */
const MOST_MATERIAL = { perPawnOfEval: 2, beyond: 1.5 };

function takenBy(colour: Colour, plies: readonly Ply[]): Role[] {
  return plies.flatMap(({ before, move }) => {
    const promoted = promotionOf(move) === EMPTY ? [] : [promotionOf(move)];
    // A promotion counts as if the new piece had been won for the pawn.
    return before.colourToMove === colour
      ? [capturedRole(before, move) ?? [], promoted].flat()
      : promoted.map(() => PAWN);
  });
}

/** Those that are left when each of `others` has cancelled one with its key. */
function without(roles: readonly Role[], others: readonly Role[], keyOf: (role: Role) => number): Role[] {
  const keys = others.map(keyOf);
  const left: Role[] = [];
  for (const role of roles) {
    const at = keys.indexOf(keyOf(role));
    if (at < 0) left.push(role);
    else keys.splice(at, 1);
  }
  return left;
}

export function tradeIn(plies: readonly Ply[], colour: Colour): Trade {
  // Like cancels like before a knight cancels a bishop.
  const [taken, given] = [Number, pawnValue].reduce(
    ([own, other], keyOf) => [without(own, other, keyOf), without(other, own, keyOf)],
    [takenBy(colour, plies), takenBy(opposite(colour), plies)],
  );
  const last = plies.findLastIndex((ply) => isCapture(ply) || isPromotion(ply));
  return {
    plies: plies.slice(0, last + 1),
    taken: rankBy(taken, pawnValue),
    given: rankBy(given, pawnValue),
    net: materialOf(taken) - materialOf(given),
  };
}

function nothingHangs({ after }: Ply): boolean {
  return !after.inCheck && winningCaptures(after).length === 0;
}

/** The balance wherever no exchange is under way: before each quiet move, and at the end if nothing hangs there. */
export function tradesAlong(plies: readonly Ply[], colour: Colour): Trade[] {
  const isSettled = (last: number): boolean => {
    const next = plies.at(last + 1);
    if (!next) return nothingHangs(plies[last]);
    return !isCapture(next) && !next.before.inCheck && !next.after.inCheck;
  };
  return range(plies.length)
    .filter(isSettled)
    .map((last) => tradeIn(plies.slice(0, last + 1), colour));
}

/** An engine often gives a pawn up for play. That is its choice, and no fault or merit of the move that is judged. */
function endsInSacrifice({ plies }: Trade, winner: Colour, judged: Ply): boolean {
  const capture = plies.findLastIndex((ply) => ply.before.colourToMove === winner && isCapture(ply));
  const arrival = plies.findLastIndex(
    ({ move }, i) => i < capture && target(move) === target(plies[capture].move),
  );
  if (arrival <= plies.indexOf(judged)) return false;
  return !plies[arrival].before.inCheck && !recaptures(plies[arrival - 1], plies[arrival]);
}

/** The engine may decline to take back, but a player would not. */
function canBeTakenBack({ plies }: Trade): boolean {
  const { before, move } = plies[plies.length - 1];
  return exchangeValue(before, move) <= 0;
}

/** The engine's last moves are careless, and may pass over a piece that is there to be taken. */
function leavesPieceHanging({ plies }: Trade, winner: Colour): boolean {
  const { after } = plies[plies.length - 1];
  return after.colourToMove !== winner && materialToWin(after) > 2;
}

/** It forces nothing, so what follows it is one line among many. */
function isIdle(ply: Ply): boolean {
  return !isCapture(ply) && !ply.before.inCheck && !ply.after.inCheck && threatsMadeBy(ply).length === 0;
}

/** Cut where the gain is plain: the rest adds no more than a pawn to a piece, and nothing can be taken back. */
function shortened(trade: Trade, winner: Colour, line: readonly Ply[]): Trade {
  const least = trade.net > 2 ? trade.net - 1 : trade.net;
  const shorter = trade.plies
    .map((_, last) => tradeIn(trade.plies.slice(0, last + 1), winner))
    .find(({ plies, net }, last) => {
      const isWinners = trade.plies[last].before.colourToMove === winner;
      return (
        plies.length > last &&
        net >= least &&
        net <= trade.net &&
        !recaptures(plies[last], line.at(last + 1)) &&
        (net > 2 || !isWinners || !line.slice(last + 1, last + 2).some(isCapture)) &&
        (isWinners ? winningCaptures(plies[last].after).length === 0 : !plies[last].after.inCheck)
      );
    });
  return shorter ?? trade;
}

/**
 * What `winner` gains soon, and keeps. The nearest to `expected`, the eval's swing in pawns, comes first, since a
 * line's last moves are its least certain. `judged` is the move that is explained.
 */
export function lastingGains(plies: readonly Ply[], winner: Colour, expected: number, judged: Ply): Trade[] {
  const trades = tradesAlong(plies, winner);
  const lasting = trades.filter(
    (trade, i) =>
      trade.net > 0 &&
      trade.net <= MOST_MATERIAL.perPawnOfEval * expected + MOST_MATERIAL.beyond &&
      trades
        .slice(i)
        .every(
          ({ net, plies: later }) =>
            2 * net >= trade.net ||
            (trade.net > 1 && expected > 1 && later.length > trade.plies.length + LASTING_PLIES),
        ),
  );
  // Once a piece is won, what the loser throws after it is no part of the mistake.
  const isEnough = ({ net, taken }: Trade): boolean => net > 1 && taken[0] !== PAWN;
  return [...lasting.filter(isEnough).slice(0, 1), ...rankBy(lasting, ({ net }) => -Math.abs(net - expected))]
    .map((trade) => shortened(trade, winner, plies))
    .filter((trade) => {
      const quiet = trade.plies.filter((ply) => ply.before.colourToMove === winner && isIdle(ply)).length;
      if (quiet > 1 || leavesPieceHanging(trade, winner)) return false;
      if (trade.taken[0] !== PAWN && expected > 1) return trade.plies.length <= MAX_PLIES.piece;
      if (expected < 2 && canBeTakenBack(trade)) return false;
      if (expected > 1.5) return trade.plies.length <= MAX_PLIES.clearPawn;
      return trade.plies.length <= MAX_PLIES.pawn && quiet === 0 && !endsInSacrifice(trade, winner, judged);
    });
}
