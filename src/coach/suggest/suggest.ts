import { familyOf } from '../../chess/book.js';
import type { Colour } from '../../chess/colour.js';
import { boardAfter } from '../../chess/fen.js';
import type { Move } from '../../chess/move.js';
import { makeSans } from '../../chess/notation.js';
import { classify } from '../../chess/replay.js';
import { habitsFor, type Model } from '../../model/model.js';
import { nodeOf } from '../../model/node.js';
import type { PeerScore, Peers } from '../../model/tree/peers.js';
import { round } from '../../stats/describe.js';
import { byFrequency, rankBy } from '../../stats/group.js';
import { type Footing, footingOf } from '../footing.js';
import { Guide } from '../guide.js';
import { type WeakLine, weakLines } from '../leaks.js';
import { sanAfter } from '../repairs.js';
import { type Results, resultsOf } from '../results.js';
import { countsOf, type GameCounts, type Played, requireGames, type Sample } from '../sample.js';
import { type Candidate, candidatesFor, distinct, reachedTurns } from './candidates.js';
import { type Evidence, evidenceGatherer, meritOf, type Style } from './merit.js';
import { starterLines } from './starter.js';

export interface Replies {
  readonly peers: Peers;
  readonly games: number;
  readonly lines: readonly { readonly move: string; readonly share: number; readonly answer: string }[];
}

export interface Suggestion {
  /** A repair keeps the player's opening and changes one move in it. */
  readonly kind: 'new' | 'repair' | 'starter';
  readonly colour: Colour;
  readonly eco: string;
  readonly name: string;
  readonly moves: readonly string[];
  /** The index in `moves` of the player's new move. */
  readonly branchPly: number;
  readonly density: number;
  readonly reach: number;
  readonly reachGames: number;
  /** How often the player has played the new move there. */
  readonly triedGames: number;
  /** The share of strong players who choose it. */
  readonly strongShare: number;
  /** What the player most often does there now. `loss` is in centipawns, beside the new move. */
  readonly present: (Results & { readonly move: string; readonly loss: number | undefined }) | undefined;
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

export interface SuggestReport {
  readonly player: string;
  readonly games: GameCounts;
  readonly footing: Footing;
  readonly suggestions: readonly Suggestion[];
  /** For a player with few games: the whole starter repertoire, positions that they have yet to meet included. */
  readonly starter?: readonly Suggestion[];
}

const MAX_SUGGESTIONS = 3;
/** With fewer games, a player has no habits to build on. */
const MIN_PERSONAL_GAMES = 15;
const MAX_REPLIES = 3;
const MIN_REPLY_SHARE = 0.07;

function repliesTo(guide: Guide, line: readonly Move[]): Replies | undefined {
  const board = boardAfter(line);
  const likely = guide.peerMoves(board);
  const lines = (likely?.moves ?? []).slice(0, MAX_REPLIES).flatMap(({ move, share }) => {
    const answer = share >= MIN_REPLY_SHARE ? guide.soundMoves(board.after(move)).at(0) : undefined;
    if (!answer) return [];
    const sans = makeSans([...line, move, answer.move]).slice(line.length);
    return { move: sans[0], share: round(share, 3), answer: sans[1] };
  });
  return likely && lines.length > 0 ? { peers: likely.peers, games: likely.games, lines } : undefined;
}

function neighboursOf(
  model: Model,
  played: readonly Played[],
  { turn, opening }: Candidate,
): Suggestion['neighbours'] {
  const nodes = habitsFor(model, played).network.neighbours[nodeOf(opening.eco, turn.colour)];
  const related = played.filter(({ node }) => nodes.includes(node));
  const names = byFrequency(
    related.filter(({ colour }) => colour === turn.colour).map(({ game }) => familyOf(game.opening.name)),
  );
  return {
    all: nodes.length,
    played: new Set(related.map(({ node }) => node)).size,
    examples: names.slice(0, 2),
  };
}

function kindOf({ turn, opening }: Candidate): 'new' | 'repair' {
  const usual = classify([...turn.path, turn.choices[0].move]);
  return turn.path.length >= 4 && usual && familyOf(usual.name) === familyOf(opening.name) ? 'repair' : 'new';
}

function describe(
  model: Model,
  guide: Guide,
  played: readonly Played[],
  candidate: Candidate,
  evidence: Evidence,
  kind: Suggestion['kind'],
): Suggestion {
  const { turn, branch, line, opening } = candidate;
  const usual = turn.choices.at(0);
  const { peers } = evidence;
  return {
    kind,
    colour: turn.colour,
    ...opening,
    moves: makeSans(line),
    branchPly: turn.path.length,
    density: round(evidence.density, 3),
    reach: round(turn.reach, 3),
    reachGames: turn.played.length,
    triedGames: turn.choices.find(({ move }) => move === branch.move)?.played.length ?? 0,
    strongShare: round(branch.share, 3),
    present: usual && {
      move: sanAfter(turn, usual.move),
      loss: evidence.presentLoss,
      ...resultsOf(model.expectation, usual.played),
    },
    neighbours: neighboursOf(model, played, candidate),
    stepUp: round(evidence.stepUp, 2),
    peers: peers && { ...peers, score: round(peers.score, 3) },
    isWidened: peers !== undefined && peers.peers !== guide.circles[0].peers,
    replies: repliesTo(guide, line),
  };
}

/** `weak` is for a caller that has found them already. */
export function suggestReport(
  model: Model,
  sample: Sample,
  style?: Style,
  weak: readonly WeakLine[] = weakLines(model.expectation, sample.played),
): SuggestReport {
  requireGames(sample);
  const { played } = sample;
  const footing = footingOf(model, played);
  const guide = new Guide(model, footing);
  const evidenceOf = evidenceGatherer(model, guide, played, weak);
  const header = { player: sample.name, games: countsOf(sample), footing };
  const personal = (minGames: number): Suggestion[] => {
    const ranked = rankBy(candidatesFor(guide, reachedTurns(played, minGames)), (each) =>
      meritOf(each, evidenceOf(each), style),
    );
    // A line with no known replies would leave the player on their own at once.
    const taught = ranked.filter(({ line }) => repliesTo(guide, line));
    return distinct(taught.length > 0 ? taught : ranked, MAX_SUGGESTIONS).map((each) =>
      describe(model, guide, played, each, evidenceOf(each), kindOf(each)),
    );
  };

  const suggestions = played.length >= MIN_PERSONAL_GAMES ? personal(2) : [];
  if (suggestions.length > 0) return { ...header, suggestions };
  const starter = starterLines(guide, reachedTurns(played, 1))
    .filter(({ turn }) => (sample.colour ?? turn.colour) === turn.colour)
    .map((each) => describe(model, guide, played, each, evidenceOf(each), 'starter'));
  const reached = starter.filter(({ reachGames }) => reachGames > 0);
  return reached.length > 0
    ? { ...header, suggestions: reached, starter }
    : { ...header, suggestions: personal(1) };
}
