import type { Centipawns } from '../../chess/evaluation.js';
import { gainOn } from '../../chess/exchange.js';
import type { Ply } from '../../chess/line.js';
import { materialLead } from '../../chess/material.js';
import { target } from '../../chess/move.js';
import { isCapture } from '../../chess/ply.js';
import type { KnownJudgement } from '../judge.js';
import type { Alternatives } from './alternatives.js';
import { type Continuation, continuationOf } from './alternatives.js';
import { movesInLine } from './claim.js';
import { type PositionalFault, positionalFaults, secondFault } from './faults/index.js';
import { costOfBetter, type MaterialFault, materialFault } from './faults/material.js';
import { type Idea, ideasBeyond, ideasOf, mainIdeas, QUIET_IDEAS } from './ideas/index.js';
import { threatsMadeBy } from './threats.js';
import { tradesAlong } from './trade.js';
import { CENTIPAWNS_A_PAWN, endsInMate, mateBy, materialWon, netOf, type Win } from './win.js';

export type Fault = MaterialFault | PositionalFault;

export type Merit = Win<'mates' | 'winsMaterial'> | Idea;

/** What a coach would say first of a mistake. */
export interface Explanation {
  /** None if the lines prove nothing. */
  readonly faults: readonly Fault[];
  /** Of the better move, unless a fault has told them. */
  readonly merits: readonly Merit[];
  /** What the better move gives up. */
  readonly cost?: Win<'costsMaterial'>;
}

/** These cannot be why a move gives up as much as two pawns. */
const SLIGHT_FAULTS: readonly Fault['kind'][] = [
  'doubledPawns',
  'givesUpBishopPair',
  'allowsBlow',
  'movesAgain',
  'samePieceAgain',
];
const GRAVE_CENTIPAWNS = 2 * CENTIPAWNS_A_PAWN;

function winBy(previous: Ply | undefined, line: readonly Ply[], score: Centipawns): Merit | undefined {
  const [ply] = line;
  const colour = ply.before.colourToMove;
  if (endsInMate(line, colour)) return mateBy('mates', ply, line);
  const isForcing = isCapture(ply) || ply.after.inCheck || threatsMadeBy(ply).length > 0;
  const unrealised = score / CENTIPAWNS_A_PAWN - materialLead(ply.before, colour);
  const win =
    isForcing && score >= CENTIPAWNS_A_PAWN && unrealised >= 1
      ? materialWon('winsMaterial', previous, line, unrealised)
      : undefined;
  const last = win?.proof.at(-1);
  const isPlain =
    last && (last.before.turn !== ply.before.turn || gainOn(last.after, target(last.move)) === 0);
  return win && isPlain && (win.tactics.length > 0 || isCapture(ply)) ? win : undefined;
}

/**
 * The one or two things that the line's first move does. The rest of the line must be good play, and may be missing.
 * A win is claimed only with `score`, the engine's for the mover.
 */
export function explainMove(previous: Ply | undefined, line: readonly Ply[], score?: Centipawns): Merit[] {
  const win = score === undefined ? undefined : winBy(previous, line, score);
  return win ? [win] : mainIdeas(ideasOf(movesInLine(line, previous)[0]));
}

function firstPositional(
  played: Continuation,
  better: Continuation,
  { before, after }: KnownJudgement,
): Fault | undefined {
  for (const fault of positionalFaults(played, better))
    if (before - after < GRAVE_CENTIPAWNS || !SLIGHT_FAULTS.includes(fault.kind)) return fault;
  return undefined;
}

function faultsIn(
  lines: Alternatives,
  played: Continuation,
  better: Continuation,
  judgement: KnownJudgement,
): Fault[] {
  const material = materialFault(lines, judgement);
  if (material && (material.kind !== 'losesMaterial' || netOf(material) > 1)) return [material];
  const isPieceLost = (tradesAlong(played.plies, played.first.before.colourToMove).at(0)?.net ?? 0) < -1;
  const first = material ?? (isPieceLost ? undefined : firstPositional(played, better, judgement));
  if (!first) return [];
  const second = secondFault(played, better);
  if (!second || second.kind === first.kind) return [first];
  // Where the eval says that a pawn is the least of it, the attack comes first.
  if (second.kind === 'allowsAttack' && 'isLeast' in first && first.isLeast) return [second];
  return second.ply === first.ply ? [first] : [first, second];
}

/** The one that an explanation would begin with. */
export function mainFault(lines: Alternatives, judgement: KnownJudgement): Fault | undefined {
  const [played, better] = [lines.played, lines.better].map((plies) => continuationOf(lines.previous, plies));
  return played.replies.length > 0 ? faultsIn(lines, played, better, judgement).at(0) : undefined;
}

/** Beside a mate or a piece at stake, a quiet idea of the better move is not its point. */
function isRelevant(idea: Idea['kind'], fault: Fault | undefined, cost: Win<string> | undefined): boolean {
  if (fault?.kind === 'allowsMate') return idea === 'stopsThreat';
  const isSharp = fault?.kind === 'allowsTactic' || (cost !== undefined && netOf(cost) > 1);
  return !isSharp || !QUIET_IDEAS.includes(idea);
}

export function explainMistake(lines: Alternatives, judgement: KnownJudgement): Explanation {
  const { previous } = lines;
  const [played, better] = [lines.played, lines.better].map((plies) => continuationOf(previous, plies));
  const faults = played.replies.length > 0 ? faultsIn(lines, played, better, judgement) : [];
  const cost = costOfBetter(lines);
  const missed = faults.find(({ ply }) => ply === better.first);
  if (missed)
    return {
      faults,
      merits: 'ideas' in missed ? missed.ideas : [],
      cost: 'won' in missed ? undefined : cost,
    };
  const win = winBy(previous, better.plies, judgement.before);
  if (win) return { faults, merits: [win] };
  const ideas = [...ideasBeyond(better.own[0], played.own[0]), ...ideasOf(better.own[0])];
  return {
    faults,
    merits: mainIdeas(ideas.filter(({ kind }) => isRelevant(kind, faults.at(0), cost))),
    cost,
  };
}
