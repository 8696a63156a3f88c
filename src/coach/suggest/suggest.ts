import { rankBy } from '../../stats/group.js';
import { type Leak, leaksOf } from '../findings/leaks.js';
import type { Advice, CoachedPlayer } from '../player/coachedPlayer.js';
import type { PlayerPosition } from '../player/graphs.js';
import type { PeerGroup } from '../player/peerGroup.js';
import { countsOf, type GameCounts, requireGames } from '../player/sample.js';
import { type BrokenMove, brokenMoves, goesBefore, repairsFirst } from './broken.js';
import { type Candidate, candidatesAt, distinct, isSettled, reachedPositions } from './candidates.js';
import { type Factors, factorsFor, meritOf, type Style } from './merit.js';
import { starterLines } from './starter.js';
import { hasKnownReplies, type Suggestion, suggestionOf } from './suggestion.js';

export interface SuggestReport extends Advice {
  readonly player: string;
  readonly games: GameCounts;
  readonly peerGroup: PeerGroup;
  readonly suggestions: readonly Suggestion[];
  /** For a player with few games: the whole starter repertoire, positions that they have yet to meet included. */
  readonly starter?: readonly Suggestion[];
  /** What to repair before the first suggestion, if that is a second weapon all the same. */
  readonly broken?: BrokenMove;
}

type Chosen = Pick<SuggestReport, 'suggestions' | 'starter' | 'broken'>;

interface Choice {
  readonly candidate: Candidate;
  readonly factors: Factors;
  readonly isTaught: boolean;
}

interface Suggesting {
  readonly player: CoachedPlayer;
  readonly leaks: readonly Leak[];
  readonly factorsOf: (candidate: Candidate) => Factors;
  readonly style: Style | undefined;
}

const MAX_SUGGESTIONS = 3;
/** With fewer games, a player has no habits to build on. */
const MIN_PERSONAL_GAMES = 15;

/** The best that has known replies, since a line without any would leave the player on their own at once. */
function bestAt({ player, factorsOf }: Suggesting, position: PlayerPosition): Choice | undefined {
  const rated = candidatesAt(player, position).map((candidate) => {
    const factors = factorsOf(candidate);
    return { candidate, factors, merit: meritOf(candidate, factors, undefined) };
  });
  const ranked = rankBy(rated, ({ merit }) => merit);
  const taught = ranked.find(({ candidate }) => hasKnownReplies(player, candidate.line));
  return taught ? { ...taught, isTaught: true } : ranked.map((each) => ({ ...each, isTaught: false })).at(0);
}

/** From positions met in `minGames` or more. A style changes which positions come first, but not the move in one. */
function personal(suggesting: Suggesting, minGames: number): Chosen {
  const { player, leaks, factorsOf, style } = suggesting;
  // Where a leak has the player practise their own move, a second weapon would be a second answer.
  const goalKeys = leaks.flatMap(({ goal }) => goal?.line[goal.branchPly].before.key() ?? []);
  const reached = reachedPositions(player, minGames);
  const bestAtEach = reached
    .filter((position) => !(goalKeys.includes(position.board.key()) && isSettled(player, position)))
    .flatMap((position) => bestAt(suggesting, position) ?? []);
  const taught = bestAtEach.filter(({ isTaught }) => isTaught);
  const ranked = rankBy(taught.length > 0 ? taught : bestAtEach, ({ candidate, factors }) =>
    meritOf(candidate, factors, style),
  ).map(({ candidate }) => candidate);
  const broken = brokenMoves(player, reached);
  // Whoever asks for a style gets it, and is told of the repair above it.
  const ordered = style ? ranked : repairsFirst(player, ranked, broken);
  const suggestions = distinct(ordered, MAX_SUGGESTIONS).map((each) =>
    suggestionOf(player, each, factorsOf(each)),
  );
  const first = suggestions.at(0);
  return {
    suggestions,
    broken: first?.isSecondWeapon ? broken.find((each) => goesBefore(each, first.colour)) : undefined,
  };
}

function chosenFor(suggesting: Suggesting): Chosen {
  const { player, factorsOf } = suggesting;
  const { played, colour } = player.sample;
  const chosen = played.length >= MIN_PERSONAL_GAMES ? personal(suggesting, 2) : undefined;
  if (chosen?.suggestions.length) return chosen;
  const starter = starterLines(player)
    .filter((each) => each.colour === (colour ?? each.colour))
    .map((each): Suggestion => ({ ...suggestionOf(player, each, factorsOf(each)), kind: 'starter' }));
  const reached = starter.filter(({ reachGames }) => reachGames > 0);
  return reached.length > 0 ? { suggestions: reached, starter } : personal(suggesting, 1);
}

/** `leaks` is for a caller that has found them already. */
export function suggestReport(
  player: CoachedPlayer,
  style?: Style,
  leaks: readonly Leak[] = leaksOf(player),
): SuggestReport {
  const { sample, peerGroup, judge } = player;
  requireGames(sample);
  const chosen = chosenFor({ player, leaks, factorsOf: factorsFor(player, leaks), style });
  const unjudged = (chosen.starter ?? chosen.suggestions).flatMap(({ colour, line, present, replies }) => [
    ...judge.unjudgedAlong(line, colour),
    ...[present?.ply ?? [], replies?.likely.map(({ answer }) => answer) ?? []]
      .flat()
      .flatMap((ply) => judge.unjudgedFor(ply)),
  ]);
  if (chosen.broken) unjudged.push(...judge.unjudgedFor(chosen.broken.played));
  return { player: sample.name, games: countsOf(sample), peerGroup, ...chosen, unjudged };
}
