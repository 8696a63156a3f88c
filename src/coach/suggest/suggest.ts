import type { Board } from '../../chess/board.js';
import type { Colour } from '../../chess/colour.js';
import { nextPly, pliesBy } from '../../chess/line.js';
import type { Move } from '../../chess/move.js';
import { rankBy } from '../../stats/group.js';
import { type Advice, adviceOn } from '../findings/advice.js';
import { type Finding, ofKind } from '../findings/finding.js';
import { type LikelyStructure, likelyStructures } from '../plans/reachedStructures.js';
import type { CoachedPlayer } from '../player/coachedPlayer.js';
import type { PlayerPosition } from '../player/graphs.js';
import { decisionsIn } from '../player/graphs.js';
import type { PeerGroup } from '../player/peerGroup.js';
import { countsOf, type GameCounts, requireGames } from '../player/sample.js';
import { type Correction, errorIn } from '../repertoire/correction.js';
import {
  type CandidateMove,
  candidatesAt,
  distinct,
  isReached,
  isSettled,
  starterLines,
} from './candidates.js';
import { type Factors, factorsFor, meritOf, type Style } from './merit.js';
import { hasKnownReplies, type Suggestion, suggestionOf } from './suggestion.js';

export interface SuggestReport {
  readonly player: string;
  readonly games: GameCounts;
  readonly peerGroup: PeerGroup;
  readonly suggestions: readonly Suggestion[];
  /** For a player with few games: the whole starter repertoire, positions that they have yet to meet included. */
  readonly starter?: readonly Suggestion[];
  /** What to repair before the first suggestion, if that is a second weapon all the same. */
  readonly repair?: Correction;
  /** Made only for one that is shown. */
  readonly structuresOf: (suggestion: Suggestion) => readonly LikelyStructure[];
}

type Offered = Pick<SuggestReport, 'suggestions' | 'starter' | 'repair'>;

interface Rated {
  readonly candidate: CandidateMove;
  readonly factors: Factors;
  readonly isTaught: boolean;
}

interface SuggestionContext {
  readonly player: CoachedPlayer;
  readonly findings: readonly Advice[];
  readonly factorsOf: (candidate: CandidateMove) => Factors;
  readonly style: Style | undefined;
}

const MAX_SUGGESTIONS = 3;
/** With fewer games, a player has no habits to build on. */
const MIN_PERSONAL_GAMES = 15;
const MIN_REPAIRED_GAMES = 3;

/** The best that has known replies, since a line without any would leave the player on their own at once. */
function bestAt(
  { player, factorsOf }: Pick<SuggestionContext, 'player' | 'factorsOf'>,
  position: PlayerPosition,
): Rated | undefined {
  const rated = candidatesAt(player, position).map((candidate) => {
    const factors = factorsOf(candidate);
    return { candidate, factors, merit: meritOf(candidate, factors, undefined) };
  });
  const ranked = rankBy(rated, ({ merit }) => merit);
  const taught = ranked.find(({ candidate }) => hasKnownReplies(player, candidate.line));
  return taught ? { ...taught, isTaught: true } : ranked.map((each) => ({ ...each, isTaught: false })).at(0);
}

/** The one move that may be offered there beside the repertoire's. */
export function secondWeaponAt(player: CoachedPlayer, board: Board): Move | undefined {
  return player.judge.tentatively(() => {
    const position = player.graphs[board.colourToMove].at(board);
    if (!position?.choices.length || !isReached(player, position)) return undefined;
    return bestAt({ player, factorsOf: factorsFor(player, []) }, position)?.candidate.branch.move;
  });
}

/** A mistake comes before any second weapon, and a dubious move before one for its own colour. */
function goesBefore({ played, judgement }: Correction, colour: Colour): boolean {
  return judgement.verdict === 'mistake' || played.before.colourToMove === colour;
}

