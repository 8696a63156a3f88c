import type { Board } from '../../chess/board.js';
import type { EvalSource } from '../../chess/evaluation.js';
import type { Model } from '../../model/model.js';
import { wideningCohorts } from '../../model/tree/peers.js';
import { modelEvals } from '../../model/tree/vetting.js';
import { Judge } from '../judge.js';
import { graphsOf, type PlayerGraphs } from './graphs.js';
import { type PeerGroup, peerGroupOf } from './peerGroup.js';
import { PopularMoves } from './popularMoves.js';
import type { Sample } from './sample.js';

/** What every piece of advice starts from. Make one for a report. */
export interface CoachedPlayer {
  readonly model: Model;
  readonly sample: Sample;
  readonly peerGroup: PeerGroup;
  readonly graphs: PlayerGraphs;
  readonly popular: PopularMoves;
  readonly judge: Judge;
}

/** Anything that names a move. It is final once the engine has evaluated these positions. */
export interface Advice {
  readonly unjudged: readonly Board[];
}

const MIN_REPEATS = 2;

const NO_EVALS: EvalSource = () => undefined;

/** The judge reads `engineEvals` when it is asked, so it learns of evals that come later. */
export function coachedPlayer(
  model: Model,
  sample: Sample,
  engineEvals: EvalSource = NO_EVALS,
): CoachedPlayer {
  const peerGroup = peerGroupOf(model, sample.played);
  const popular = new PopularMoves(model, wideningCohorts(peerGroup.rating, peerGroup.speedGroup));
  const graphs = graphsOf(sample.played);
  const habitGraphs = sample.unfiltered ? graphsOf(sample.unfiltered) : graphs;
  const judge = new Judge({
    modelEvals: modelEvals(model),
    engineEvals,
    strongMoves: (board) => popular.strong(board),
    habits: (board) =>
      (habitGraphs[board.colourToMove].at(board)?.choices ?? [])
        .filter(({ sources }) => sources.length >= MIN_REPEATS)
        .map(({ move }) => move),
  });
  return { model, sample, peerGroup, graphs, popular, judge };
}
