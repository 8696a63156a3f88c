import type { GameSide, Sample } from '../../coach/player/sample.js';
import { type Review, requireReviewable, reviewOf } from '../../coach/review/review.js';
import { Failure } from '../../problem.js';
import { type Analysis, analyseGames, coach, engineState, judged, withEvals } from './analysis.js';

/** A game, and the reviewed side's other games, which hold their habits. */
export interface Reviewed {
  readonly side: GameSide;
  readonly sample: Sample;
}

export function lastGameIn(sample: Sample): Reviewed {
  const { name, lastFinished: side, shortfall } = sample;
  // The newest stored game may not be the last one played.
  if (shortfall && shortfall.kind !== 'stillLoading')
    throw new Failure({ kind: shortfall.kind, site: shortfall.site });
  if (!side) throw new Failure({ kind: 'tooFewGames', name, usable: 0, needed: 1, skipped: 0 });
  return { side, sample };
}

/** `onDraft` gets what can be said at once, if the engine has to work first. */
export async function review(
  analysis: Analysis,
  { side, sample }: Reviewed,
  onDraft: (draft: Review) => void,
): Promise<Review> {
  requireReviewable(side.game);
  const player = coach(analysis, sample);
  await analyseGames(analysis, [side.game], () => onDraft(reviewOf(player, side, 'working')));
  const analysed = { ...side, game: withEvals(analysis, side.game) };
  return judged(analysis, () => reviewOf(player, analysed, engineState(analysis)));
}
