import { meanCredit } from '../../model/fitness/fitness.js';
import { forecasterOf } from '../../model/forecast/forecast.js';
import { populationFor } from '../../model/model.js';
import { densities } from '../../model/network/projection.js';
import { nodeOf } from '../../model/openings/node.js';
import { openingCountsOf } from '../../model/players/playerGame.js';
import { type PeerScore, peerScore } from '../../model/tree/peers.js';
import { clamp } from '../../stats/describe.js';
import type { Advice } from '../findings/advice.js';
import type { Leak } from '../findings/leaks.js';
import { isKnown } from '../judge.js';
import type { CoachedPlayer } from '../player/coachedPlayer.js';
import { reachOf } from '../player/graphs.js';
import { resultsOf, shrunkSurplus } from '../player/results.js';
import type { CandidateMove } from './candidates.js';

export const STYLES = ['familiar', 'stretch'] as const;

export type Style = (typeof STYLES)[number];

/** What speaks for and against a candidate. */
export interface Factors {
  readonly reach: number;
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
  readonly isPresentRare: boolean;
  /** Whether the usual move is where one of the player's leaks goes wrong. */
  readonly mendsLeak: boolean;
}

/** Among strong players. */
const RARE_SHARE = 0.08;

export function factorsFor(
  player: CoachedPlayer,
  leaks: readonly Advice<Leak>[],
): (candidate: CandidateMove) => Factors {
  const { model, sample, graphs, popular, judge } = player;
  const openingCounts = openingCountsOf(sample.games);
  const population = populationFor(model, sample.games);
  const density = densities(population.network.neighbours, openingCounts);
  const chances = forecasterOf(population).chances(openingCounts);
  const usualCredit = meanCredit(model.fitness.credit, openingCounts);
  const leakKeys = leaks.flatMap(({ isClear, correction }) =>
    isClear && correction ? correction.played.before.key() : [],
  );

  return ({ colour, position, branch, opening }: CandidateMove): Factors => {
    const { board, choices } = position;
    const node = nodeOf(opening.eco, colour);
    const usual = choices.at(0);
    const judgement = usual && judge.judge({ before: board, move: usual.move });
    const strong = usual && popular.strongChoice(board, usual.move);
    return {
      reach: reachOf(graphs, position),
      density: density[node],
      chance: openingCounts.has(node) ? undefined : chances[node],
      stepUp: model.fitness.credit[node] - usualCredit,
      peers: peerScore(branch.tallies, popular.cohorts),
      presentSurplus: usual ? shrunkSurplus(resultsOf(model.expectation, usual.sources)) : 0,
      presentLoss: judgement && isKnown(judgement) ? branch.after - judgement.after : undefined,
      isPresentRare: strong !== undefined && strong.share < RARE_SHARE,
      mendsLeak: leakKeys.includes(board.key()),
    };
  };
}

/**
 * All weights are a coach's judgement, not a fit: no data says which advice helps. One unit of merit is
 * meant to be worth about two percentage points of score.
 */
const TASTES = {
  familiar: { familiarity: 3, idealStepUp: 0, upheaval: 1.5 },
  usual: { familiarity: 1.5, idealStepUp: 0.5, upheaval: 1 },
  stretch: { familiarity: 0, idealStepUp: 1.8, upheaval: 0.3 },
};

const NEED = {
  perPointShort: 40,
  harmlessCentipawns: 20,
  centipawnsPerUnit: 25,
  mostForLoss: 4,
  rareMove: 0.8,
  leak: 3,
};

const PEERS = { perPointAbove: 30, whenUnknown: -0.7, par: { white: 0.515, black: 0.485 } };
const STEP_UP = { perSquare: -0.5, greatestSquare: 4 };
/** For each factor of e in how often the position comes, and in how often strong players choose the move. */
const PER_LOG_SHARE = 0.7;
const UNNAMED = -0.7;
/** What stands in for the forecast's chance of an opening that is played already. */
const PLAYED_CHANCE = 0.1;
/** By ply: a new first move means a whole new repertoire. */
const UPHEAVAL = [3.5, 2.4];

/** How badly the player's usual move does. */
function needOf(
  { position }: CandidateMove,
  { presentSurplus, presentLoss = 0, isPresentRare, mendsLeak }: Factors,
): number {
  const usualShare = (position.choices.at(0)?.sources.length ?? 0) / position.sources.length;
  const ofLoss = clamp((presentLoss - NEED.harmlessCentipawns) / NEED.centipawnsPerUnit, 0, NEED.mostForLoss);
  const ofMove = ofLoss + (isPresentRare ? NEED.rareMove : 0);
  return -NEED.perPointShort * presentSurplus + usualShare * ofMove + (mendsLeak ? NEED.leak : 0);
}

export function meritOf(candidate: CandidateMove, factors: Factors, style: Style | undefined): number {
  const { colour, position, branch, isNamed } = candidate;
  const { reach, density, chance = PLAYED_CHANCE, stepUp, peers } = factors;
  const taste = TASTES[style ?? 'usual'];
  const familiarity = taste.familiarity * (density + Math.sqrt(chance));
  const fit = STEP_UP.perSquare * Math.min(STEP_UP.greatestSquare, (stepUp - taste.idealStepUp) ** 2);
  const peerEdge = peers ? PEERS.perPointAbove * (peers.score - PEERS.par[colour]) : PEERS.whenUnknown;
  const usefulness = PER_LOG_SHARE * Math.log(branch.share * reach) + (isNamed ? 0 : UNNAMED);
  const upheaval = taste.upheaval * (UPHEAVAL[position.line.length] ?? 0);
  return needOf(candidate, factors) + familiarity + fit + peerEdge + usefulness - upheaval;
}
