import { pieceOn } from '../../../chess/attacks.js';
import { type Colour, opposite } from '../../../chess/colour.js';
import { exchangeValue } from '../../../chess/exchange.js';
import { isMate } from '../../../chess/legalMoves.js';
import type { Ply } from '../../../chess/line.js';
import { target } from '../../../chess/move.js';
import { capturedValue, isCapture, recaptures } from '../../../chess/ply.js';
import type { KnownJudgement } from '../../judge.js';
import type { Alternatives } from '../alternatives.js';
import { type Claim, claim } from '../claim.js';
import { winningMoves } from '../tactics/combination.js';
import { tacticsIn } from '../tactics/index.js';
import { threatsBefore } from '../threats.js';
import { lastingGains, tradeIn, tradesAlong } from '../trade.js';
import {
  CENTIPAWNS_A_PAWN,
  endsInMate,
  mateBy,
  materialWon,
  netOf,
  openerOf,
  type Win,
  winAmong,
} from '../win.js';

export type MaterialFault =
  | Win<'allowsMate' | 'missesMate' | 'losesMaterial' | 'missesMaterial' | 'allowsTactic' | 'winsNothing'>
  | Claim<'missesRecapture'>;

const DECISIVE_CENTIPAWNS = 150;
/** The better line is compared this far past the end of the played one's loss. */
const LATER_PLIES = 4;
/** What the better move gives up later than this is the engine's own idea. */
const COST_PLIES = 4;

function withThreat<Kind extends string>(win: Win<Kind>, played: Ply): Win<Kind> {
  const isUnmoved = ({ square }: { readonly square: number }): boolean =>
    played.after.squares[square] === played.before.squares[square];
  const threat = threatsBefore(played).find(
    ({ kind, ply, targets }) =>
      ply.move === win.ply.move && (kind === 'mate' ? isMate(win.ply.after) : targets.every(isUnmoved)),
  );
  return { ...win, threat };
}

function finalNet(plies: readonly Ply[], colour: Colour): number {
  return (tradesAlong(plies, colour).at(-1) ?? tradeIn(plies, colour)).net;
}

function mateFault({ played, better }: Alternatives): MaterialFault | undefined {
  const colour = played[0].before.colourToMove;
  if (endsInMate(played, opposite(colour)) && !endsInMate(better, opposite(colour)))
    return withThreat(mateBy('allowsMate', played[1], played), played[0]);
  return endsInMate(better, colour) && !endsInMate(played, colour)
    ? mateBy('missesMate', better[0], better)
    : undefined;
}

/** What the better move gives up, as a gambit or as the lesser evil. `ply` is the opponent's reply to it. */
export function costOfBetter({ better }: Alternatives): Win<'costsMaterial'> | undefined {
  const reply = better.at(1);
  if (!reply) return undefined;
  const trades = tradesAlong(better, reply.before.colourToMove);
  const cost = trades.find(
    ({ net, plies }, i) =>
      net > 0 &&
      plies.includes(reply) &&
      plies.length <= COST_PLIES &&
      trades.slice(i).every((later) => later.net >= net),
  );
  return (
    cost && {
      ...claim('costsMaterial', reply, [], cost.plies),
      won: cost.taken,
      given: cost.given,
      tactics: [],
    }
  );
}

/** What the played move loses, if the better one loses less, or not to the same reply. */
function materialLost(lines: Alternatives, pawns: number): Win<'losesMaterial'> | undefined {
  const { previous, played, better } = lines;
  const [first, reply] = played;
  const colour = first.before.colourToMove;
  const opener = openerOf(previous, first);
  const lossIn = (plies: readonly Ply[]): Win<'losesMaterial'> | undefined =>
    winAmong(
      'losesMaterial',
      lastingGains(plies, opposite(colour), pawns, first),
      played.slice(1),
      first,
      pawns,
    );
  // Where the better move takes as much, what counts is what follows the capture.
  const isCaptureCommon =
    opener.length === 0 &&
    capturedValue(better[0]) === capturedValue(first) &&
    exchangeValue(first.before, better[0].move) >= capturedValue(first) &&
    !recaptures(first, reply) &&
    finalNet(played, colour) < finalNet(better, colour);
  const loss = lossIn([...opener, ...played]) ?? (isCaptureCommon ? lossIn(played.slice(1)) : undefined);
  if (!loss) return undefined;
  const ofBetter = [...opener, ...better];
  const later = tradesAlong(ofBetter, opposite(colour)).filter(
    ({ plies }) => plies.length >= loss.proof.length,
  );
  const alsoLost = Math.max(
    lastingGains(ofBetter, opposite(colour), pawns, better[0]).at(0)?.net ??
      -finalNet(ofBetter.slice(0, loss.proof.length + LATER_PLIES), colour),
    Math.min(later.at(0)?.net ?? 0, tradeIn(ofBetter, opposite(colour)).net),
  );
  const isAvoided = loss.tactics.length > 0 && !better.some(({ move }) => move === reply.move);
  return netOf(loss) > alsoLost || (isAvoided && costOfBetter(lines)) ? withThreat(loss, first) : undefined;
}

