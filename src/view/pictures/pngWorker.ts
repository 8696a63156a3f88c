import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { Resvg } from '@resvg/resvg-js';
import { FONT_FILES } from './font.js';
import { FONT_FAMILY } from './svg.js';

// An image holds 4 MB that V8 cannot see and resvg cannot be told to free (`npm run bench parts`).
setFlagsFromString('--expose-gc');
const collectGarbage: (options: { type: 'minor' }) => void = runInNewContext('gc');

export function drawPng(svg: string): Uint8Array {
  collectGarbage({ type: 'minor' });
  const font = {
    fontFiles: Object.values(FONT_FILES),
    loadSystemFonts: false,
    defaultFontFamily: FONT_FAMILY,
  };
  return new Resvg(svg, { font }).render().asPng();
}
