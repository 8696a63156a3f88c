import { type EvalSource, scoreFor } from '../../chess/evaluation.js';
import { type Line, makePly, type Ply, pliesFrom } from '../../chess/line.js';
import { isCapture } from '../../chess/ply.js';
import { explainMove, type Merit } from '../explain/explain.js';
import { isOfPawn, threatsMadeBy, threatsMetBy } from '../explain/threats.js';
import { LIMITS, quickLoss } from '../judge.js';
import type { CoachedPlayer } from '../player/coachedPlayer.js';
import type { Answer } from '../repertoire/repertoire.js';

/** What is said of the member's move once the opponent has answered it. */
export type OwnRemark =
  /** There was something there, and they saw it. */
  | { readonly kind: 'seen'; readonly ply: Ply; readonly merits: readonly Merit[] }
  | {
      readonly kind: 'deviation';
      readonly ply: Ply;
      readonly source: Answer['source'];
      readonly chosen: Ply;
    };

/** By the quick search, which is often wrong about less. The judge then confirms a move of the member's. */
export const SUSPECT_LOSS = { own: 0.07, opponents: 0.1 };
/** Until then, an attack on a pawn is only the way in which openings are played. */
const FIRST_PAWN_THREAT_PLY = 8;

function isSuspect(evals: EvalSource, opponents: Ply): boolean {
  return (quickLoss(evals, opponents) ?? 0) >= SUSPECT_LOSS.opponents;
}

/** Whether the opponent's move is an error, or a threat. A capture calls attention to itself. */
export function leavesSomething(evals: EvalSource, ply: Ply): boolean {
  if (isSuspect(evals, ply)) return true;
  return (
    !isCapture(ply) &&
    threatsMadeBy(ply).some((threat) => !isOfPawn(threat) || ply.index >= FIRST_PAWN_THREAT_PLY)
  );
}

export function isSound(evals: EvalSource, ply: Ply): boolean {
  return (quickLoss(evals, ply) ?? 1) < LIMITS.mistake;
}

export function quickMerits(evals: EvalSource, previous: Ply | undefined, ply: Ply): Merit[] {
  const next = evals(ply.after.key());
  const line = [ply, ...pliesFrom(ply.after, ply.index + 1, next?.bestLine ?? [])];
  return explainMove(previous, line, next && scoreFor(ply.before.colourToMove, next.centipawns));
}

/** On the last move of the line. */
export function ownRemark(
  { judge, repertoire }: CoachedPlayer,
  evals: EvalSource,
  line: Line,
): OwnRemark | undefined {
  const [previous, ply] = [line.at(-2), line[line.length - 1]];
  const answer = judge.tentatively(() => repertoire.rulesOut(ply) && repertoire.answerAt(ply.before));
  if (answer)
    return {
      kind: 'deviation',
      ply,
      source: answer.source,
      chosen: makePly(ply.before, ply.index, answer.moves[0]),
    };
  if (!previous || !leavesSomething(evals, previous) || !isSound(evals, ply)) return undefined;
  // A move may be sound and still overlook the threat.
  return isSuspect(evals, previous) || threatsMetBy(ply).length > 0
    ? { kind: 'seen', ply, merits: quickMerits(evals, previous, ply) }
    : undefined;
}
