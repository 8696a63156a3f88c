import { Resvg } from '@resvg/resvg-js';
import { expect, test } from 'vitest';
import { encodePng } from '../../src/view/pictures/pngEncoder.js';

test('another decoder finds the same pixels in an encoded picture', async () => {
  const [width, height] = [7, 5];
  const pixels = Buffer.alloc(4 * width * height).map((_, i) => (i % 4 === 3 ? 255 : (37 * i) % 256));
  const href = `data:image/png;base64,${(await encodePng(width, height, pixels)).toString('base64')}`;
  const size = `width="${width}" height="${height}"`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" ${size}><image ${size} image-rendering="optimizeSpeed" href="${href}"/></svg>`;
  expect(new Resvg(svg, { font: { loadSystemFonts: false } }).render().pixels).toEqual(pixels);
});
