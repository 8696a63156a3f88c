import { numberedMove } from '../../chess/notation.js';
import type { Suggestion, SuggestReport } from '../../coach/suggest/suggest.js';
import { briefName, joined, movesSpan, resultsLine } from '../lineWords.js';
import { analysisUrl } from '../links.js';
import { suggestionPgn } from '../pgn.js';
import { boardPicture } from '../pictures/board.js';
import { code, type Line, line, link, type Page, type Reply, strong } from '../reply.js';
import { colourName, counted, gamesFooter, listed, peersName, percent } from '../words.js';

/** Less is within the engine's noise. */
const NOTABLE_LOSS_CENTIPAWNS = 40;

function newMove({ moves, branchPly }: Suggestion): string {
  return numberedMove(moves[branchPly], branchPly);
}

function titleOf({ kind, colour, name, eco, moves }: Suggestion): string {
  const opening = `${name} (${eco})`;
  if (kind === 'starter')
    return `Starter repertoire ${colour === 'white' ? 'as White' : `against 1. ${moves[0]}`}: ${opening}`;
  return kind === 'repair'
    ? `Keep your opening as ${colourName(colour)}, change one move: ${opening}`
    : `Next opening for ${colourName(colour)}: ${opening}`;
}

function reasonLines(suggestion: Suggestion): Line[] {
  const { kind, colour, reach, reachGames, present, branchPly, neighbours, triedGames } = suggestion;
  if (kind === 'starter' || !present) {
    const start =
      triedGames > 0
        ? `It starts with a move that you already play (${counted(triedGames, 'game')}).`
        : 'It is new to you.';
    return [
      line`You have too few games for personal advice, so this is a sound main line to start from. ${start}`,
    ];
  }
  const place =
    branchPly === 0
      ? 'You'
      : `You get this choice in ${percent(reach)} of your games as ${colourName(colour)} (${reachGames}), and`;
  const loss =
    (present.loss ?? 0) >= NOTABLE_LOSS_CENTIPAWNS
      ? ` Stockfish rates the new move ${((present.loss ?? 0) / 100).toFixed(1)} pawns better.`
      : '';
  const lines = [
    line`${place} with ${code(numberedMove(present.move, branchPly))} score ${resultsLine(present)}.${loss}`,
  ];
  if (kind === 'repair' || neighbours.examples.length === 0) return lines;
  return [
    ...lines,
    line`You know ${neighbours.played} of the ${counted(neighbours.all, 'opening')} that its players tend to have, such as your ${listed(neighbours.examples)} games.`,
  ];
}

function peersLine({ peers, isWidened, strongShare, stepUp, kind }: Suggestion): Line {
  const widened = isWidened ? '; a wider group than yours, which has too few' : '';
  const score = peers
    ? `With it, ${peersName(peers.peers)} score ${percent(peers.score)} (${counted(peers.games, 'game')}${widened})`
    : 'It has too few club games for a score';
  const step = kind !== 'starter' && stepUp > 1 ? ' It is more specialised than your usual openings.' : '';
  return line`${score}, and ${percent(strongShare)} of strong players choose it.${step}`;
}

function repliesLines({ replies, moves }: Suggestion): Line[] {
  if (!replies) return [];
  const answers = replies.lines.map(
    ({ move, share, answer }) =>
      line`• ${code(numberedMove(move, moves.length))} (${percent(share)}): play ${strong(numberedMove(answer, moves.length + 1))}`,
  );
  return [line`Likely replies, from ${counted(replies.games, 'game')}:`, ...answers];
}

function suggestionReply(report: SuggestReport, all: readonly Suggestion[], index: number): Reply {
  const suggestion = all[index];
  const { kind, colour, moves, branchPly, triedGames } = suggestion;
  const news =
    kind === 'starter'
      ? ''
      : line`; ${triedGames > 0 ? 'make this your move' : 'new for you'}: ${strong(newMove(suggestion))}`;
  const others = all.slice(1).map((other) => line`${briefName(other.name)} as ${colourName(other.colour)}`);
  return {
    cards: [
      {
        title: titleOf(suggestion),
        lines: [
          line`${movesSpan(moves)}${news}`,
          ...reasonLines(suggestion),
          peersLine(suggestion),
          ...repliesLines(suggestion),
          [link('Open on Lichess', analysisUrl(moves, colour))],
          ...(index === 0 && others.length > 0 ? [line`Also for you: ${joined(others, '; ')}.`] : []),
        ],
        picture: boardPicture(
          `suggestion-${index + 1}`,
          moves,
          colour,
          kind === 'starter' ? moves.length - 1 : branchPly,
        ),
        footer: index === 0 ? `${report.player}: ${gamesFooter(report.games)}` : undefined,
      },
    ],
    files: [{ name: `suggestion-${index + 1}.pgn`, text: suggestionPgn(suggestion) }],
  };
}

export function suggestPages(report: SuggestReport): Page[] {
  const all = report.starter ?? report.suggestions;
  if (all.length === 0) {
    const text = line`The model knows no sound alternative in the positions that you reach, so keep what you have.`;
    return [{ id: 'none', label: 'Suggestions', reply: () => ({ text }) }];
  }
  return all.map((suggestion, i) => ({
    id: String(i + 1),
    label: briefName(suggestion.name),
    reply: () => suggestionReply(report, all, i),
  }));
}
