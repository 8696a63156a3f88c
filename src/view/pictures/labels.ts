import { clamp } from '../../stats/describe.js';
import { type Markup, SMALL_TEXT, type TextStyle, text, textWidth } from './svg.js';

export interface Box {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

export interface Disc {
  readonly x: number;
  readonly y: number;
  readonly radius: number;
}

/** Above first, then below, to the sides, and the diagonals. */
const DIRECTIONS = [
  [0, -1],
  [0, 1],
  [1, 0],
  [-1, 0],
  [0.7, -0.7],
  [-0.7, -0.7],
  [0.7, 0.7],
  [-0.7, 0.7],
];

function overlaps(a: Box, b: Box): boolean {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

function boxAround(x: number, y: number, content: string, style: TextStyle): Box {
  const halfWidth = textWidth(content, style) / 2;
  const halfHeight = 0.55 * (style.size ?? SMALL_TEXT);
  return { left: x - halfWidth, top: y - halfHeight, right: x + halfWidth, bottom: y + halfHeight };
}

/** Writes labels beside discs, each where it covers nothing written before and stays in the frame. */
export class LabelPlacer {
  private readonly taken: Box[] = [];

  constructor(private readonly frame: Box) {}

  keepClear({ x, y, radius }: Disc): void {
    this.taken.push({ left: x - radius, top: y - radius, right: x + radius, bottom: y + radius });
  }

  /** Centred on the point, whatever is there. */
  write(x: number, y: number, content: string, style: TextStyle): Markup {
    const box = boxAround(x, y, content, style);
    this.taken.push(box);
    return text(x, y + 0.31 * (box.bottom - box.top), content, { ...style, anchor: 'middle', halo: true });
  }

  /** Nothing if there is no room. */
  place(disc: Disc, content: string, style: TextStyle): Markup[] {
    const { frame } = this;
    const { right: halfWidth, bottom: halfHeight } = boxAround(0, 0, content, style);
    for (const [dx, dy] of DIRECTIONS) {
      const wanted = disc.x + dx * (disc.radius + 3) + Math.sign(dx) * halfWidth;
      const x = clamp(wanted, frame.left + halfWidth, frame.right - halfWidth);
      const y = disc.y + dy * (disc.radius + 3) + Math.sign(dy) * halfHeight;
      const box = boxAround(x, y, content, style);
      const isInside = box.top >= frame.top && box.bottom <= frame.bottom && (dx === 0 || x === wanted);
      if (isInside && !this.taken.some((other) => overlaps(box, other)))
        return [this.write(x, y, content, style)];
    }
    return [];
  }
}
