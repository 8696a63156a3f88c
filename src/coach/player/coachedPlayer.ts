import type { Board, PositionKey } from '../../chess/board.js';
import type { EvalSource } from '../../chess/evaluation.js';
import type { Move } from '../../chess/move.js';
import type { Model } from '../../model/model.js';
import { cellsAbove, popularAmong, wideningCohorts } from '../../model/tree/peers.js';
import { moveTreeOf } from '../../model/tree/tree.js';
import { modelEvals } from '../../model/tree/vetting.js';
import { Judge } from '../judge.js';
import { graphsOf, type PlayerGraphs } from './graphs.js';
import { type PeerGroup, peerGroupOf } from './peerGroup.js';
import { PopularMoves } from './popularMoves.js';
import type { Sample } from './sample.js';
import { type Scans, scansBy } from './scan.js';

/** What every piece of advice starts from. Make one for a report. */
export interface CoachedPlayer {
  readonly model: Model;
  readonly sample: Sample;
  readonly peerGroup: PeerGroup;
  readonly graphs: PlayerGraphs;
  readonly popular: PopularMoves;
  readonly judge: Judge;
  readonly engineEvals: EvalSource;
  readonly scans: Scans;
}

/** What is known beside the model and the games. Evals are read when they are needed, so later ones count too. */
export interface Knowledge {
  /** At the judging depth. */
  readonly engineEvals?: EvalSource;
  readonly scanEvals?: EvalSource;
  readonly deliberateMoves?: ReadonlyMap<PositionKey, Move>;
}

/** Anything that names a move. It is final once the engine has evaluated these positions. */
export interface Advice {
  readonly unjudged: readonly Board[];
}

const MIN_REPEATS = 2;

const NO_EVALS: EvalSource = () => undefined;

export function coachedPlayer(
  model: Model,
  sample: Sample,
  { engineEvals = NO_EVALS, scanEvals = NO_EVALS, deliberateMoves = new Map() }: Knowledge = {},
): CoachedPlayer {
  const scans = scansBy(scanEvals);
  const peerGroup = peerGroupOf(model, sample.played, scans);
  const popular = new PopularMoves(model, wideningCohorts(peerGroup.rating, peerGroup.speedGroup));
  const graphs = graphsOf(sample.played);
  const habitGraphs = sample.unfiltered ? graphsOf(sample.unfiltered) : graphs;
  const stronger = cellsAbove(
    (sample.unfiltered ? peerGroupOf(model, sample.unfiltered, scans) : peerGroup).rating,
  );
  const judge = new Judge({
    modelEvals: modelEvals(model),
    engineEvals,
    strongMoves: (board) => popular.strong(board),
    strongerMoves: (board) => popularAmong(moveTreeOf(model).branchesAt(board), stronger),
    deliberateMoves,
    habits: (board) =>
      (habitGraphs[board.colourToMove].at(board)?.choices ?? [])
        .filter(({ sources }) => sources.length >= MIN_REPEATS)
        .map(({ move }) => move),
  });
  return { model, sample, peerGroup, graphs, popular, judge, engineEvals, scans };
}
