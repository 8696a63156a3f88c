import { numberedMove } from '../../chess/notation.js';
import type { Suggestion, SuggestReport } from '../../coach/suggest/suggest.js';
import { hashText } from '../../stats/random.js';
import { briefName, joined, movesSpan, resultsLine } from '../lineWords.js';
import { analysisUrl } from '../links.js';
import { suggestionPgn } from '../pgn.js';
import { boardPicture } from '../pictures/board.js';
import { code, type Line, line, link, type Page, type Reply, strong } from '../reply.js';
import { colourName, counted, gamesFooter, listed, peersName, percent } from '../words.js';
import { goalButton } from './goal.js';

/** Less is within the engine's noise. */
const NOTABLE_LOSS_CENTIPAWNS = 40;

const NOTABLE_DENSITY = 0.12;

function newMove({ moves, branchPly }: Suggestion): string {
  return numberedMove(moves[branchPly], branchPly);
}

function hasLoss({ present }: Suggestion): boolean {
  return (present?.loss ?? 0) >= NOTABLE_LOSS_CENTIPAWNS;
}

/** Whether the player's present move is sound and holds its expectation. */
function isWorking(suggestion: Suggestion): boolean {
  const { kind, present } = suggestion;
  return (
    kind !== 'starter' &&
    present !== undefined &&
    present.score > present.expected - 0.02 &&
    !hasLoss(suggestion)
  );
}

function titleOf(suggestion: Suggestion): string {
  const { kind, colour, name, eco, moves } = suggestion;
  const opening = `${name} (${eco})`;
  if (kind === 'starter')
    return `Starter repertoire ${colour === 'white' ? 'as White' : `against 1. ${moves[0]}`}: ${opening}`;
  if (isWorking(suggestion)) return `A second weapon for ${colourName(colour)}: ${opening}`;
  return kind === 'repair'
    ? `Keep your opening as ${colourName(colour)}, change one move: ${opening}`
    : `Next opening for ${colourName(colour)}: ${opening}`;
}

function reasonLines(suggestion: Suggestion): Line[] {
  const { kind, colour, reach, reachGames, present, branchPly, neighbours, triedGames, density } = suggestion;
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
      ? ''
      : `You reach this position in ${percent(reach)} of your games as ${colourName(colour)} (${reachGames}). `;
  const verdict = hasLoss(suggestion)
    ? ` Stockfish rates ${newMove(suggestion)} ${((present.loss ?? 0) / 100).toFixed(1)} pawns better.`
    : isWorking(suggestion)
      ? ' That holds its own, so keep it too.'
      : '';
  const lines = [
    line`${place}Your usual ${code(numberedMove(present.move, branchPly))} scores ${resultsLine(present)}.${verdict}`,
  ];
  if (kind === 'repair' || neighbours.examples.length === 0 || density < NOTABLE_DENSITY) return lines;
  return [
    ...lines,
    line`People who play this often get the ${listed(neighbours.examples)} too, as you do: you have ${neighbours.played} of its ${counted(neighbours.all, 'related opening')}.`,
  ];
}

function peersLine(suggestion: Suggestion): Line {
  const { peers, isWidened, strongShare, stepUp, kind } = suggestion;
  const widened = isWidened ? '; your own group has too few' : '';
  const score = peers
    ? `With ${newMove(suggestion)}, ${peersName(peers.peers)} score ${percent(peers.score)} (${counted(peers.games, 'game')}${widened})`
    : `There are too few club games to score ${newMove(suggestion)}`;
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
      : line`; ${triedGames > 0 ? 'the move to learn' : 'new for you'}: ${strong(newMove(suggestion))}`;
  const basis =
    report.footing.basis === 'level'
      ? '. Your ratings are not from Lichess, so your peers are Lichess players whose first moves look like yours.'
      : '';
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
        footer: index === 0 ? `${report.player}: ${gamesFooter(report.games)}${basis}` : undefined,
      },
    ],
    files: [{ name: `suggestion-${index + 1}.pgn`, text: suggestionPgn(suggestion) }],
    buttons: [goalButton('Make it my goal', colour, moves, branchPly)],
  };
}

export function suggestPages(report: SuggestReport): Page[] {
  const all = report.starter ?? report.suggestions;
  if (all.length === 0) {
    const text = line`The model knows no sound alternative in the positions that you reach, so keep what you have.`;
    return [{ id: 'none', label: 'Suggestions', reply: () => ({ text }) }];
  }
  return all.map((suggestion, i) => ({
    // By its moves, so that an old button never opens another suggestion.
    id: hashText(suggestion.moves.join()).toString(36),
    label: briefName(suggestion.name),
    reply: () => suggestionReply(report, all, i),
  }));
}
