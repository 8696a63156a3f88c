import type { SuggestReport } from '../../coach/suggest/suggest.js';
import type { PresentMove, Replies, Suggestion } from '../../coach/suggest/suggestion.js';
import { correctionJson, countsJson, footingJson, peersJson, resultsJson, sansOf } from './shared.js';

function presentJson(present: PresentMove): object {
  const { ply, loss, judgement, isWorking } = present;
  return { move: ply.san, loss, verdict: judgement.verdict, isWorking, ...resultsJson(present) };
}

function repliesJson({ peers, games, likely }: Replies): object {
  const lines = likely.map(({ ply, share, answer }) => ({ move: ply.san, share, answer: answer.san }));
  return { peers: peersJson(peers), games, lines };
}

function suggestionJson(suggestion: Suggestion): object {
  const { kind, isSecondWeapon, colour, eco, name, line, branchPly, density, reach, reachGames } = suggestion;
  const { triedGames, strongShare, present, neighbours, stepUp, peers, isWidened, replies } = suggestion;
  return {
    kind,
    isSecondWeapon,
    colour,
    eco,
    name,
    moves: sansOf(line),
    branchPly,
    density,
    reach,
    reachGames,
    triedGames,
    strongShare,
    present: present && presentJson(present),
    neighbours,
    stepUp,
    peers: peers && { peers: peersJson(peers.peers), games: peers.games, score: peers.score },
    isWidened,
    replies: replies && repliesJson(replies),
  };
}

export function suggestJson({
  player,
  games,
  peerGroup,
  suggestions,
  starter,
  repair,
}: SuggestReport): object {
  return {
    player,
    games: countsJson(games),
    footing: footingJson(peerGroup),
    suggestions: suggestions.map(suggestionJson),
    starter: starter?.map(suggestionJson),
    broken: repair && { moves: sansOf(repair.line), games: repair.times, ...correctionJson(repair) },
  };
}
