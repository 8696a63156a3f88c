import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { renderAsync } from '@resvg/resvg-js';
import { FONT_FILES } from './font.js';
import { encodePng } from './pngEncoder.js';
import { FONT_FAMILY } from './svg.js';

// A drawn image holds 4 MB that V8 cannot see, so it would let hundreds pile up before collecting one.
setFlagsFromString('--expose-gc');
const collectGarbage: (options: { type: 'minor' }) => void = runInNewContext('gc');

let lastDrawing: Promise<unknown> = Promise.resolve();

async function draw(svg: string): Promise<Buffer> {
  const image = await renderAsync(svg, {
    font: { fontFiles: Object.values(FONT_FILES), loadSystemFonts: false, defaultFontFamily: FONT_FAMILY },
  });
  return encodePng(image.width, image.height, image.pixels);
}

/** Draws off the main thread, one picture at a time, with the bundled font: a small server may have none. */
export function renderPng(svg: string): Promise<Buffer> {
  const png = lastDrawing.then(() => draw(svg));
  const sweep = (): void => collectGarbage({ type: 'minor' });
  lastDrawing = png.then(sweep, sweep);
  return png;
}
