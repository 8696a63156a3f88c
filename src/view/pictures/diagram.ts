import type { NetworkLink } from '../../coach/openings/neighbourhood.js';
import { CELL, placeOnLattice, type Spot } from './lattice.js';
import {
  element,
  INK,
  type Markup,
  svgDocument,
  type TextStyle,
  TITLE,
  text,
  textWidth,
  WIDTH,
} from './svg.js';

/** A few named openings and their links. */
interface Diagram {
  readonly title: string;
  readonly dots: readonly Dot[];
  readonly links: readonly NetworkLink[];
  /** In rows. */
  readonly legend: readonly (readonly Dot[])[];
}

export interface Dot {
  readonly name: string;
  readonly radius: number;
  readonly draw: (spot: Spot) => Markup[];
  /** A link that ends here is dashed and dark. */
  readonly isDestination?: boolean;
}

const MOST_RADIUS = 41;
export const LEAST_RADIUS = 17;
const FIRST_ROW = 142;
const NAME: TextStyle = { size: 29 };
const LINE_HEIGHT = 32;
const LEGEND_ROW = 48;

/** The area grows with the share, from a size that a phone still shows. */
export function radiusOf(share: number): number {
  return Math.sqrt(LEAST_RADIUS ** 2 + share * (MOST_RADIUS ** 2 - LEAST_RADIUS ** 2));
}

function linesOf(name: string): string[] {
  if (textWidth(name, NAME) <= CELL.width - 40) return [name];
  const cut = name.includes(', ') ? name.indexOf(', ') + 1 : name.lastIndexOf(' ');
  return cut < 0 ? [name] : [name.slice(0, cut), name.slice(cut + 1)];
}

/** On a patch of paper, so that links pass behind it. */
function drawLabel(x: number, y: number, content: string, style: TextStyle): Markup[] {
  const width = 0.95 * textWidth(content, style);
  return [
    element('rect', { x: x - width / 2, y: y - 25, width, height: LINE_HEIGHT, fill: INK.paper }),
    text(x, y, content, { ...style, anchor: 'middle' }),
  ];
}

export function withStar(dot: Dot, note: string): Dot {
  const drawNote = ({ x, y }: Spot): Markup[] =>
    drawLabel(x, y - dot.radius - 9, `★ ${note}`, { bold: true });
  return { ...dot, draw: (spot) => [...dot.draw(spot), ...drawNote(spot)] };
}

function drawName({ name, radius }: Dot, { x, y }: Spot): Markup[] {
  return linesOf(name).flatMap((line, row) =>
    drawLabel(x, y + radius + LINE_HEIGHT * (row + 1) - 2, line, NAME),
  );
}

function drawLink(from: Spot, to: Spot, isDashed: boolean | undefined): Markup {
  const paint = isDashed ? { stroke: INK.muted, 'stroke-dasharray': '9 8' } : { stroke: INK.faint };
  return element('line', { x1: from.x, y1: from.y, x2: to.x, y2: to.y, 'stroke-width': 3.5, ...paint });
}

function drawLegendRow(keys: readonly Dot[], y: number): Markup[] {
  let x = 44;
  return keys.flatMap(({ name, draw }) => {
    const marks = [...draw({ x, y }), text(x + 26, y + 10, name, { fill: INK.muted })];
    x += textWidth(name) + 70;
    return marks;
  });
}

export function diagramSvg({ title, dots, links, legend }: Diagram): string {
  const spots = placeOnLattice(dots.length, links, FIRST_ROW);
  const bottom = Math.max(FIRST_ROW, ...spots.map(({ y }) => y)) + MOST_RADIUS + 2 * LINE_HEIGHT + 12;
  return svgDocument(WIDTH, bottom + LEGEND_ROW * legend.length + 20, [
    text(24, 48, title, TITLE),
    ...links.map(([from, to]) => drawLink(spots[from], spots[to], dots[to].isDestination)),
    ...dots.flatMap((dot, i) => [...drawName(dot, spots[i]), ...dot.draw(spots[i])]),
    element('line', { x1: 24, y1: bottom, x2: WIDTH - 24, y2: bottom, stroke: INK.grid, 'stroke-width': 2 }),
    ...legend.flatMap((keys, row) => drawLegendRow(keys, bottom + LEGEND_ROW * (row + 0.7))),
  ]);
}
