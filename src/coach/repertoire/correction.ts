import type { Board } from '../../chess/board.js';
import { type Line, type Ply, pliesFrom } from '../../chess/line.js';
import { type Alternatives, type Reason, reasonFor } from '../explain/reason.js';
import { isKnown, type KnownJudgement, LIMITS, lossOf } from '../judge.js';
import type { Advice, CoachedPlayer } from '../player/coachedPlayer.js';
import type { StrongChoice } from '../player/popularMoves.js';

/** A move that the judge has found dubious or a mistake, with all that is needed to teach the better one. */
export interface Mistake {
  /** Up to the position. */
  readonly line: Line;
  readonly played: Ply;
  readonly judgement: KnownJudgement;
  readonly better: Ply;
  readonly isHabit: boolean;
  readonly strongOnBetter: StrongChoice | undefined;
  readonly engineLines: Alternatives;
  readonly reason: Reason | undefined;
}

/** Something that a deeper search has yet to bear out, if it is absent and `unjudged` is not empty. */
export interface Checked<T> extends Advice {
  readonly found: T | undefined;
}

export const REFUTED: Checked<never> = { found: undefined, unjudged: [] };

/** The move and the engine's line after it, and the position that still needs a search for that. */
function engineLine({ engineEvals }: CoachedPlayer, ply: Ply): { plies: Ply[]; unjudged: Board[] } {
  const here = engineEvals(ply.before.key());
  const moves =
    here?.bestLine.at(0) === ply.move ? here.bestLine.slice(1) : engineEvals(ply.after.key())?.bestLine;
  const unjudged = moves ? [] : [here ? ply.after : ply.before];
  return { plies: [ply, ...pliesFrom(ply.after, ply.index + 1, moves ?? [])], unjudged };
}

/** `played` follows `line`. */
export function checkMove(player: CoachedPlayer, line: Line, played: Ply): Checked<Mistake> {
  const { judge, popular, graphs } = player;
  const { before, move } = played;
  const judgement = judge.judge(before, move);
  if (judgement.verdict === 'unknown') return { found: undefined, unjudged: [before, played.after] };
  if (judgement.verdict === 'sound' || judgement.verdict === 'deliberate') return REFUTED;
  const unjudged = judge.unjudgedFor(played);
  const better = judge.answerAfter(line);
  if (!better) return { found: undefined, unjudged };
  // Theory is sound up to where a mistake begins, so the answer may be hardly better.
  const ofBetter = judge.judge(before, better.move);
  if (isKnown(ofBetter) && lossOf(judgement) - lossOf(ofBetter) < LIMITS.dubious)
    return { found: undefined, unjudged };

  const afterPlayed = engineLine(player, played);
  const afterBetter = engineLine(player, better);
  const engineLines = { previous: line.at(-1), played: afterPlayed.plies, better: afterBetter.plies };
  const lacking = [...afterPlayed.unjudged, ...afterBetter.unjudged];
  return {
    found: {
      line,
      played,
      judgement,
      better,
      isHabit:
        graphs[before.colourToMove].at(before)?.choices.some((each) => each.move === better.move) ?? false,
      strongOnBetter: popular.strongChoice(before, better.move),
      engineLines,
      reason: lacking.length === 0 ? reasonFor(engineLines, judgement) : undefined,
    },
    unjudged: [...unjudged, ...lacking],
  };
}

/**
 * The first `count` candidates that hold. The engine is asked about no more than could fill the list, so a
 * refuted one costs another round. `check` also gets those that are kept so far.
 */
export function firstThatHold<Candidate, T>(
  candidates: readonly Candidate[],
  count: number,
  check: (candidate: Candidate, kept: readonly T[]) => Checked<T>,
): Advice & { readonly found: readonly T[] } {
  const found: T[] = [];
  const unjudged: Board[] = [];
  let claimed = 0;
  for (const candidate of candidates) {
    if (found.length === count) break;
    const checked = check(candidate, found);
    if (claimed < count) unjudged.push(...checked.unjudged);
    if (checked.found) found.push(checked.found);
    if (checked.found || checked.unjudged.length > 0) claimed++;
  }
  return { found, unjudged };
}
