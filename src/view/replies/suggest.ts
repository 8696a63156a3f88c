import { numberedMove } from '../../chess/notation.js';
import type { Correction } from '../../coach/repertoire/correction.js';
import type { SuggestReport } from '../../coach/suggest/suggest.js';
import type { PresentMove, Suggestion } from '../../coach/suggest/suggestion.js';
import { hashText } from '../../stats/random.js';
import { correctionText, verdictWords } from '../judgementWords.js';
import { answerSpan, briefName, joined, moveSpan, movesSpan, resultsText } from '../lineWords.js';
import { analysisUrl } from '../links.js';
import { suggestionPgn } from '../pgn.js';
import { boardPicture } from '../pictures/board.js';
import { moveMark } from '../pictures/marks.js';
import { likelyStructuresText } from '../planWords.js';
import { code, link, type Page, type Reply, type RichText, rich, strong, type Verbosity } from '../reply.js';
import { colourName, counted, gamesFooter, listed, peersName, percent, STRONG_PLAYERS } from '../words.js';
import { courseButtons } from './course.js';
import { goalButtons } from './goal.js';
import { learningButtons } from './lineButtons.js';

const NOTABLE_DENSITY = 0.12;
/** In standard deviations of a game's credit. */
const NOTABLE_STEP_UP = 1;

function newMove({ line, branchPly }: Suggestion): string {
  return numberedMove(line[branchPly]);
}

function titleOf({ kind, isSecondWeapon, colour, name, eco, line }: Suggestion): string {
  const opening = `${name} (${eco})`;
  if (kind === 'starter')
    return `Starter repertoire ${colour === 'white' ? 'as White' : `against ${numberedMove(line[0])}`}: ${opening}`;
  if (isSecondWeapon) return `A second weapon for ${colourName(colour)}: ${opening}`;
  return kind === 'repair'
    ? `Keep your opening as ${colourName(colour)}, change one move: ${opening}`
    : `Next opening for ${colourName(colour)}: ${opening}`;
}

function presentVerdict({ isSecondWeapon }: Suggestion, { judgement, isWorking }: PresentMove): string {
  if (isSecondWeapon)
    return isWorking
      ? 'It is sound and holds its own, so keep it too.'
      : 'It is sound, so keep it, and have this beside it.';
  return judgement.verdict === 'sound' ? 'You have no settled move there.' : `It ${verdictWords(judgement)}.`;
}

function starterText({ triedGames, isSecondWeapon, present }: Suggestion): RichText {
  const opener = 'You have too few games for personal advice, so this is a sound main line to start from.';
  if (isSecondWeapon && present)
    return rich`${opener} Your usual ${moveSpan(present.ply)} is sound, so keep it too.`;
  return triedGames > 0
    ? rich`${opener} It starts with a move that you already play (${counted(triedGames, 'game')}).`
    : rich`${opener} It is new to you.`;
}

function reasonParagraphs(suggestion: Suggestion, form: Verbosity): RichText[] {
  const { kind, colour, reach, reachGames, present, branchPly, neighbours, density } = suggestion;
  if (kind === 'starter' || !present) return [starterText(suggestion)];
  const place =
    branchPly === 0 || form === 'brief'
      ? ''
      : `You reach this position in ${percent(reach)} of your games as ${colourName(colour)} (${reachGames}). `;
  const usual = rich`${place}Your usual ${moveSpan(present.ply)} scores ${resultsText(present)}. ${presentVerdict(suggestion, present)}`;
  if (form === 'brief' || kind === 'repair' || neighbours.examples.length === 0 || density < NOTABLE_DENSITY)
    return [usual];
  return [
    usual,
    rich`People who play this often get the ${listed(neighbours.examples)} too, as you do: you have ${neighbours.played} of its ${counted(neighbours.all, 'related opening')}.`,
  ];
}

