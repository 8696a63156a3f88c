import type { Colour } from '../../chess/colour.js';
import { endOf, type Line, nextPly, openingNameOf, type Ply } from '../../chess/line.js';
import { familyOf } from '../../chess/openingNames.js';
import { populationFor } from '../../model/model.js';
import { nodeOf } from '../../model/openings/node.js';
import { EVERY_CELL, type PeerScore, type Peers, popularAmong } from '../../model/tree/peers.js';
import { moveTreeOf } from '../../model/tree/tree.js';
import { round } from '../../stats/describe.js';
import { byFrequency } from '../../stats/group.js';
import type { Judgement } from '../judge.js';
import type { CoachedPlayer } from '../player/coachedPlayer.js';
import { type Results, resultsOf } from '../player/results.js';
import { answerToLearn, type CandidateMove, isSettled } from './candidates.js';
import type { Factors } from './merit.js';

interface LikelyReply {
  readonly ply: Ply;
  readonly share: number;
  readonly answer: Ply;
  /** The opponent's commonest move after that. */
  readonly sequel: Ply | undefined;
}

export interface Replies {
  readonly peers: Peers;
  readonly games: number;
  readonly likely: readonly LikelyReply[];
}

/** What the player most often does in a position now. */
export interface PresentMove extends Results {
  readonly ply: Ply;
  readonly judgement: Judgement;
  /** In centipawns, beside the suggested move. */
  readonly loss: number | undefined;
  /** Whether it is sound and holds its expectation. */
  readonly isWorking: boolean;
}

export interface Suggestion {
  /** A repair keeps the player's opening and changes one move in it. */
  readonly kind: 'new' | 'repair' | 'starter';
  /** The present move is the repertoire's and stays, and this one is to be had beside it. */
  readonly isSecondWeapon: boolean;
  readonly colour: Colour;
  readonly eco: string;
  readonly name: string;
  readonly line: Line;
  /** The index in `line` of the player's new move. */
  readonly branchPly: number;
  readonly density: number;
  readonly reach: number;
  readonly reachGames: number;
  /** How often the player has played the new move there. */
  readonly triedGames: number;
  /** The share of strong players who choose it. */
  readonly strongShare: number;
  readonly present: PresentMove | undefined;
  readonly neighbours: {
    readonly all: number;
    readonly played: number;
    readonly examples: readonly string[];
  };
  readonly stepUp: number;
  readonly peers: PeerScore | undefined;
  /** Whether `peers` had to be drawn from beyond the player's own band and speed. */
  readonly isWidened: boolean;
  readonly replies: Replies | undefined;
}

const NEIGHBOUR_EXAMPLES = 2;
/** Before this, a new move is a new opening whatever its name. */
const FIRST_REPAIR_PLY = 4;
/** A score this little under expectation still holds it. */
const SCORE_TOLERANCE = 0.02;

export function hasKnownReplies(player: CoachedPlayer, line: Line): boolean {
  return player.popular
    .likelyReplies(endOf(line))
    .some(({ move }) => answerToLearn(player, [...line, nextPly(line, move)]));
}

function repliesTo(player: CoachedPlayer, line: Line): Replies | undefined {
  const { model, popular } = player;
  const likely = popular.likelyReplies(endOf(line)).flatMap(({ move, share }): LikelyReply[] => {
    const ply = nextPly(line, move);
    const answer = answerToLearn(player, [...line, ply]);
    if (!answer) return [];
    const sequel = popularAmong(moveTreeOf(model).branchesAt(answer.after), EVERY_CELL).at(0);
    return [
      {
        ply,
        share: round(share, 3),
        answer,
        sequel: sequel && nextPly([...line, ply, answer], sequel.move),
      },
    ];
  });
  const among = popular.peers(endOf(line));
  return among && likely.length > 0 ? { peers: among.peers, games: among.games, likely } : undefined;
}

function neighboursOf(
  { model, sample: { games } }: CoachedPlayer,
  { colour, opening }: CandidateMove,
): Suggestion['neighbours'] {
  const nodes = populationFor(model, games).network.neighbours[nodeOf(opening.eco, colour)];
  const related = games.filter(({ node }) => nodes.includes(node));
  const names = byFrequency(
    related.filter((each) => each.colour === colour).map(({ game }) => familyOf(game.opening.name)),
  );
  return {
    all: nodes.length,
    played: new Set(related.map(({ node }) => node)).size,
    examples: names.slice(0, NEIGHBOUR_EXAMPLES),
  };
}

function presentMove(
  { model, judge }: CoachedPlayer,
  { position }: CandidateMove,
  factors: Factors,
): PresentMove | undefined {
  const usual = position.choices.at(0);
  if (!usual) return undefined;
  const results = resultsOf(model.expectation, usual.sources);
  const judgement = judge.judge({ before: position.board, move: usual.move });
  return {
    ...results,
    ply: nextPly(position.line, usual.move),
    judgement,
    loss: factors.presentLoss,
    isWorking: judgement.verdict === 'sound' && results.score > results.expected - SCORE_TOLERANCE,
  };
}

function isRepair({ position: { line }, opening }: CandidateMove, { ply }: PresentMove): boolean {
  return (
    line.length >= FIRST_REPAIR_PLY && familyOf(openingNameOf([...line, ply])) === familyOf(opening.name)
  );
}

export function suggestionOf(player: CoachedPlayer, candidate: CandidateMove, factors: Factors): Suggestion {
  const { colour, position, branch, line, opening } = candidate;
  const { peers } = factors;
  const present = presentMove(player, candidate, factors);
  return {
    kind: present && isRepair(candidate, present) ? 'repair' : 'new',
    isSecondWeapon: isSettled(player, position) && present?.ply.move !== branch.move,
    colour,
    ...opening,
    line,
    branchPly: position.line.length,
    density: round(factors.density, 3),
    reach: round(factors.reach, 3),
    reachGames: position.sources.length,
    triedGames: position.choices.find(({ move }) => move === branch.move)?.sources.length ?? 0,
    strongShare: round(branch.share, 3),
    present,
    neighbours: neighboursOf(player, candidate),
    stepUp: round(factors.stepUp, 2),
    peers: peers && { ...peers, score: round(peers.score, 3) },
    isWidened: peers !== undefined && peers.peers !== player.popular.cohorts[0].peers,
    replies: repliesTo(player, line),
  };
}