/** In their order, except that a repair of the usual move is put in front of the second weapons that it goes before. */
function repairsFirst(player: CoachedPlayer, ranked: readonly CandidateMove[]): CandidateMove[] {
  const repairs = ranked.flatMap((candidate) => {
    const { line, choices } = candidate.position;
    const error = errorIn(player, line, nextPly(line, choices[0].move));
    return error && error.times >= MIN_REPAIRED_GAMES ? [{ candidate, error }] : [];
  });
  const repairsBefore = ({ colour }: CandidateMove): CandidateMove[] =>
    repairs.filter(({ error }) => goesBefore(error, colour)).map(({ candidate }) => candidate);
  return [
    ...new Set(
      ranked.flatMap((each) => (isSettled(player, each.position) ? [...repairsBefore(each), each] : [each])),
    ),
  ];
}

/** From positions met in `minGames` or more. A style changes which positions come first, but not the move in one. */
function rankedCandidates(context: SuggestionContext, minGames: number): CandidateMove[] {
  const { player, findings, style } = context;
  // Where a leak has the player practise their own move, a second weapon would be a second answer.
  const practised = ofKind(findings, 'leak').flatMap(
    ({ subject }) => subject?.line[subject.branchPly].before.key() ?? [],
  );
  const bestAtEach = decisionsIn(player.graphs, minGames)
    .filter((position) => isReached(player, position))
    .filter((position) => !(practised.includes(position.board.key()) && isSettled(player, position)))
    .flatMap((position) => bestAt(context, position) ?? []);
  const taught = bestAtEach.filter(({ isTaught }) => isTaught);
  const ranked = rankBy(taught.length > 0 ? taught : bestAtEach, ({ candidate, factors }) =>
    meritOf(candidate, factors, style),
  ).map(({ candidate }) => candidate);
  // Whoever asks for a style gets it, and is told of the repair above it.
  return style ? ranked : repairsFirst(player, ranked);
}

function personal(context: SuggestionContext, minGames: number): Offered {
  const { player, findings, factorsOf } = context;
  const ranked = player.judge.tentatively(() => rankedCandidates(context, minGames));
  const suggestions = distinct(ranked, MAX_SUGGESTIONS).map((each) =>
    suggestionOf(player, each, factorsOf(each)),
  );
  const first = suggestions.at(0);
  const repair = ofKind(findings, 'position')
    .map(({ mistakes }) => mistakes[0])
    .find(
      (each) => first?.isSecondWeapon && each.times >= MIN_REPAIRED_GAMES && goesBefore(each, first.colour),
    );
  return { suggestions, repair };
}

function offeredTo(context: SuggestionContext): Offered {
  const { player, factorsOf } = context;
  const { games, colour } = player.sample;
  if (games.length >= MIN_PERSONAL_GAMES) {
    const offered = personal(context, 2);
    return offered.suggestions.length > 0 ? offered : personal(context, 1);
  }
  const starter = starterLines(player)
    .filter((each) => each.colour === (colour ?? each.colour))
    .map((each): Suggestion => ({ ...suggestionOf(player, each, factorsOf(each)), kind: 'starter' }));
  const reached = starter.filter(({ reachGames }) => reachGames > 0);
  return reached.length > 0 ? { suggestions: reached, starter } : personal(context, 1);
}

export function suggestReport(
  player: CoachedPlayer,
  found: readonly Finding[],
  style?: Style,
): SuggestReport {
  const { sample, peerGroup, repertoire } = player;
  requireGames(sample);
  const findings = [
    ...adviceOn(player, ofKind(found, 'leak')),
    ...player.judge.tentatively(() => adviceOn(player, ofKind(found, 'position'))),
  ];
  const offered = offeredTo({
    player,
    findings,
    factorsOf: factorsFor(player, ofKind(findings, 'leak')),
    style,
  });
  // They were picked by what is known, and a search may yet show that the player has a sound move on the way.
  const own = offered.suggestions.flatMap(({ colour, line }) => pliesBy(colour, line));
  for (const { before } of offered.repair ? [...own, offered.repair.played] : own)
    repertoire.answerAt(before);
  return {
    player: sample.name,
    games: countsOf(sample),
    peerGroup,
    ...offered,
    structuresOf: ({ colour, line }) => likelyStructures(player, colour, line),
  };
}
