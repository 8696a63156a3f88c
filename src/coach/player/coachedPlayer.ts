import type { EvalSource } from '../../chess/evaluation.js';
import type { Model } from '../../model/model.js';
import { cellsAbove, popularAmong, wideningCohorts } from '../../model/tree/peers.js';
import { moveTreeOf } from '../../model/tree/tree.js';
import { modelEvals } from '../../model/tree/vetting.js';
import { Judge } from '../judge.js';
import type { ChosenMoves } from '../repertoire/chosenMoves.js';
import { Repertoire } from '../repertoire/repertoire.js';
import { graphsOf, type PlayerGraphs } from './graphs.js';
import { type PeerGroup, peerGroupOf } from './peerGroup.js';
import { PopularMoves } from './popularMoves.js';
import type { Sample } from './sample.js';
import { type Scans, type ScanWithLines, scansBy, storedScansOr } from './scan.js';

/** What every piece of advice starts from. Make one for a report. */
export interface CoachedPlayer {
  readonly model: Model;
  readonly sample: Sample;
  readonly peerGroup: PeerGroup;
  readonly graphs: PlayerGraphs;
  readonly popular: PopularMoves;
  readonly judge: Judge;
  readonly repertoire: Repertoire;
  readonly scans: Scans;
  readonly scansWithLines: Scans<ScanWithLines>;
}

/** What is known beside the model and the games. Evals are read when they are needed, so later ones count too. */
export interface Knowledge {
  /** At the judging depth. */
  readonly engineEvals?: EvalSource;
  readonly deeperEvals?: EvalSource;
  readonly scanEvals?: EvalSource;
  readonly chosen?: ChosenMoves;
  /** Another player's, where one piece of advice is about both. */
  readonly judge?: Judge;
}

const NO_EVALS: EvalSource = () => undefined;

export function coachedPlayer(model: Model, sample: Sample, knowledge: Knowledge = {}): CoachedPlayer {
  const { engineEvals = NO_EVALS, deeperEvals, scanEvals = NO_EVALS, chosen = {} } = knowledge;
  const { games, unfiltered } = sample;
  const scansWithLines = scansBy(scanEvals);
  const scans = storedScansOr(scansWithLines);
  const peerGroup = peerGroupOf(model, games, scans);
  const popular = new PopularMoves(model, wideningCohorts(peerGroup.rating, peerGroup.speedGroup));
  const graphs = graphsOf(games);
  const judge =
    knowledge.judge ??
    new Judge({
      modelEvals: modelEvals(model),
      engineEvals,
      deeperEvals,
      strongMoves: (board) => popular.strong(board),
    });
  // A filter on the games must change no answer.
  const stronger = cellsAbove((unfiltered ? peerGroupOf(model, unfiltered, scans) : peerGroup).rating);
  const repertoire = new Repertoire(
    {
      judge,
      popular,
      graphs: unfiltered ? graphsOf(unfiltered) : graphs,
      strongerMoves: (board) => popularAmong(moveTreeOf(model).branchesAt(board), stronger),
    },
    chosen,
  );
  return { model, sample, peerGroup, graphs, popular, judge, repertoire, scans, scansWithLines };
}

export function withChosen(player: CoachedPlayer, chosen: ChosenMoves): CoachedPlayer {
  return { ...player, repertoire: player.repertoire.with(chosen) };
}

/** As others may know them: without their books and assignments. */
export function withDeliberateMovesOnly(player: CoachedPlayer): CoachedPlayer {
  return withChosen(player, { deliberate: player.repertoire.chosen.deliberate });
}
