import type { Colour } from '../../chess/colour.js';
import { numberedMove } from '../../chess/notation.js';
import { BOOK_SIZES } from '../../coach/book/build.js';
import type { BookCheck } from '../../coach/book/check.js';
import type { BookGap, BookReport } from '../../coach/book/coverage.js';
import { partingText } from '../bookWords.js';
import { gameSpan } from '../gameWords.js';
import { answerSpan, joined, movesSpan } from '../lineWords.js';
import { type Button, type Card, code, type Reply, type RichText, rich, strong } from '../reply.js';
import { colourName, counted } from '../words.js';
import { drillButton } from './drill.js';
import { lineButtons } from './lineButtons.js';

const SHOWN_RARE = 2;

export function bookButton(
  label: string,
  action: 'show' | 'build' | 'export',
  colour: Colour,
  size: string = '',
): Button {
  return { label, command: 'book', state: [action, colour[0], size] };
}

function oneIn(chance: number): string {
  const games = Number((1 / chance).toPrecision(2));
  return games < 1.5 ? 'most games' : `1 in ${Math.round(games).toLocaleString('en')} games`;
}

function gapText({ line, chance, games, answer }: BookGap): RichText {
  const met = games > 0 ? `, met in ${games}` : '';
  const place = line.length > 0 ? [movesSpan(line)] : 'The first move';
  return rich`• ${place}: ${oneIn(chance)}${met}.${answer ? rich` Play ${answerSpan(answer)}.` : ''}`;
}

function coverageText({ games, answeredPerGame, outcomes }: BookReport): RichText {
  if (games === 0) return rich`${code('/link')} your account to have your games checked against it.`;
  const count = (outcome: BookCheck['outcome']): number => outcomes.get(outcome) ?? 0;
  return rich`It answers ${strong(`${answeredPerGame.toFixed(1)} moves a game`)} in your last ${games}. You left it in ${count('left')}, opponents did in ${count('surprised')}, and it ran out in ${count('ran out')}.`;
}

function bookCard(report: BookReport, isAlone: boolean): Card {
  const { book, positions, gaps, lapses, rare } = report;
  const title = `Your book for ${colourName(book.colour)}`;
  if (book.moves.size === 0)
    return {
      title: `You have no book for ${colourName(book.colour)}`,
      paragraphs: [
        rich`Have it built from your games, or bring one: ${code('/book')} takes a PGN ${code('file')} or a Lichess ${code('study')}.`,
      ],
    };
  const details = [
    ...lapses.map(
      (lapse) => rich`${gameSpan(lapse.game, book.colour, lapse.line.length)}: ${partingText(lapse)}`,
    ),
    ...(gaps.length > 0 ? [[strong('Its likeliest gaps')], ...gaps.map(gapText)] : []),
    ...(rare.length > 0
      ? [
          rich`You will meet ${counted(rare.length, 'branch', 'branches')} in under 1 in 1,000 games, such as ${joined(
            rare.slice(0, SHOWN_RARE).map(({ line }) => movesSpan(line)),
            ' and ',
          )}.`,
        ]
      : []),
  ];
  return {
    title: `${title}: ${counted(positions, 'position')}`,
    paragraphs: [coverageText(report), ...(isAlone ? details : [])],
  };
}

function buttonsFor({ book: { colour, moves }, gaps }: BookReport, isAlone: boolean): Button[] {
  const name = colourName(colour);
  if (!isAlone)
    return [
      bookButton(moves.size > 0 ? `${name}: gaps and lapses` : `Build one for ${name}`, 'show', colour),
    ];
  if (moves.size === 0)
    return BOOK_SIZES.map((size) => bookButton(`Build ${size} positions`, 'build', colour, String(size)));
  return [
    ...gaps.flatMap(({ line, answer }) =>
      answer
        ? lineButtons(`Add ${numberedMove(answer)}`, 'addLine', {
            colour,
            line: [...line, answer],
            branchPly: line.length,
          })
        : [],
    ),
    bookButton(`Build ${BOOK_SIZES[0]} more`, 'build', colour, String(BOOK_SIZES[0])),
    bookButton('Export PGN', 'export', colour),
  ];
}

/** Both colours in brief, or one in full. */
export function bookReply(reports: readonly BookReport[]): Reply {
  const isAlone = reports.length === 1;
  const hasBook = reports.some(({ positions }) => positions > 0);
  return {
    isPrivate: true,
    cards: reports.map((report) => bookCard(report, isAlone)),
    buttons: [
      ...(hasBook ? [drillButton('Drill', 'start')] : []),
      ...reports.flatMap((report) => buttonsFor(report, isAlone)),
    ],
  };
}
