import type { PositionEval } from '../../chess/evaluation.js';
import { type Ply, pliesFrom } from '../../chess/line.js';
import { isError, isKnown, type Judge, type KnownJudgement } from '../judge.js';
import type { Alternatives } from './alternatives.js';
import { type Explanation, explainMistake, explainMove, type Merit } from './explain.js';

/** A move that is dubious or a mistake, in any position. */
export interface ExplainedMistake {
  readonly played: Ply;
  readonly better: Ply;
  readonly judgement: KnownJudgement;
  readonly engineLines: Alternatives;
  /** Made when it is first asked for, since most mistakes are only counted. */
  readonly explanation: () => Explanation;
}

/** The move, and the engine's line after it. Nothing until that has been searched. */
export function engineLine(judge: Judge, ply: Ply): Ply[] | undefined {
  const here = judge.evalOf(ply.before);
  const afterMove = (): PositionEval | undefined => judge.evalOf(ply.after);
  // The search of the position may have the line already, so the next one waits for it.
  const moves =
    here?.bestLine.at(0) === ply.move
      ? here.bestLine.slice(1)
      : (here ? afterMove() : judge.tentatively(afterMove))?.bestLine;
  return moves && [ply, ...pliesFrom(ply.after, ply.index + 1, moves)];
}

export function withExplanation(
  judge: Judge,
  previous: Ply | undefined,
  { played, better, judgement }: Pick<ExplainedMistake, 'played' | 'better' | 'judgement'>,
): ExplainedMistake {
  const [afterPlayed, afterBetter] = [played, better].map((ply) => engineLine(judge, ply));
  const engineLines = { previous, played: afterPlayed ?? [played], better: afterBetter ?? [better] };
  let explanation: Explanation | undefined;
  const explain = (): Explanation => {
    explanation ??=
      afterPlayed && afterBetter
        ? explainMistake(engineLines, judgement)
        : { faults: [], merits: explainMove(previous, engineLines.better) };
    return explanation;
  };
  return { played, better, judgement, engineLines, explanation: explain };
}

/** Why the move is bad, if the judge knows that it is. */
export function objectionTo(
  judge: Judge,
  previous: Ply | undefined,
  played: Ply,
  better: Ply,
): ExplainedMistake | undefined {
  const judgement = judge.judge(played);
  return isKnown(judgement) && isError(judgement)
    ? withExplanation(judge, previous, { played, better, judgement })
    : undefined;
}

/** What a good move does, by the engine's line if that is stored and else by the board. It costs no search. */
export function meritsOf(judge: Judge, previous: Ply | undefined, ply: Ply): Merit[] {
  return judge.tentatively(() => {
    const judgement = judge.judge(ply);
    const line = engineLine(judge, ply);
    return explainMove(previous, line ?? [ply], line && isKnown(judgement) ? judgement.after : undefined);
  });
}
