import { numberedMove } from '../../chess/notation.js';
import type { Advice } from '../../coach/findings/advice.js';
import type { BookGap } from '../../coach/findings/gaps.js';
import { BOOK_SIZES } from '../../coach/repertoire/book/build.js';
import type { BookCheck } from '../../coach/repertoire/book/check.js';
import type { BookReport, BookStatus } from '../../coach/repertoire/book/status.js';
import { rankBy } from '../../stats/group.js';
import { deviationText, mistakeBullets } from '../bookWords.js';
import { gameSpan } from '../gameWords.js';
import { answerSpan, joined, movesSpan } from '../lineWords.js';
import {
  type Button,
  code,
  type Embed,
  type Reply,
  type RichText,
  rich,
  strong,
  withMain,
} from '../reply.js';
import { colourName, counted } from '../words.js';
import {
  bookButton,
  changeText,
  lossButtons,
  newsParagraphs,
  studyParagraphs,
  undoButtons,
} from './bookHistory.js';
import { browseButton } from './browserButtons.js';
import { drillButton } from './drill.js';
import { changeButtons, lineButtons } from './lineButtons.js';

const SHOWN_RARE = 2;
const SHOWN_MISTAKES = 2;

function oneIn(chance: number): string {
  const games = Number((1 / chance).toPrecision(2));
  return games < 1.5 ? 'most games' : `1 in ${Math.round(games).toLocaleString('en')} games`;
}

function gapText({ line, chance, times, subject }: Advice<BookGap>): RichText {
  const met = times > 0 ? `, met in ${times}` : '';
  const place = line.length > 0 ? [movesSpan(line)] : 'The first move';
  return rich`• ${place}: ${oneIn(chance)}${met}.${subject ? rich` Play ${answerSpan(subject.line[line.length])}.` : ''}`;
}

function coverageText({ games, answeredPerGame, outcomes }: BookReport, isAlone: boolean): RichText {
  if (games === 0) return rich`${code('/link')} your account to have your games checked against it.`;
  const count = (outcome: BookCheck['outcome']): number => outcomes.get(outcome) ?? 0;
  const answers = rich`It answers ${strong(`${answeredPerGame.toFixed(1)} moves a game`)}`;
  if (!isAlone) return rich`${answers}.`;
  return rich`${answers} in your last ${games}. You left it in ${count('left')}, opponents did in ${count('surprised')}, and it ran out in ${count('ran out')}.`;
}

function bookEmbed(status: BookStatus, isAlone: boolean, nowMs: number): Embed {
  const { colour, isEmpty, positions, report, lastChange } = status;
  const { gaps, slips, mistakes, rare } = report;
  const history = [
    ...studyParagraphs(status),
    ...(lastChange ? [rich`Its last change was ${changeText(lastChange, nowMs)}.`] : []),
  ];
  if (isEmpty)
    return {
      title: `You have no book for ${colourName(colour)}`,
      paragraphs: [
        ...newsParagraphs(status),
        rich`Have it built from your games, or bring one: ${code('/book')} takes a PGN ${code('file')} or a Lichess ${code('study')}.`,
        ...history,
      ],
    };
  const details = [
    ...slips.map((slip) => rich`${gameSpan(slip.game, colour, slip.line.length)}: ${deviationText(slip)}`),
    ...(mistakes.length > 0
      ? [[strong('Mistakes in it')], ...mistakeBullets(mistakes.slice(0, SHOWN_MISTAKES))]
      : []),
    ...(gaps.length > 0 ? [[strong('Its likeliest gaps')], ...gaps.map(gapText)] : []),
    ...(rare.length > 0
      ? [
          rich`You will meet ${counted(rare.length, 'branch', 'branches')} in under 1 in 1,000 games, such as ${joined(
            rare.slice(0, SHOWN_RARE).map(movesSpan),
            ' and ',
          )}.`,
        ]
      : []),
  ];
  return {
    title: `Your book for ${colourName(colour)}: ${counted(positions, 'position')}`,
    paragraphs: [
      ...newsParagraphs(status),
      coverageText(report, isAlone),
      ...history,
      ...(isAlone ? details : []),
    ],
  };
}

function buttonsFor(
  { colour, isEmpty, report: { gaps, mistakes }, study }: BookStatus,
  isAlone: boolean,
): Button[] {
  const name = colourName(colour);
  const browse = browseButton(isAlone ? 'Browse it' : `Browse ${name}'s book`, colour);
  if (!isAlone)
    return isEmpty
      ? [bookButton(`Build one for ${name}`, 'show', colour)]
      : [bookButton(`${name}: gaps and mistakes`, 'show', colour), browse];
  if (isEmpty)
    return [
      ...BOOK_SIZES.map((size) => bookButton(`Build ${size} positions`, 'build', colour, size)),
      browseButton('Pick moves on a board', colour),
    ];
  return [
    browse,
    ...gaps.flatMap(({ subject }) =>
      subject ? lineButtons(`Add ${numberedMove(subject.line[subject.branchPly])}`, 'addLine', subject) : [],
    ),
    ...mistakes.slice(0, SHOWN_MISTAKES).flatMap(changeButtons),
    bookButton(`Build ${BOOK_SIZES[0]} more`, 'build', colour, BOOK_SIZES[0]),
    bookButton('Export PGN', 'export', colour),
    ...(study ? [bookButton('Stop following the study', 'unfollow', colour)] : []),
  ];
}

/** Both colours in brief, or one in full. */
export function bookReply(statuses: readonly BookStatus[], nowMs: number): Reply {
  const isAlone = statuses.length === 1;
  const suffix = ({ colour }: BookStatus): string => (isAlone ? '' : ` (${colourName(colour)})`);
  return {
    isPrivate: true,
    embeds: statuses.map((status) => bookEmbed(status, isAlone, nowMs)),
    buttons: [
      ...statuses.flatMap((status) => lossButtons(status, suffix(status))),
      ...withMain([
        ...(statuses.some(({ positions }) => positions > 0) ? [drillButton('Drill', 'start')] : []),
        ...statuses.flatMap((status) => buttonsFor(status, isAlone)),
      ]),
      ...rankBy(statuses, ({ lastChange }) => lastChange?.id ?? 0).flatMap((status) =>
        undoButtons(status.lastChange, `Undo${suffix(status)}`),
      ),
    ],
  };
}
