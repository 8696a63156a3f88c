import { rankBy } from '../../stats/group.js';
import { type Leak, leaksOf } from '../openings/leaks.js';
import type { Advice, CoachedPlayer } from '../player/coachedPlayer.js';
import type { PeerGroup } from '../player/peerGroup.js';
import { countsOf, type GameCounts, requireGames } from '../player/sample.js';
import { type Candidate, candidatesAt, distinct, isSettled, reachedPositions } from './candidates.js';
import { type Factors, factorsFor, meritOf, type Style } from './merit.js';
import { starterLines } from './starter.js';
import { repliesTo, type Suggestion, suggestionOf } from './suggestion.js';

export interface SuggestReport extends Advice {
  readonly player: string;
  readonly games: GameCounts;
  readonly peerGroup: PeerGroup;
  readonly suggestions: readonly Suggestion[];
  /** For a player with few games: the whole starter repertoire, positions that they have yet to meet included. */
  readonly starter?: readonly Suggestion[];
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

/** From positions met in `minGames` or more. A style changes which positions come first, but not the move in one. */
function personal({ player, leaks, factorsOf, style }: Suggesting, minGames: number): Suggestion[] {
  // A line with no known replies would leave the player on their own at once.
  const ranked = (candidates: readonly Candidate[], by: Style | undefined): Candidate[] => {
    const taught = candidates.filter(({ line }) => repliesTo(player, line));
    return rankBy(taught.length > 0 ? taught : candidates, (each) => meritOf(each, factorsOf(each), by));
  };
  // Where a leak has the player practise their own move, a second weapon would be a second answer.
  const goalKeys = leaks.flatMap(({ goal }) => goal?.line[goal.branchPly].before.key() ?? []);
  const bestAtEach = reachedPositions(player, minGames)
    .filter((position) => !(goalKeys.includes(position.board.key()) && isSettled(player, position)))
    .flatMap((position) => ranked(candidatesAt(player, position), undefined).slice(0, 1));
  return distinct(ranked(bestAtEach, style), MAX_SUGGESTIONS).map((each) =>
    suggestionOf(player, each, factorsOf(each)),
  );
}

function chosenFor(suggesting: Suggesting): Pick<SuggestReport, 'suggestions' | 'starter'> {
  const { player, factorsOf } = suggesting;
  const { played, colour } = player.sample;
  const suggestions = played.length >= MIN_PERSONAL_GAMES ? personal(suggesting, 2) : [];
  if (suggestions.length > 0) return { suggestions };
  const starter = starterLines(player)
    .filter((each) => each.colour === (colour ?? each.colour))
    .map((each): Suggestion => ({ ...suggestionOf(player, each, factorsOf(each)), kind: 'starter' }));
  const reached = starter.filter(({ reachGames }) => reachGames > 0);
  return reached.length > 0 ? { suggestions: reached, starter } : { suggestions: personal(suggesting, 1) };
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
  return { player: sample.name, games: countsOf(sample), peerGroup, ...chosen, unjudged };
}