/** Where the engine's line is too wild or too long to count the material, a tactic at its start still explains it. */
function allowedTactic(played: readonly Ply[]): Win<'allowsTactic'> | undefined {
  const tactics = tacticsIn(winningMoves(played.slice(1), played[0], false).slice(0, 2)).filter(
    ({ kind }) => kind !== 'tooFewDefenders' && kind !== 'cheaperAttacker',
  );
  if (tactics.length === 0) return undefined;
  const end = Math.max(...tactics.flatMap(({ proof }) => proof.map((ply) => played.indexOf(ply))));
  const win = {
    ...claim('allowsTactic', played[1], [], played.slice(0, end + 1)),
    won: [],
    given: [],
    tactics,
  };
  return withThreat(win, played[0]);
}

/** The played move takes something that the better one leaves, and a tactic gets it straight back. */
function materialReturned({ previous, played, better }: Alternatives): Win<'winsNothing'> | undefined {
  const [first, ...rest] = played;
  const taken = capturedValue(first);
  if (taken <= capturedValue(better[0]) || recaptures(previous, first) || recaptures(first, rest[0]))
    return undefined;
  const gains = lastingGains(rest, first.after.colourToMove, taken, first).filter(({ net }) => net === taken);
  const win = winAmong('winsNothing', gains, rest, first, 0);
  return win?.tactics.length && !isCapture(rest[0]) ? win : undefined;
}

/** What the better move wins, if that is clearly more than the played one does. */
function materialMissed(
  { previous, played, better }: Alternatives,
  pawns: number,
): Win<'missesMaterial'> | undefined {
  const colour = played[0].before.colourToMove;
  const gain = materialWon('missesMaterial', previous, better, pawns);
  if (!gain) return undefined;
  const gained = tradeIn(gain.proof.slice(gain.proof.indexOf(gain.ply)), colour).net;
  const ofPlayed = Math.max(finalNet(played, colour), exchangeValue(played[0].before, played[0].move));
  const winsToo = finalNet([...openerOf(previous, played[0]), ...played], colour) > 0;
  return gained > ofPlayed + Number(winsToo) ? gain : undefined;
}

function missedRecapture({ previous, played, better }: Alternatives): Claim<'missesRecapture'> | undefined {
  if (!previous || recaptures(previous, played[0]) || !recaptures(previous, better[0])) return undefined;
  const colour = played[0].before.colourToMove;
  const taker = pieceOn(previous.after, target(previous.move));
  return finalNet(better, colour) > Math.max(0, finalNet(played, colour))
    ? claim('missesRecapture', better[0], [taker], [previous, better[0]])
    : undefined;
}

/** A mate comes first, then the loss of a piece, a tactic that decides, and the greater of what is missed and lost. */
export function materialFault(
  lines: Alternatives,
  { before, after }: KnownJudgement,
): MaterialFault | undefined {
  const mate = mateFault(lines);
  if (mate) return mate;
  const pawns = (before - after) / CENTIPAWNS_A_PAWN;
  const loss = materialLost(lines, pawns);
  // A late loss in a level line is won back after the line ends.
  const isBorneOut = loss && (loss.proof.length <= COST_PLIES || after <= -CENTIPAWNS_A_PAWN);
  if (loss && netOf(loss) > 1) return (isBorneOut ? undefined : materialMissed(lines, pawns)) ?? loss;
  const found = before - after >= DECISIVE_CENTIPAWNS ? allowedTactic(lines.played) : undefined;
  const tactic = found && (loss?.proof.length ?? 0) < found.proof.length ? found : undefined;
  if (tactic && after <= -DECISIVE_CENTIPAWNS) return tactic;
  const gain = materialMissed(lines, pawns);
  // Whoever still stands better has missed more than they have lost.
  if (gain && (!loss || netOf(gain) > 1 || after > 0)) return gain;
  const recapture = missedRecapture(lines);
  if (recapture && (!loss || capturedValue(lines.better[0]) > 1)) return recapture;
  return loss ?? tactic ?? materialReturned(lines);
}
