import { makePly, type Ply } from '../../chess/line.js';
import type { Fault, Merit } from '../explain/explain.js';
import { type ExplainedMistake, engineLine, meritsOf, withExplanation } from '../explain/judged.js';
import { isError, isKnown, type Judgement } from '../judge.js';
import type { CoachedPlayer } from '../player/coachedPlayer.js';

/** Any move, good or bad. */
export interface ExplainedMove {
  readonly ply: Ply;
  readonly judgement: Judgement;
  /** Of an error for which a better move is known. */
  readonly mistake: ExplainedMistake | undefined;
  /** Of a sound move. */
  readonly merits: readonly Merit[];
}

/** What is said against a mistake, or for a sound move. */
export function claimsOf({ mistake, merits }: ExplainedMove): readonly (Fault | Merit)[] {
  return mistake?.explanation().faults ?? merits;
}

/** The plies may start from any position. */
export function explainLast({ judge, repertoire }: CoachedPlayer, plies: readonly Ply[]): ExplainedMove {
  const [previous, ply] = [plies.at(-2), plies[plies.length - 1]];
  const judgement = judge.judge(ply);
  if (!isKnown(judgement)) return { ply, judgement, mistake: undefined, merits: [] };
  if (!isError(judgement)) {
    // Asking for the line has it searched, and the merits then rest on it.
    engineLine(judge, ply);
    return { ply, judgement, mistake: undefined, merits: meritsOf(judge, previous, ply) };
  }
  const move = repertoire.soundAnswerAt(ply.before)?.moves[0];
  const better = move === undefined ? undefined : makePly(ply.before, ply.index, move);
  return {
    ply,
    judgement,
    mistake: better && withExplanation(judge, previous, { played: ply, better, judgement }),
    merits: [],
  };
}
