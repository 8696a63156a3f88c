import { pieceOn } from '../../chess/attacks.js';
import { type Colour, opposite } from '../../chess/colour.js';
import { exchangeValue } from '../../chess/exchange.js';
import { isMate } from '../../chess/legalMoves.js';
import type { Ply } from '../../chess/line.js';
import { materialLead, materialOf, pawnValue } from '../../chess/material.js';
import { target } from '../../chess/move.js';
import { PAWN, type Role } from '../../chess/piece.js';
import { capturedValue, recaptures } from '../../chess/ply.js';
import type { KnownJudgement } from '../judge.js';
import type { Alternatives } from './alternatives.js';
import { type Claim, claim } from './claim.js';
import { ifAccepted } from './sideline.js';
import { winningMoves } from './tactics/combination.js';
import { type Tactic, tacticsIn } from './tactics/index.js';
import { attackOnF7 } from './tactics/weakSquare.js';
import { type Threat, threatsBefore } from './threats.js';
import { lastingGain, type Trade, tradeIn, tradesAlong } from './trade.js';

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
  /** The better move gives up a pawn too, and the eval says that it gets something for it. */
  readonly isGambitBetter?: boolean;
}

export type MaterialFault =
  | Win<'allowsMate' | 'missesMate' | 'losesMaterial' | 'missesMaterial' | 'allowsTactic' | 'winsNothing'>
  | Claim<'missesRecapture'>;

/** In an opening, Stockfish scores a clear pawn well over 100. */
export const CENTIPAWNS_A_PAWN = 130;
const DECISIVE_CENTIPAWNS = 150;
/** The better line is compared this far past the end of the played one's loss. */
const LATER_PLIES = 4;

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

function gainBy<const Kind extends string>(
  kind: Kind,
  { plies, taken, given }: Trade,
  [first, reply]: readonly Ply[],
  previous: Ply | undefined,
): Win<Kind> {
  const sideline = ifAccepted(first, reply);
  const moves = winningMoves(plies.slice(plies.indexOf(first)), previous, taken[0] === PAWN);
  const ofSideline = sideline ? winningMoves(sideline, previous, false).slice(0, 1) : [];
  return {
    ...claim(kind, first, [], plies),
    won: taken,
    given,
    tactics: tacticsIn([...ofSideline, ...moves]),
    sideline,
  };
}

function withThreat<Kind extends string>(win: Win<Kind>, played: Ply): Win<Kind> {
  const threat = threatsBefore(played).find(
    ({ kind, ply, targets }) =>
      ply.move === win.ply.move &&
      (kind === 'mate'
        ? isMate(win.ply.after)
        : targets.every(
            ({ square }) =>
              square !== target(played.move) &&
              played.after.squares[square] === played.before.squares[square],
          )),
  );
  return { ...win, threat };
}

export function mateFault({ played, better }: Alternatives): MaterialFault | undefined {
  const colour = played[0].before.colourToMove;
  if (endsInMate(played, opposite(colour)) && !endsInMate(better, opposite(colour)))
    return withThreat(mateBy('allowsMate', played[1], played), played[0]);
  return endsInMate(better, colour) && !endsInMate(played, colour)
    ? mateBy('missesMate', better[0], better)
    : undefined;
}

/** Where the engine's line is too wild or too long to count the material, a tactic at its start still explains it. */
function allowedTactic(played: readonly Ply[]): Win<'allowsTactic'> | undefined {
  const tactics = tacticsIn(winningMoves(played.slice(1), played[0], false).slice(0, 2)).filter(
    ({ kind }) => kind !== 'tooFewDefenders' && kind !== 'cheaperAttacker',
  );
  const end = Math.max(...tactics.flatMap(({ proof }) => proof.map((ply) => played.indexOf(ply))));
  return tactics.length > 0
    ? { ...claim('allowsTactic', played[1], [], played.slice(0, end + 1)), won: [], given: [], tactics }
    : undefined;
}

/** Not where the opponent's capture has only restored the balance, or the move is a sacrifice on its square. */
function takesBack(previous: Ply | undefined, ply: Ply): previous is Ply {
  const { before, move } = ply;
  return (
    recaptures(previous, ply) &&
    materialLead(before, before.colourToMove) !== 0 &&
    exchangeValue(before, move) >= 0
  );
}

/** Taking back wins nothing, so an exchange that is under way is counted from the opponent's capture. */
function fromStartOfExchange(previous: Ply | undefined, plies: readonly Ply[]): readonly Ply[] {
  return takesBack(previous, plies[0]) ? [previous, ...plies] : plies;
}

/** What the line's first move wins. `pawns` is what the eval says that it is worth. */
export function materialWon<const Kind extends string>(
  kind: Kind,
  previous: Ply | undefined,
  plies: readonly Ply[],
  pawns: number,
): Win<Kind> | undefined {
  const [first] = plies;
  const gain = lastingGain(fromStartOfExchange(previous, plies), first.before.colourToMove, pawns, first);
  return gain?.plies.includes(first) ? gainBy(kind, gain, plies, previous) : undefined;
}

