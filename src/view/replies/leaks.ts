import { numberedMove } from '../../chess/notation.js';
import type { Gap } from '../../coach/findings/gaps.js';
import type { Departure, Leak } from '../../coach/findings/leaks.js';
import type { RepertoireReport } from '../../coach/openings/repertoireReport.js';
import { gameSpan } from '../gameWords.js';
import { strongWords, verdictWords } from '../judgementWords.js';
import { answerSpan, briefName, joined, moveSpan, movesSpan, resultsText } from '../lineWords.js';
import { type Button, type Embed, type Reply, type RichText, rich, strong } from '../reply.js';
import { colourName, counted, percent, STRONG_PLAYERS } from '../words.js';
import { goalButtons } from './goal.js';
import { lessonButtons } from './lineButtons.js';

function departureText({ line, games, played, judgement, instead, strongOnInstead }: Departure): RichText {
  const place = line.length === 0 ? 'You open' : rich`After ${movesSpan(line)} you play`;
  const backing = strongOnInstead ? `: ${strongWords(strongOnInstead)}` : '';
  return rich`${place} ${moveSpan(played)} in ${counted(games, 'game')}. That ${verdictWords(judgement)}. Play ${answerSpan(instead)}${backing}.`;
}

function causeText({ departure, goal }: Leak): RichText {
  if (departure) return departureText(departure);
  const start = goal ? rich`, starting with ${movesSpan(goal.line.slice(-2))}` : '';
  return rich`No single early move accounts for it, so learn the moves that follow${start}.`;
}

function shortfallText(leak: Leak): RichText {
  const { basis, afterTen, cost, isClear } = leak;
  const price = isClear
    ? `, which has cost you about ${counted(Math.max(1, Math.round(cost)), 'point')}`
    : '';
  if (basis === 'results' || !afterTen) return rich`You score ${resultsText(leak)}${price}.`;
  return rich`After move 10 your winning chances are ${strong(percent(afterTen.value))} ± ${Math.round(100 * afterTen.margin)}${price}. You score ${resultsText(leak)}.`;
}

function leakParagraphs(leak: Leak): RichText[] {
  const { colour, line, name, basis, losses, worstGames } = leak;
  const links = (basis === 'results' ? losses : worstGames).map((game) => gameSpan(game, colour));
  return [
    rich`${strong(`${briefName(name)}, as ${colourName(colour)}`)} ${movesSpan(line)}`,
    shortfallText(leak),
    causeText(leak),
    ...(links.length > 0
      ? [rich`Replay ${basis === 'results' ? 'your losses' : 'the worst'}: ${joined(links, ', ')}.`]
      : []),
  ];
}

function leaksCard({ leaks, watch }: RepertoireReport): Embed {
  const apart = (blocks: RichText[][]): RichText[] =>
    blocks.flatMap((block, i) => (i > 0 ? [[], ...block] : block));
  if (leaks.length > 0)
    return {
      title: leaks.length > 1 ? 'Repair these lines first' : 'Repair this line first',
      paragraphs: apart(leaks.map(leakParagraphs)),
    };
  const intro = rich`No line goes worse than bad luck could explain.${watch.length > 0 ? ' These are the ones to watch:' : ''}`;
  return {
    title: 'No clear leak',
    paragraphs: apart([[intro], ...watch.map(leakParagraphs)]),
  };
}

const SHOWN_ANSWERS = 3;

function settleText({ ply, isOwn, strong: choice }: NonNullable<Gap['answer']>): RichText {
  if (isOwn) return rich`Settle on ${answerSpan(ply)}: you have played it, and it is sound.`;
  return rich`Settle on ${answerSpan(ply)}: it is sound${choice ? `, and ${strongWords(choice)}` : ''}.`;
}

function gapText({ colour, line, games, tried, answer }: Gap): RichText {
  const shown = tried.slice(0, SHOWN_ANSWERS).map((each) => rich`${moveSpan(each.ply)} ×${each.games}`);
  const more = tried.length > shown.length ? ` and ${tried.length - shown.length} more` : '';
  const advice = answer ? settleText(answer) : 'Pick one and keep to it.';
  return rich`• As ${colourName(colour)} after ${movesSpan(line)} you gave ${tried.length} different answers in ${counted(games, 'game')} (${joined(shown, ', ')}${more}). ${advice}`;
}

function leakButtons({ goal }: Leak, isAlone: boolean): Button[] {
  if (!goal) return [];
  const move = goal.line[goal.branchPly];
  const label = isAlone ? 'Make it my goal' : `Make it my goal: ${numberedMove(move)}`;
  return [...goalButtons(label, goal), ...lessonButtons(goal.line, move)];
}

export function leaksReply(report: RepertoireReport): Reply {
  const gaps: Embed =
    report.gaps.length > 0
      ? { title: 'Gaps: choose one answer', paragraphs: report.gaps.map(gapText) }
      : { title: 'No gaps', paragraphs: [rich`You have a usual answer to every reply that you often meet.`] };
  const shown = report.leaks.length > 0 ? report.leaks : report.watch;
  return {
    buttons: [
      ...shown.flatMap((leak) => leakButtons(leak, shown.length === 1)),
      ...report.gaps.flatMap(({ line, answer }) => lessonButtons(line, answer?.ply)),
    ],
    cards: [
      leaksCard(report),
      {
        ...gaps,
        footer: `A line counts every move order into it. ${STRONG_PLAYERS}`,
      },
    ],
  };
}
