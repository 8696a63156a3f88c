import type { Board } from '../../chess/board.js';
import type { Colour } from '../../chess/colour.js';
import { makeFen } from '../../chess/fen.js';
import { endOf, type Line } from '../../chess/line.js';
import { origin, target } from '../../chess/move.js';
import { numberedLine } from '../../chess/notation.js';
import { EMPTY, roleOf, sideOf, WHITE } from '../../chess/piece.js';
import { fileOf, rankOf } from '../../chess/square.js';
import { range, rankBy } from '../../stats/group.js';
import type { Picture } from '../reply.js';
import { glyph } from './glyphs.js';
import type { Mark } from './marks.js';
import { element, INK, type Markup, svgDocument } from './svg.js';

const SQUARE = 72;
const EDGE = 34;
const SIZE = 8 * SQUARE + 2 * EDGE;
const PIECE_SIZE = 70;
const LABEL_SIZE = 22;
const SQUARE_FILLS = { plain: ['#b58863', '#f0d9b5'], lastMove: ['#c3a94a', '#f1e58a'] };

/** By role. */
const SOLID = ' ♟♞♝♜♛♚';
const HOLLOW = ' ♙♘♗♖♕♔';

type Point = readonly [x: number, y: number];

function arrow([x1, y1]: Point, [x2, y2]: Point, { ink, isThin }: Mark): Markup {
  const [shaft, head] = isThin ? [3.5, 12] : [7, 19];
  // It stops short of the centre, so that the piece there stays visible.
  const tip = Math.hypot(x2 - x1, y2 - y1) - SQUARE * (isThin ? 0.38 : 0.2);
  const neck = tip - 1.4 * head;
  return element('polygon', {
    points: `0,-${shaft} ${neck},-${shaft} ${neck},-${head} ${tip},0 ${neck},${head} ${neck},${shaft} 0,${shaft}`,
    transform: `translate(${x1} ${y1}) rotate(${(Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI})`,
    fill: ink,
    opacity: 0.85,
  });
}

function ring([cx, cy]: Point, { ink }: Mark): Markup {
  return element('circle', { cx, cy, r: SQUARE / 2 - 4, fill: 'none', stroke: ink, 'stroke-width': 5 });
}

/** The position at the line's end, from one side, with the last move's squares tinted. `board` is for an empty line. */
export function boardPicture(
  name: string,
  line: Line,
  side: Colour,
  marks: readonly Mark[] = [],
  board: Board = endOf(line),
): Picture {
  const lastMove = line.slice(-1).flatMap(({ move }) => [origin(move), target(move)]);
  const centre = (square: number): Point => {
    const seen = side === 'white' ? square : 63 - square;
    return [EDGE + (fileOf(seen) + 0.5) * SQUARE, EDGE + (7.5 - rankOf(seen)) * SQUARE];
  };
  const squares = range(64).map((square) => {
    const [x, y] = centre(square);
    const fill =
      SQUARE_FILLS[lastMove.includes(square) ? 'lastMove' : 'plain'][(fileOf(square) + rankOf(square)) % 2];
    return element('rect', { x: x - SQUARE / 2, y: y - SQUARE / 2, width: SQUARE, height: SQUARE, fill });
  });
  const coordinates = range(8).flatMap((i) => [
    glyph(centre(i)[0], SIZE - 10, 'abcdefgh'[i], LABEL_SIZE, INK.muted),
    glyph(EDGE / 2, centre(8 * i)[1] + 8, String(i + 1), LABEL_SIZE, INK.muted),
  ]);
  const pieces = [...board.squares].flatMap((piece, square) => {
    if (piece === EMPTY) return [];
    const [x, y] = centre(square);
    const layer = (shapes: string, fill: string): Markup =>
      glyph(x, y + 25, shapes[roleOf(piece)], PIECE_SIZE, fill);
    // The font's white pieces are outlines, so the solid shape goes beneath as their body.
    return sideOf(piece) === WHITE ? [layer(SOLID, '#fff'), layer(HOLLOW, '#000')] : [layer(SOLID, '#000')];
  });
  // The longer first, or it would hide a shorter arrow on its line.
  const drawn = rankBy(marks, ({ from, to }) => Math.abs(from - to)).map((mark) =>
    mark.from === mark.to ? ring(centre(mark.from), mark) : arrow(centre(mark.from), centre(mark.to), mark),
  );
  return {
    name,
    description:
      line.at(0)?.index === 0 ? `The board after ${numberedLine(line)}` : `The position ${makeFen(board)}`,
    svg: svgDocument(SIZE, SIZE, [...squares, ...coordinates, ...drawn, ...pieces]),
  };
}
