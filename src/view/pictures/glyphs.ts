// Laying out a board's text took as long as drawing it, so the build takes the outlines out of the font.
import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { packagePath } from '../../base/package.js';
import { FONT_FILES, fontOf } from './font.js';
import { element, type Markup } from './svg.js';

/** In the font's units, in which y points up. */
interface Glyph {
  readonly outline: Markup;
  readonly width: number;
}

const PATH = packagePath('dist', 'glyphs.json');
const CHARACTERS = '♟♞♝♜♛♚♙♘♗♖♕♔abcdefgh12345678';

let font: { readonly unitsPerEm: number; readonly glyphs: readonly Glyph[] } | undefined;

export function writeGlyphs(): void {
  const whole = fontOf('regular');
  const glyphs = whole.glyphsForString(CHARACTERS).map(
    ({ path, advanceWidth }): Glyph => ({
      outline: element('path', { d: path.toSVG() }),
      width: advanceWidth,
    }),
  );
  // The font's licence asks for its notice in every copy.
  const licence = readFileSync(join(dirname(FONT_FILES.regular), '..', 'LICENSE'), 'utf8');
  writeFileSync(PATH, JSON.stringify({ licence, unitsPerEm: whole.unitsPerEm, glyphs }));
}

/** A piece or a coordinate, centred on `x`, with its baseline at `y`. */
export function glyph(x: number, y: number, character: string, size: number, fill: string): Markup {
  font ??= JSON.parse(readFileSync(PATH, 'utf8')) as NonNullable<typeof font>;
  const { outline, width } = font.glyphs[CHARACTERS.indexOf(character)];
  const scale = size / font.unitsPerEm;
  const transform = `translate(${x - (scale * width) / 2} ${y}) scale(${scale} ${-scale})`;
  return element('g', { transform, fill }, outline);
}
