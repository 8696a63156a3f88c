import { familyOf } from '../../chess/book.js';
import type { Colour } from '../../chess/colour.js';
import { makeSans } from '../../chess/notation.js';
import { meanCredit } from '../../model/fitness/fitness.js';
import { habitsFor, type Model } from '../../model/model.js';
import { densities } from '../../model/network/projection.js';
import { nodeOf } from '../../model/node.js';
import { repertoireOf } from '../../model/outing.js';
import { circlesAround, type PeerScore, peerScore } from '../../model/tree/peers.js';
import { moveTreeOf } from '../../model/tree/tree.js';
import { round } from '../../stats/describe.js';
import { byFrequency, groupBy, rankBy } from '../../stats/group.js';
import { type Footing, footingOf } from '../footing.js';
import { type Results, resultsOf } from '../results.js';
import { countsOf, type GameCounts, requireGames, type Sample } from '../sample.js';
import { type Candidate, candidatesFor } from './candidates.js';

export interface Suggestion {
  readonly colour: Colour;
  readonly eco: string;
  readonly name: string;
  readonly moves: readonly string[];
  /** The index in `moves` of the player's new move. */
  readonly branchPly: number;
  readonly density: number;
  readonly reach: number;
  readonly reachGames: number;
  /** What the player most often does there now. */
  readonly present: Results & { readonly move: string };
  readonly neighbours: {
    readonly all: number;
    readonly played: number;
    readonly examples: readonly string[];
  };
  /** The opening's credit minus the player's mean credit. */
  readonly stepUp: number;
  readonly peers: PeerScore | undefined;
}

export interface SuggestReport {
  readonly player: string;
  readonly games: GameCounts;
  readonly footing: Footing;
  readonly suggestions: readonly Suggestion[];
}

const MAX_SUGGESTIONS = 3;
/** The best fit is a little beyond what the player usually plays. */
const IDEAL_STEP_UP = 0.5;

export function suggestReport(model: Model, sample: Sample): SuggestReport {
  requireGames(sample);
  const { played } = sample;
  const repertoire = repertoireOf(played);
  const footing = footingOf(model, played);
  const { neighbours } = habitsFor(model, played).network;

  const describe = ({ turn, branch, line, opening }: Candidate): Suggestion => {
    const node = nodeOf(opening.eco, turn.colour);
    const related = played.filter(
      (each) => each.colour === turn.colour && neighbours[node].includes(each.node),
    );
    const [usual] = turn.choices;
    return {
      colour: turn.colour,
      ...opening,
      moves: makeSans(line),
      branchPly: turn.path.length,
      density: round(densities(neighbours, repertoire)[node], 3),
      reach: round(turn.reach, 3),
      reachGames: turn.played.length,
      present: {
        move: makeSans([...turn.path, usual.move])[turn.path.length],
        ...resultsOf(model.expectation, usual.played),
      },
      neighbours: {
        all: neighbours[node].length,
        played: neighbours[node].filter((other) => repertoire.has(other)).length,
        examples: byFrequency(related.map(({ game }) => game.opening.name)).slice(0, 2),
      },
      stepUp: round(model.fitness.credit[node] - meanCredit(model.fitness.credit, repertoire), 2),
      peers: peerScore(branch.tallies, circlesAround(footing.rating, footing.pace)),
    };
  };

  const merit = ({ turn, opening }: Candidate): number => {
    const node = nodeOf(opening.eco, turn.colour);
    const stepUp = model.fitness.credit[node] - meanCredit(model.fitness.credit, repertoire);
    const fit = Math.exp(-((stepUp - IDEAL_STEP_UP) ** 2) / 4);
    return (
      (0.05 + densities(neighbours, repertoire)[node]) *
      fit *
      turn.reach ** 0.25 *
      (repertoire.has(node) ? 0.25 : 1)
    );
  };
  const ranked = rankBy(candidatesFor(moveTreeOf(model), played), merit);
  const firstOfEach = (candidates: Candidate[], keyOf: (candidate: Candidate) => unknown): Candidate[] =>
    Array.from(groupBy(candidates, keyOf).values(), ([first]) => first);
  const distinct = firstOfEach(
    firstOfEach(ranked, ({ opening }) => familyOf(opening.name)),
    ({ turn }) => turn,
  );
  return {
    player: sample.name,
    games: countsOf(sample),
    footing,
    suggestions: distinct.slice(0, MAX_SUGGESTIONS).map(describe),
  };
}