function peersText(suggestion: Suggestion): RichText {
  const { peers, isWidened, strongShare, stepUp, kind } = suggestion;
  const widened = isWidened ? '; your own group has too few' : '';
  const score = peers
    ? `With ${newMove(suggestion)}, ${peersName(peers.peers)} score ${percent(peers.score)} (${counted(peers.games, 'game')}${widened})`
    : `There are too few club games to score ${newMove(suggestion)}`;
  const step =
    kind !== 'starter' && stepUp > NOTABLE_STEP_UP ? ' It is more specialised than your usual openings.' : '';
  return rich`${score}, and ${percent(strongShare)} of strong players choose it.${step}`;
}

function repliesParagraphs({ replies }: Suggestion, form: Verbosity): RichText[] {
  if (!replies) return [];
  const answers = replies.likely.map(
    ({ ply, share, answer }) => rich`• ${moveSpan(ply)} (${percent(share)}): play ${answerSpan(answer)}`,
  );
  return [
    rich`Likely replies${form === 'full' ? `, from ${counted(replies.games, 'game')}` : ''}:`,
    ...answers,
  ];
}

function newsWords({ isSecondWeapon, triedGames }: Suggestion): string {
  if (isSecondWeapon) return 'the move to add';
  return triedGames > 0 ? 'the move to learn' : 'new for you';
}

function repairText(repair: Correction): RichText {
  const place = repair.line.length > 0 ? rich`after ${movesSpan(repair.line)}` : 'your first move';
  return rich`${strong('Repair this first')}, ${place} (${counted(repair.times, 'game')}): ${correctionText(repair)} ${code('/mistakes')} says why.`;
}

function suggestionReply(
  report: SuggestReport,
  all: readonly Suggestion[],
  index: number,
  form: Verbosity,
): Reply {
  const isFull = form === 'full';
  const suggestion = all[index];
  const { kind, colour, line, branchPly } = suggestion;
  const news = kind === 'starter' ? '' : rich`; ${newsWords(suggestion)}: ${strong(newMove(suggestion))}`;
  const basis =
    report.peerGroup.basis !== 'rating'
      ? '. Your ratings are not from Lichess, so your peers are Lichess players who open as you do.'
      : '';
  const others = all.slice(1).map((other) => rich`${briefName(other.name)} as ${colourName(other.colour)}`);
  return {
    text: report.repair && index === 0 ? repairText(report.repair) : undefined,
    embeds: [
      {
        title: titleOf(suggestion),
        paragraphs: [
          rich`${movesSpan(line)}${news}`,
          ...likelyStructuresText(report.structuresOf(suggestion)),
          ...reasonParagraphs(suggestion, form),
          ...(isFull ? [peersText(suggestion)] : []),
          ...repliesParagraphs(suggestion, form),
          [link('Open on Lichess', analysisUrl(line, colour))],
          ...(isFull && index === 0 && others.length > 0
            ? [rich`Also for you: ${joined(others, '; ')}.`]
            : []),
        ],
        picture: boardPicture(`suggestion-${index + 1}`, line, colour, [
          moveMark(line[kind === 'starter' ? line.length - 1 : branchPly], 'good'),
        ]),
        footer: [
          isFull && STRONG_PLAYERS,
          index === 0 && `${report.player}: ${gamesFooter(report.games)}${isFull ? basis : ''}`,
        ]
          .filter(Boolean)
          .join(' '),
      },
    ],
    files: [{ name: `suggestion-${index + 1}.pgn`, text: suggestionPgn(report.player, suggestion) }],
    buttons: [
      ...learningButtons(suggestion),
      ...goalButtons('Make it my goal', suggestion),
      ...courseButtons(suggestion),
    ],
  };
}

export function suggestPages(report: SuggestReport): Page[] {
  const all = report.starter ?? report.suggestions;
  if (all.length === 0) {
    const text = rich`I know no sound alternative in the positions that you reach, so keep what you have.`;
    return [{ id: 'none', label: 'Suggestions', reply: () => ({ text }) }];
  }
  return all.map((suggestion, i) => ({
    // By its moves, so that an old button never opens another suggestion.
    id: hashText(suggestion.line.map(({ san }) => san).join()).toString(36),
    label: briefName(suggestion.name),
    reply: () => suggestionReply(report, all, i, 'brief'),
    details: () => suggestionReply(report, all, i, 'full'),
  }));
}
