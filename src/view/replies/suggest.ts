import { numberedLine, numberedMove } from '../../chess/notation.js';
import type { Suggestion, SuggestReport } from '../../coach/suggest/suggest.js';
import { analysisUrl } from '../links.js';
import { boardPicture } from '../pictures/board.js';
import { type Card, code, type Line, line, link, type Reply, strong } from '../reply.js';
import { colourName, counted, gamesFooter, listed, peersName, percent } from '../words.js';

function reachLine({ colour, reach, reachGames, present, branchPly }: Suggestion): Line {
  const move = numberedMove(present.move, branchPly);
  const result =
    present.games >= 10 ? `, scoring ${percent(present.score)} (expected ${percent(present.expected)})` : '';
  return line`You have this choice in ${percent(reach)} of your games as ${colourName(colour)} (${reachGames}). You chose ${code(move)} in ${present.games} of them${result}.`;
}

function neighboursLine({ neighbours }: Suggestion): Line[] {
  if (neighbours.examples.length === 0) return [];
  return [
    line`You already play ${neighbours.played} of the ${counted(neighbours.all, 'opening')} that its players tend to share, such as ${listed(neighbours.examples)}.`,
  ];
}

function stepWords(stepUp: number): string {
  if (stepUp > 1.5) return 'It is much less common than your usual openings.';
  return stepUp > 0.4
    ? 'It is a little less common than your usual openings.'
    : 'It is no more specialised than your usual openings.';
}

function suggestionCard(suggestion: Suggestion, index: number): Card {
  const { colour, eco, name, moves, branchPly, peers, stepUp } = suggestion;
  const score = peers
    ? `Here ${peersName(peers.peers)} score ${percent(peers.score)} (${counted(peers.games, 'game')}). `
    : '';
  return {
    title: `${index === 0 ? 'Next opening' : 'Or'} for ${colourName(colour)}: ${name} (${eco})`,
    lines: [
      line`${code(numberedLine(moves))}; new for you: ${strong(numberedMove(moves[branchPly], branchPly))}`,
      reachLine(suggestion),
      ...neighboursLine(suggestion),
      line`${score}${stepWords(stepUp)}`,
      [link('Open on Lichess', analysisUrl(moves, colour))],
    ],
    picture: boardPicture(`suggestion-${index + 1}`, moves, colour, branchPly),
  };
}

export function suggestReply({ player, games, suggestions }: SuggestReport): Reply {
  const cards = suggestions.map(suggestionCard);
  const none: Card = {
    title: 'Keep what you have',
    lines: [line`You already play the main moves in the positions that you reach often.`],
  };
  const last = cards.pop() ?? none;
  return { cards: [...cards, { ...last, footer: `${player}: ${gamesFooter(games)}` }] };
}
