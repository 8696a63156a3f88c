import { pieceOn } from '../../chess/attacks.js';
import type { Colour } from '../../chess/colour.js';
import { exchangeValue } from '../../chess/exchange.js';
import { isMate } from '../../chess/legalMoves.js';
import type { Ply } from '../../chess/line.js';
import { materialLead, materialOf } from '../../chess/material.js';
import { PAWN, type Role } from '../../chess/piece.js';
import { isCapture, recaptures } from '../../chess/ply.js';
import { distinctBy, rankBy } from '../../stats/group.js';
import { type Claim, claim } from './claim.js';
import { ifAccepted } from './sideline.js';
import { winningMoves } from './tactics/combination.js';
import { type Tactic, tacticsIn } from './tactics/index.js';
import { attackOnF7 } from './tactics/weakSquare.js';
import type { Threat } from './threats.js';
import { lastingGains, type Trade } from './trade.js';

/** A line that mates or wins material. `ply` is the winner's first move. */
export interface Win<Kind extends string> extends Claim<Kind> {
  /** The dearest first. Both are empty for a mate. */
  readonly won: readonly Role[];
  readonly given: readonly Role[];
  readonly tactics: readonly Tactic[];
  /** If the winner was already threatening its first move. */
  readonly threat?: Threat;
  /** If `ply` offers something that the line declines: from `ply` on, why. */
  readonly sideline?: readonly Ply[];
  /** By the eval, much more is won than this little. */
  readonly isLeast?: boolean;
}

/** In an opening, Stockfish scores a clear pawn well over 100. */
export const CENTIPAWNS_A_PAWN = 130;

const UNFORCED_PLIES = 6;
const UNTOLD_PAWNS = 1.5;

/** In pawns. */
export function netOf({ won, given }: Win<string>): number {
  return materialOf(won) - materialOf(given);
}

export function endsInMate(plies: readonly Ply[], winner: Colour): boolean {
  const last = plies[plies.length - 1];
  return last.before.colourToMove === winner && isMate(last.after);
}

export function mateBy<const Kind extends string>(kind: Kind, first: Ply, proof: readonly Ply[]): Win<Kind> {
  const { after } = proof[proof.length - 1];
  const onF7 = attackOnF7({ ply: first });
  const king = pieceOn(after, after.kingOf(after.turn));
  return { ...claim(kind, first, [king], proof), won: [], given: [], tactics: onF7 ? [onF7] : [] };
}

/** Where the loser makes a quiet move before any tactic has struck, the loss may be that move's fault. */
function isForced({ ply: first, proof, tactics, sideline }: Win<string>): boolean {
  const free = proof.find(
    (ply) =>
      ply.index > first.index &&
      ply.before.turn !== first.before.turn &&
      !isCapture(ply) &&
      !ply.before.inCheck,
  );
  return !free || sideline !== undefined || tactics.some(({ ply }) => ply.index < free.index);
}

/**
 * The first of the trades that is forced, or else, if the eval's swing of `pawns` bears it out, a short one. `line`
 * starts with the winner's first move, and `previous` is the move before that.
 */
export function winAmong<const Kind extends string>(
  kind: Kind,
  trades: readonly Trade[],
  [first, reply]: readonly Ply[],
  previous: Ply | undefined,
  pawns: number,
): Win<Kind> | undefined {
  const begun = trades.filter(({ plies }) => plies.includes(first));
  const sideline = begun.length > 0 ? ifAccepted(previous, first, reply) : undefined;
  const ofSideline = sideline ? winningMoves(sideline, previous, false).slice(0, 1) : [];
  const wins = distinctBy(begun, ({ plies }) => plies.length).map(({ plies, taken, given }) => {
    const moves = winningMoves(plies.slice(plies.indexOf(first)), previous, taken[0] === PAWN);
    const tactics = tacticsIn([...ofSideline, ...moves]);
    return { ...claim(kind, first, [], plies), won: taken, given, tactics, sideline };
  });
  const shortest = rankBy(wins, ({ proof }) => -proof.length).find(
    ({ proof }) => proof.length <= UNFORCED_PLIES,
  );
  const win = wins.find(isForced) ?? (pawns >= 2 ? shortest : undefined);
  return win && { ...win, isLeast: pawns >= netOf(win) + UNTOLD_PAWNS && netOf(win) <= 2 };
}

/**
 * Taking back wins nothing, so an exchange that is under way is counted from the opponent's capture: this is that
 * capture, unless it has only restored the balance, or `ply` is a sacrifice on its square.
 */
export function openerOf(previous: Ply | undefined, ply: Ply): Ply[] {
  const { before, move } = ply;
  const takesBack =
    recaptures(previous, ply) &&
    materialLead(before, before.colourToMove) !== 0 &&
    exchangeValue(before, move) >= 0;
  return previous && takesBack ? [previous] : [];
}

/** What the line's first move wins. `pawns` is what the eval says that it is worth. */
export function materialWon<const Kind extends string>(
  kind: Kind,
  previous: Ply | undefined,
  line: readonly Ply[],
  pawns: number,
): Win<Kind> | undefined {
  const [first] = line;
  const gains = lastingGains(
    [...openerOf(previous, first), ...line],
    first.before.colourToMove,
    pawns,
    first,
  );
  return winAmong(kind, gains, line, previous, pawns);
}