function finalNet(plies: readonly Ply[], colour: Colour): number {
  return (tradesAlong(plies, colour).at(-1) ?? tradeIn(plies, colour)).net;
}

/** What the played move loses, if the better one loses less. */
function materialLost(
  { previous, played, better }: Alternatives,
  pawns: number,
): Win<'losesMaterial'> | undefined {
  const [first, reply] = played;
  const colour = first.before.colourToMove;
  const lossIn = (plies: readonly Ply[], judged: Ply): Trade | undefined =>
    lastingGain(plies, opposite(colour), pawns, judged);
  const opener = fromStartOfExchange(previous, [first]).slice(0, -1);
  // Where the better move takes as much, what counts is what follows the capture.
  const isCaptureCommon =
    opener.length === 0 &&
    exchangeValue(first.before, better[0].move) >= capturedValue(first) &&
    !recaptures(first, reply) &&
    finalNet(played, colour) < finalNet(better, colour);
  const loss =
    lossIn([...opener, ...played], first) ?? (isCaptureCommon ? lossIn(played.slice(1), first) : undefined);
  if (!loss?.plies.includes(reply)) return undefined;
  const win = withThreat(gainBy('losesMaterial', loss, played.slice(1), first), first);
  const ofBetter = [...opener, ...better];
  const alsoLost =
    lossIn(ofBetter, better[0])?.net ?? -finalNet(ofBetter.slice(0, loss.plies.length + LATER_PLIES), colour);
  if (loss.net > alsoLost) return win;
  // The better move may be a gambit, where this one loses the pawn to a tactic that the other does not allow.
  const isForNothing =
    alsoLost === 1 && win.tactics.length > 0 && !better.some(({ move }) => move === reply.move);
  return isForNothing ? { ...win, isGambitBetter: true } : undefined;
}

/** The played move takes something that the better one leaves, and a tactic gets it straight back. */
function materialReturned({ previous, played, better }: Alternatives): Win<'winsNothing'> | undefined {
  const [first, reply] = played;
  if (
    capturedValue(first) <= capturedValue(better[0]) ||
    recaptures(previous, first) ||
    recaptures(first, reply)
  )
    return undefined;
  const gain = lastingGain(played.slice(1), reply.before.colourToMove, capturedValue(first), first);
  const win =
    gain?.net === capturedValue(first) ? gainBy('winsNothing', gain, played.slice(1), first) : undefined;
  return win?.tactics.length ? win : undefined;
}

function materialMissed(
  { previous, played, better }: Alternatives,
  pawns: number,
): MaterialFault | undefined {
  const colour = played[0].before.colourToMove;
  const ofPlayed = tradesAlong(fromStartOfExchange(previous, played), colour);
  const playedNet = ofPlayed.at(-1)?.net ?? 0;
  // Where the played move wins material too, naming the better one's gain would overstate the difference.
  const won =
    playedNet > 0 || (ofPlayed.at(0)?.net ?? 0) > 1
      ? undefined
      : materialWon('missesMaterial', previous, better, pawns);
  const gain =
    won && finalNet(played, colour) < tradeIn(won.proof.slice(won.proof.indexOf(won.ply)), colour).net
      ? won
      : undefined;
  if (gain || !previous || recaptures(previous, played[0]) || !recaptures(previous, better[0])) return gain;
  const taker = pieceOn(previous.after, target(previous.move));
  return finalNet(better, colour) > Math.max(0, playedNet)
    ? claim('missesRecapture', better[0], [taker], [previous, better[0]])
    : undefined;
}

/** In pawns. */
export function netOf(fault: MaterialFault): number {
  return 'won' in fault ? materialOf(fault.won) - materialOf(fault.given) : pawnValue(fault.targets[0].role);
}

/** The loss of a piece comes first, then a tactic that decides, and then the greater of what is missed and lost. */
export function materialFault(
  lines: Alternatives,
  { before, after }: KnownJudgement,
): MaterialFault | undefined {
  const pawns = (before - after) / CENTIPAWNS_A_PAWN;
  const loss = materialLost(lines, pawns);
  if (loss && netOf(loss) > 1) return loss;
  const found = before - after >= DECISIVE_CENTIPAWNS ? allowedTactic(lines.played) : undefined;
  const tactic =
    found && (loss?.proof.length ?? 0) < found.proof.length ? withThreat(found, lines.played[0]) : undefined;
  if (tactic && after <= -DECISIVE_CENTIPAWNS) return tactic;
  const missed = materialMissed(lines, pawns);
  return (loss && (!missed || netOf(missed) <= 1) ? loss : missed) ?? tactic ?? materialReturned(lines);
}
