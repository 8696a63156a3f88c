import { meanCredit } from '../../model/fitness/fitness.js';
import { forecasterOf } from '../../model/forecast/forecast.js';
import { habitsFor, type Model } from '../../model/model.js';
import { densities } from '../../model/network/projection.js';
import { nodeOf } from '../../model/node.js';
import { repertoireOf } from '../../model/outing.js';
import { type PeerScore, peerScore } from '../../model/tree/peers.js';
import { clamp } from '../../stats/describe.js';
import type { Guide } from '../guide.js';
import type { WeakLine } from '../leaks.js';
import { departureIn, isOffbeat } from '../repairs.js';
import { resultsOf, shrunkSurplus } from '../results.js';
import type { Played } from '../sample.js';
import type { Candidate } from './candidates.js';

export const STYLES = ['familiar', 'stretch'] as const;

export type Style = (typeof STYLES)[number];

/** What speaks for and against a candidate. */
export interface Evidence {
  readonly density: number;
  /** The forecast's chance that the player takes the opening up; nothing if they already play its code. */
  readonly chance: number | undefined;
  /** The opening's credit minus the player's mean credit. */
  readonly stepUp: number;
  readonly peers: PeerScore | undefined;
  /** For the player's usual move there: points a game beyond expectation, shrunk. */
  readonly presentSurplus: number;
  /** What the engine says the usual move gives up beside the new one, in centipawns. */
  readonly presentLoss: number | undefined;
  readonly isPresentOffbeat: boolean;
  /** Whether the usual move is where one of the player's leaks leaves stronger players' path. */
  readonly mendsLeak: boolean;
}

export function evidenceGatherer(
  model: Model,
  guide: Guide,
  played: readonly Played[],
  weak: readonly WeakLine[],
): (candidate: Candidate) => Evidence {
  const repertoire = repertoireOf(played);
  const habits = habitsFor(model, played);
  const density = densities(habits.network.neighbours, repertoire);
  const chances = forecasterOf(habits).chances(repertoire);
  const usualCredit = meanCredit(model.fitness.credit, repertoire);
  const leaks = weak.filter(({ isLeak }) => isLeak);
  const leakKeys = leaks.flatMap((leak) => departureIn(guide, leak)?.turn.board.key() ?? []);

  return ({ turn, branch, opening }: Candidate): Evidence => {
    const node = nodeOf(opening.eco, turn.colour);
    const usual = turn.choices.at(0);
    const [newValue, usualValue] = [branch, usual].map(
      (choice) => choice && guide.verdictAfter(turn.board, choice.move),
    );
    return {
      density: density[node],
      chance: repertoire.has(node) ? undefined : chances[node],
      stepUp: model.fitness.credit[node] - usualCredit,
      peers: peerScore(branch.tallies, guide.circles),
      presentSurplus: usual ? shrunkSurplus(resultsOf(model.expectation, usual.played)) : 0,
      presentLoss: newValue === undefined || usualValue === undefined ? undefined : newValue - usualValue,
      isPresentOffbeat: usual !== undefined && isOffbeat(guide, turn, usual.move),
      mendsLeak: leakKeys.includes(turn.board.key()),
    };
  };
}

const TASTES = {
  familiar: { familiarity: 3, idealStepUp: 0, upheaval: 1.5 },
  usual: { familiarity: 1.5, idealStepUp: 0.5, upheaval: 1 },
  stretch: { familiarity: 0, idealStepUp: 1.8, upheaval: 0.3 },
};

/**
 * The weights are a coach's judgement, not a fit: no data says which advice helps. One unit is
 * meant to be worth about two percentage points of score.
 */
export function meritOf(
  { turn, branch, isNamed }: Candidate,
  evidence: Evidence,
  style: Style | undefined,
): number {
  const { density, chance, stepUp, peers, presentSurplus, presentLoss, isPresentOffbeat, mendsLeak } =
    evidence;
  const taste = TASTES[style ?? 'usual'];
  const usualShare = (turn.choices.at(0)?.played.length ?? 0) / turn.played.length;
  const need =
    -40 * presentSurplus +
    usualShare * (clamp(((presentLoss ?? 0) - 20) / 25, 0, 4) + (isPresentOffbeat ? 0.8 : 0)) +
    (mendsLeak ? 3 : 0);
  const familiarity = density + Math.sqrt(chance ?? 0.1);
  const fit = -0.5 * Math.min(4, (stepUp - taste.idealStepUp) ** 2);
  const peerEdge = peers ? 30 * (peers.score - (turn.colour === 'white' ? 0.515 : 0.485)) : -0.7;
  const standing = 0.7 * Math.log(branch.share) + (isNamed ? 0 : -0.7);
  // A new first move means a whole new repertoire.
  const upheaval = [3.5, 2.4][turn.path.length] ?? 0;
  return (
    need +
    taste.familiarity * familiarity +
    fit +
    peerEdge +
    standing +
    0.7 * Math.log(turn.reach) -
    taste.upheaval * upheaval
  );
}
