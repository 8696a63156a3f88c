import { type Colour, moverAt, opposite } from '../../chess/colour.js';
import { numberedMove } from '../../chess/notation.js';
import type { Moment, Review } from '../../coach/review/review.js';
import { answerSpan } from '../lineWords.js';
import { gameUrl } from '../links.js';
import { type Chart, chartSvg, PANEL_HEIGHT, type Point, type Series, stacked } from '../pictures/chart.js';
import { drawableName } from '../pictures/names.js';
import { INK, type TextStyle, TITLE } from '../pictures/svg.js';
import { link, type Picture, type Reply, type RichText, rich, strong } from '../reply.js';
import { clockTime, colourName, percent, seconds, timeControlName } from '../words.js';
import { engineParagraphs } from './timeProfile.js';

const NAME_WIDTH = 330;

function sideLabel(colour: Colour, name: string, style?: TextStyle): string {
  const drawn = drawableName(name, NAME_WIDTH, style);
  return drawn === undefined ? colourName(colour) : `${colourName(colour)}, ${drawn}`;
}

function pointsOf(values: readonly (number | null)[], keep: (ply: number) => boolean = () => true): Point[] {
  return values.flatMap((value, ply): Point[] =>
    value === null || !keep(ply) ? [] : [[1 + ply / 2, value]],
  );
}

function reviewPicture(review: Review): Picture | undefined {
  const { colour, expectedScore, boardScore, moveSeconds, moments, opening, hasClocks, players } = review;
  const xRange = [1, 1 + moveSeconds.length / 2] as const;
  const namedEnd = 1 + (opening ? opening.lastMove.index + 1 : 0) / 2;
  const marks = moments.filter(({ move }) => move).map(({ ply, after }): Point => [1 + ply / 2, after]);
  const clocked: Series[] = hasClocks
    ? [{ label: 'position alone', colour: INK.muted, style: 'dashed', points: pointsOf(boardScore) }]
    : [];
  const score: Chart = {
    title: `Expected score for ${sideLabel(colour, players[colour], TITLE)}`,
    xLabel: 'move number',
    formatY: percent,
    series: [
      {
        label: 'named opening',
        colour: INK.muted,
        style: 'band',
        points: [
          [1, 0],
          [namedEnd, 0],
        ],
        upper: [
          [1, 1],
          [namedEnd, 1],
        ],
      },
      ...clocked,
      { label: hasClocks ? 'with clocks' : 'position', colour: INK.player, points: pointsOf(expectedScore) },
      { colour: INK.accent, style: 'rings', points: marks },
    ],
  };
  const bars = (side: Colour, ink: string): Series => ({
    label: sideLabel(side, players[side]),
    colour: ink,
    style: 'bars',
    points: pointsOf(moveSeconds, (ply) => ply >= 2 && moverAt(ply) === side),
  });
  const times: Chart = {
    title: 'Seconds for each move',
    xLabel: 'move number',
    series: [bars(colour, INK.player), bars(opposite(colour), INK.faint)],
  };
  const charts = [
    ...(pointsOf(expectedScore).length > 1 ? [score] : []),
    ...(times.series[0].points.length > 0 ? [times] : []),
  ];
  const svg = stacked(
    charts.map((chart) => chartSvg({ ...chart, xRange, height: PANEL_HEIGHT })),
    PANEL_HEIGHT,
  );
  return charts.length > 0
    ? { name: 'review', description: 'The expected score through the game, and the time for each move', svg }
    : undefined;
}

function momentText(
  review: Review,
  { ply, mover, move, before, after, seconds: spent, secondsLeft, isClock, correction }: Moment,
): RichText {
  const label = move === undefined ? 'The end' : numberedMove(move);
  const url = gameUrl(review, review.colour, Math.min(ply + 1, review.moveSeconds.length));
  const name = review.players[mover];
  const time =
    spent === null || secondsLeft === null ? '' : ` in ${seconds(spent)}, leaving ${clockTime(secondsLeft)}`;
  const what =
    move === undefined
      ? `${name} lost on time`
      : `played by ${name}${time}${isClock && time ? '; the time cost more than the move' : ''}`;
  const advice = correction
    ? rich` It is ${correction.judgement.verdict === 'mistake' ? 'a mistake' : 'dubious'}: play ${answerSpan(correction.instead)}.`
    : '';
  return rich`• ${url ? link(label, url) : strong(label)}: ${percent(before)} → ${strong(percent(after))}, ${what}.${advice}`;
}

export function reviewReply(review: Review): Reply {
  const { players, result, timeControl, colour, opening, moments, expectedScore, engine } = review;
  const isAnalysed = expectedScore.some((score) => score !== null);
  const swings =
    moments.length > 0
      ? [
          rich`Replay these moments. The figure is the expected score for ${colourName(colour)}, ${players[colour]}:`,
          ...moments.map((moment) => momentText(review, moment)),
        ]
      : [rich`No single move swung this game.`];
  const outcome = { white: '1–0', black: '0–1', draw: '½–½' }[result ?? 'draw'];
  return {
    cards: [
      {
        title: `${players.white} ${outcome} ${players.black}${timeControl ? `, ${timeControlName(timeControl)}` : ''}`,
        paragraphs: [
          ...(isAnalysed
            ? swings
            : engineParagraphs(engine ?? 'absent', 'The expected score and the key moments')),
          ...(opening
            ? [
                rich`The opening was the ${opening.name}; its name was settled by ${numberedMove(opening.lastMove)}.`,
              ]
            : []),
        ],
        picture: reviewPicture(review),
      },
    ],
  };
}
