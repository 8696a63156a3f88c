import { round } from '../../stats/describe.js';
import { printable } from '../plain.js';

/** Escaped SVG. Only this module makes it, so a string from outside can never be markup. */
export interface Markup {
  readonly xml: string;
}

type Attributes = Readonly<Record<string, string | number | undefined>>;

/** Every picture paints its own background, so it reads alike in Discord's light and dark themes. */
export const INK = {
  paper: '#fbfaf7',
  text: '#1f2328',
  muted: '#59636e',
  grid: '#e2dfd7',
  faint: '#c9c6bd',
  // Okabe and Ito's blue and vermilion, which colour-blind eyes tell apart.
  player: '#0072b2',
  accent: '#d55e00',
} as const;

/** A phone shows pictures at about a third of this, so no text is smaller than `SMALL_TEXT`. */
export const WIDTH = 900;
export const SMALL_TEXT = 27;
export const TITLE: TextStyle = { size: 32, bold: true };
export const FONT_FAMILY = 'DejaVu Sans';

function escapeXml(text: string): string {
  return printable(text).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function element(
  name: string,
  attributes: Attributes,
  ...children: readonly (Markup | string)[]
): Markup {
  const pairs = Object.entries(attributes).flatMap(([key, value]) =>
    value === undefined ? [] : ` ${key}="${typeof value === 'number' ? round(value, 2) : escapeXml(value)}"`,
  );
  const content = children
    .map((child) => (typeof child === 'string' ? escapeXml(child) : child.xml))
    .join('');
  return { xml: `<${name}${pairs.join('')}>${content}</${name}>` };
}

export interface TextStyle {
  readonly size?: number;
  readonly fill?: string;
  readonly anchor?: 'start' | 'middle' | 'end';
  readonly bold?: boolean;
  /** An outline in the paper's colour, for text over other marks. */
  readonly halo?: boolean;
}

export function text(x: number, y: number, content: string, style: TextStyle = {}): Markup {
  const { size = SMALL_TEXT, fill = INK.text, anchor, bold, halo } = style;
  const outline = halo && {
    stroke: INK.paper,
    'stroke-width': size / 4,
    'stroke-linejoin': 'round',
    'paint-order': 'stroke',
  };
  return element(
    'text',
    {
      x,
      y,
      fill,
      'font-size': size,
      'text-anchor': anchor,
      'font-weight': bold ? 'bold' : undefined,
      ...outline,
    },
    content,
  );
}

/** A slight overestimate for DejaVu Sans. */
export function textWidth(content: string, { size = SMALL_TEXT, bold }: TextStyle = {}): number {
  return content.length * size * (bold ? 0.65 : 0.57);
}

export function svgDocument(width: number, height: number, marks: readonly Markup[]): string {
  const root = {
    xmlns: 'http://www.w3.org/2000/svg',
    width,
    height,
    viewBox: `0 0 ${width} ${height}`,
    'font-family': `${FONT_FAMILY}, Verdana, sans-serif`,
  };
  return element('svg', root, element('rect', { width, height, fill: INK.paper }), ...marks).xml;
}
