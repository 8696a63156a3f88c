import { type Colour, moverAt, opposite } from '../../chess/colour.js';
import type { Review } from '../../coach/review/review.js';
import type { Picture } from '../reply.js';
import { colourName, percent } from '../words.js';
import { type Chart, chartSvg, PANEL_HEIGHT, type Point, type Series, stacked } from './chart.js';
import { drawableName } from './names.js';
import { INK, type TextStyle, TITLE } from './svg.js';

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

export function reviewPicture(review: Review): Picture | undefined {
  const { colour, expectedScore, boardScore, moveSeconds, moments, opening, hasClocks, players } = review;
  const xRange = [1, 1 + moveSeconds.length / 2] as const;
  const namedEnd = 1 + (opening ? opening.lastMove.index + 1 : 0) / 2;
  const named = [...moments.map(({ move }) => move), review.openingMistake?.mistake.played];
  const marks = pointsOf(expectedScore, (ply) => named.some((move) => move?.index === ply));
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
