import { Resvg } from '@resvg/resvg-js';
import { FONT_FILES } from './font.js';
import { FONT_FAMILY } from './svg.js';

export function drawPng(svg: string): Uint8Array {
  const font = {
    fontFiles: Object.values(FONT_FILES),
    loadSystemFonts: false,
    defaultFontFamily: FONT_FAMILY,
  };
  return new Resvg(svg, { font }).render().asPng();
}
