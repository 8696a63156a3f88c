import type { Colour } from '../../chess/colour.js';
import { endOf, type Line, type Ply } from '../../chess/line.js';
import { origin, target } from '../../chess/move.js';
import { numberedLine } from '../../chess/notation.js';
import { EMPTY, roleOf, sideOf, WHITE } from '../../chess/piece.js';
import { fileOf, rankOf } from '../../chess/square.js';
import { range, rankBy } from '../../stats/group.js';
import type { Picture } from '../reply.js';
import { element, INK, type Markup, svgDocument, text } from './svg.js';

const SQUARE = 72;
const EDGE = 34;
const SIZE = 8 * SQUARE + 2 * EDGE;

/** By role. */
const SOLID = ' ♟♞♝♜♛♚';
const HOLLOW = ' ♙♘♗♖♕♔';

function arrow([x1, y1]: readonly number[], [x2, y2]: readonly number[], fill: string): Markup {
  // It stops short of the centre, so that the piece that moved stays visible.
  const tip = Math.hypot(x2 - x1, y2 - y1) - SQUARE * 0.2;
  const neck = tip - 26;
  return element('polygon', {
    points: `0,-7 ${neck},-7 ${neck},-19 ${tip},0 ${neck},19 ${neck},7 0,7`,
    transform: `translate(${x1} ${y1}) rotate(${(Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI})`,
    fill,
    opacity: 0.85,
  });
}

/** An author's arrow, or a ring if it has one square. */
interface Drawing {
  readonly from: number;
  readonly to: number;
  readonly fill: string;
}

const DRAWING_INK: Record<string, string> = { G: '#15781b', R: '#882020', B: '#003088', Y: '#e68f00' };

/** From a comment's `[%cal Gf3d4]` and `[%csl Rd4]`. */
export function drawingsIn(comment: string = ''): Drawing[] {
  const squareNamed = (name: string): number => 8 * (Number(name[1]) - 1) + 'abcdefgh'.indexOf(name[0]);
  const shapes = (comment.match(/\[%c[as]l [^\]]*\]/g) ?? [])
    .join()
    .matchAll(/([GRBY])([a-h][1-8])([a-h][1-8])?/g);
  return Array.from(shapes, ([, ink, from, to = from]) => ({
    from: squareNamed(from),
    to: squareNamed(to),
    fill: DRAWING_INK[ink],
  }));
}

/** The position at the line's end, from one side, with an arrow for the marked move, and another for a wrong one. */
export function boardPicture(
  name: string,
  line: Line,
  side: Colour,
  marked: Ply | undefined,
  wrong?: Ply,
  drawings: readonly Drawing[] = [],
): Picture {
  const centre = (square: number): [number, number] => {
    const seen = side === 'white' ? square : 63 - square;
    return [EDGE + (fileOf(seen) + 0.5) * SQUARE, EDGE + (7.5 - rankOf(seen)) * SQUARE];
  };
  const squares = range(64).map((square) => {
    const [x, y] = centre(square);
    const fill = (fileOf(square) + rankOf(square)) % 2 === 0 ? '#b58863' : '#f0d9b5';
    return element('rect', { x: x - SQUARE / 2, y: y - SQUARE / 2, width: SQUARE, height: SQUARE, fill });
  });
  const label = { size: 22, fill: INK.muted, anchor: 'middle' } as const;
  const coordinates = range(8).flatMap((i) => [
    text(centre(i)[0], SIZE - 10, 'abcdefgh'[i], label),
    text(EDGE / 2, centre(8 * i)[1] + 8, String(i + 1), label),
  ]);
  const pieces = [...endOf(line).squares].flatMap((piece, square) => {
    if (piece === EMPTY) return [];
    const [x, y] = centre(square);
    const glyph = (shapes: string, fill: string): Markup =>
      text(x, y + 25, shapes[roleOf(piece)], { size: 70, fill, anchor: 'middle' });
    // The font's white pieces are outlines, so the solid shape goes beneath as their body.
    return sideOf(piece) === WHITE ? [glyph(SOLID, '#fff'), glyph(HOLLOW, '#000')] : [glyph(SOLID, '#000')];
  });
  const moves = [
    ...(wrong ? [{ move: wrong.move, fill: INK.accent }] : []),
    ...(marked ? [{ move: marked.move, fill: INK.player }] : []),
  ];
  // The longer first, or it would hide a shorter move of the same piece.
  const arrows = rankBy(moves, ({ move }) => Math.abs(origin(move) - target(move))).map(({ move, fill }) =>
    arrow(centre(origin(move)), centre(target(move)), fill),
  );
  const drawn = drawings.map(({ from, to, fill }) => {
    const [cx, cy] = centre(from);
    const ring = { cx, cy, r: SQUARE / 2 - 4, fill: 'none', stroke: fill, 'stroke-width': 5 };
    return from === to ? element('circle', ring) : arrow(centre(from), centre(to), fill);
  });
  return {
    name,
    description: line.length > 0 ? `The board after ${numberedLine(line)}` : 'The starting position',
    svg: svgDocument(SIZE, SIZE, [...squares, ...coordinates, ...drawn, ...arrows, ...pieces]),
  };
}
