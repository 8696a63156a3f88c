import { nextPly } from '../../chess/line.js';
import { numberedMove } from '../../chess/notation.js';
import type { Advice } from '../../coach/findings/advice.js';
import type { Gap } from '../../coach/findings/gaps.js';
import type { Leak } from '../../coach/findings/leaks.js';
import type { RepertoireReport } from '../../coach/openings/repertoireReport.js';
import { gameSpan } from '../gameWords.js';
import { strongWords, verdictWords } from '../judgementWords.js';
import { answerSpan, briefName, joined, moveSpan, movesSpan, resultsText } from '../lineWords.js';
import { type Button, type Embed, type Reply, type RichText, rich, strong } from '../reply.js';
import { colourName, counted, percent, STRONG_PLAYERS } from '../words.js';
import { goalButtons } from './goal.js';
import { lessonButtons } from './lineButtons.js';

function causeText({ correction, subject }: Advice<Leak>): RichText {
  if (!correction) {
    const start =
      subject && subject.line.length > 2 ? rich`, starting with ${movesSpan(subject.line.slice(-2))}` : '';
    return rich`No single early move accounts for it, so learn the moves that follow${start}.`;
  }
  const { line, times, reached, played, judgement, better, strongOnBetter } = correction;
  const place = line.length === 0 ? 'You open' : rich`After ${movesSpan(line)} you play`;
  const backing = strongOnBetter ? `: ${strongWords(strongOnBetter)}` : '';
  return rich`${place} ${moveSpan(played)} in ${times} of ${counted(reached, 'game')}. That ${verdictWords(judgement)}. Play ${answerSpan(better)}${backing}.`;
}

function shortfallText(leak: Leak): RichText {
  const { basis, afterTen, pointsLost, isClear } = leak;
  const price = isClear
    ? `, which has cost you about ${counted(Math.max(1, Math.round(pointsLost)), 'point')}`
    : '';
  if (basis === 'results' || !afterTen) return rich`You score ${resultsText(leak)}${price}.`;
  return rich`After move 10 your winning chances are ${strong(percent(afterTen.value))} ± ${Math.round(100 * afterTen.margin)}${price}. You score ${resultsText(leak)}.`;
}

function leakParagraphs(leak: Advice<Leak>): RichText[] {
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

function leaksEmbed({ leaks, watch }: RepertoireReport): Embed {
  const apart = (blocks: RichText[][]): RichText[] =>
    blocks.flatMap((block, i) => (i > 0 ? [[], ...block] : block));
  if (leaks.length > 0)
    return {
      title: leaks.length > 1 ? 'Repair these lines first' : 'Repair this line first',
      paragraphs: apart(leaks.map(leakParagraphs)),
    };
  const intro = rich`No line goes worse than bad luck could explain.${watch.length > 0 ? ' These are the ones to watch:' : ''}`;
  return {
    title: 'No clearly weak line',
    paragraphs: apart([[intro], ...watch.map(leakParagraphs)]),
  };
}

const SHOWN_ANSWERS = 3;

function settleText({ subject, tried, strongOnAnswer }: Advice<Gap>): RichText {
  const answer = subject?.line[subject.branchPly];
  if (!answer) return ['Pick one and keep to it.'];
  if (tried.some(({ move }) => move === answer.move))
    return rich`Settle on ${answerSpan(answer)}, which you have played.`;
  return rich`Settle on ${answerSpan(answer)}: it is sound${strongOnAnswer ? `, and ${strongWords(strongOnAnswer)}` : ''}.`;
}

function gapText(gap: Advice<Gap>): RichText {
  const { colour, line, times, tried } = gap;
  const shown = tried
    .slice(0, SHOWN_ANSWERS)
    .map(({ move, games }) => rich`${moveSpan(nextPly(line, move))} ×${games}`);
  const more = tried.length > shown.length ? ` and ${tried.length - shown.length} more` : '';
  return rich`• As ${colourName(colour)} after ${movesSpan(line)} you gave ${tried.length} different answers in ${counted(times, 'game')} (${joined(shown, ', ')}${more}). ${settleText(gap)}`;
}

function leakButtons({ subject }: Advice<Leak>, isAlone: boolean): Button[] {
  if (!subject) return [];
  const move = subject.line[subject.branchPly];
  const label = isAlone ? 'Make it my goal' : `Make it my goal: ${numberedMove(move)}`;
  return [...goalButtons(label, subject), ...lessonButtons(subject.line, move)];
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
      ...report.gaps.flatMap(({ line, subject }) => lessonButtons(line, subject?.line[line.length])),
    ],
    embeds: [
      leaksEmbed(report),
      {
        ...gaps,
        footer: `A line counts every move order into it. ${STRONG_PLAYERS}`,
      },
    ],
  };
}
