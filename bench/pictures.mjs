// Run by parts.ts.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { Resvg } from '@resvg/resvg-js';
import { renderPng } from '../dist/src/view/pictures/png.js';

const SVG =
  '<svg xmlns="http://www.w3.org/2000/svg" width="1000" height="1000"><rect width="1000" height="1000"/></svg>';
const alone = (svg) => new Resvg(svg, { font: { loadSystemFonts: false } }).render().asPng();
const draw = process.argv[2] === 'alone' ? alone : renderPng;
for (let drawn = 0; drawn < 60; drawn++) {
  await draw(SVG);
  await nextTurn();
}
