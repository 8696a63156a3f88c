import { clamp } from '../../stats/describe.js';
import { range } from '../../stats/group.js';
import { element, INK, type Markup, SMALL_TEXT, svgDocument, TITLE, text, textWidth, WIDTH } from './svg.js';

export type Point = readonly [x: number, y: number];

export interface Series {
  /** Series without one stay out of the legend. */
  readonly label?: string;
  readonly colour: string;
  readonly points: readonly Point[];
  /** A line by default. A band runs from `points` to `upper`. */
  readonly style?: 'dashed' | 'dots' | 'rings' | 'bars' | 'band';
  readonly upper?: readonly Point[];
}

export interface Chart {
  readonly title: string;
  readonly xLabel: string;
  readonly series: readonly Series[];
  /** By default the y axis starts at zero. */
  readonly fitY?: boolean;
  readonly height?: number;
  /** By default, that of the points. */
  readonly xRange?: readonly [number, number];
  /** Ticks on the y axis fall on this times a power of two: 15 suits a clock. */
  readonly yUnit?: number;
  readonly formatX?: (value: number) => string;
  readonly formatY?: (value: number) => string;
}

const HEIGHT = 620;
/** For one of two charts that are stacked. */
export const PANEL_HEIGHT = 520;
const LEFT = 112;
const RIGHT = WIDTH - 44;
const BELOW_PLOT = 92;
const LEGEND_ROW = 38;

interface Axis {
  readonly ticks: number[];
  readonly place: (value: number) => number;
}

/** Ticks at multiples of 1, 2 or 5 that take in all the values. */
function axisOver(
  values: readonly number[],
  from: number,
  to: number,
  isTight: boolean,
  base?: number,
): Axis {
  const least = values.length > 0 ? Math.min(...values) : 0;
  const most = Math.max(least + 1e-6, ...values);
  const rough = (most - least) / clamp(Math.abs(to - from) / 60, 2, 6);
  const unit = 10 ** Math.floor(Math.log10(rough));
  const step = base
    ? base * 2 ** Math.max(0, Math.ceil(Math.log2(rough / base)))
    : unit * ([1, 2, 5].find((multiple) => multiple * unit >= rough) ?? 10);
  const [low, high] = isTight
    ? [least, most]
    : [step * Math.floor(least / step), step * Math.ceil(most / step)];
  const first = Math.ceil(low / step - 1e-9);
  return {
    ticks: range(Math.floor(high / step + 1e-9) - first + 1).map((i) =>
      Number(((first + i) * step).toPrecision(6)),
    ),
    place: (value: number): number => from + ((value - low) / (high - low)) * (to - from),
  };
}

function draw({ colour, style, points, upper = [] }: Series, place: (point: Point) => Point): Markup[] {
  const path = (list: readonly Point[]): string =>
    list.map((point) => place(point).map((value) => value.toFixed(1))).join(' ');
  if (style === 'band')
    return [
      element('polygon', { points: path([...points, ...upper.toReversed()]), fill: colour, opacity: 0.2 }),
    ];
  if (style === 'dots')
    return points
      .map(place)
      .map(([cx, cy]) => element('circle', { cx, cy, r: 4, fill: colour, opacity: 0.4 }));
  if (style === 'rings') {
    return points
      .map(place)
      .map(([cx, cy]) =>
        element('circle', { cx, cy, r: 11, fill: 'none', stroke: colour, 'stroke-width': 5 }),
      );
  }
  if (style === 'bars') {
    const width = clamp(0.9 * (place([0.5, 0])[0] - place([0, 0])[0]), 2, 16);
    return points.map(([x, y]) =>
      element('polyline', {
        points: path([
          [x, 0],
          [x, y],
        ]),
        stroke: colour,
        'stroke-width': width,
      }),
    );
  }
  const dashes = style === 'dashed' ? '14 9' : undefined;
  return [
    element('polyline', {
      points: path(points),
      fill: 'none',
      stroke: colour,
      'stroke-width': 6,
      'stroke-linejoin': 'round',
      'stroke-dasharray': dashes,
    }),
  ];
}

function legendOf(series: readonly Series[]): { marks: Markup[]; bottom: number } {
  let x = 24;
  let y = 92;
  const marks = series.flatMap((each) => {
    if (!each.label) return [];
    const width = 76 + textWidth(each.label);
    if (x > 24 && x + width > WIDTH) {
      x = 24;
      y += LEGEND_ROW;
    }
    const level = (offset: number): Point[] => [
      [x, y + offset],
      [x + 42, y + offset],
    ];
    const swatch = draw(
      {
        ...each,
        style: each.style === 'bars' || each.style === 'rings' ? undefined : each.style,
        points: level(each.style === 'band' ? 2 : -9),
        upper: level(-20),
      },
      (point) => point,
    );
    const label = text(x + 52, y, each.label);
    x += width;
    return [...swatch, label];
  });
  return { marks, bottom: marks.length > 0 ? y : y - LEGEND_ROW };
}

export function chartSvg({
  title,
  xLabel,
  series,
  fitY,
  formatX = String,
  formatY = String,
  height = HEIGHT,
  xRange,
  yUnit,
}: Chart): string {
  const bottom = height - BELOW_PLOT + (xLabel ? 0 : SMALL_TEXT);
  const legend = legendOf(series);
  const points = series.flatMap((each) => [...each.points, ...(each.upper ?? [])]);
  const xAxis = axisOver(xRange ?? points.map(([x]) => x), LEFT, RIGHT, true);
  const yAxis = axisOver(
    [...points.map(([, y]) => y), ...(fitY ? [] : [0])],
    bottom,
    legend.bottom + 36,
    false,
    yUnit,
  );
  const muted = { fill: INK.muted };
  return svgDocument(WIDTH, height, [
    text(24, 48, title, TITLE),
    ...legend.marks,
    ...yAxis.ticks.flatMap((tick) => {
      const y = yAxis.place(tick);
      return [
        element('line', { x1: LEFT, x2: RIGHT, y1: y, y2: y, stroke: INK.grid, 'stroke-width': 2 }),
        text(LEFT - 12, y + SMALL_TEXT / 3, formatY(tick), { ...muted, anchor: 'end' }),
      ];
    }),
    ...xAxis.ticks.map((tick) =>
      text(xAxis.place(tick), bottom + 38, formatX(tick), { ...muted, anchor: 'middle' }),
    ),
    text((LEFT + RIGHT) / 2, height - 16, xLabel, { ...muted, anchor: 'middle' }),
    ...series.flatMap((each) => draw(each, ([x, y]) => [xAxis.place(x), yAxis.place(y)])),
  ]);
}

/** Charts of one height, one above the other. */
export function stacked(svgs: readonly string[], height: number): string {
  return svgDocument(
    WIDTH,
    svgs.length * height,
    svgs.map((xml, i) => element('g', { transform: `translate(0 ${i * height})` }, { xml })),
  );
}
