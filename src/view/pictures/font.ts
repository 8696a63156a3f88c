import { createRequire } from 'node:module';
import type { Font } from 'fontkit';

const require = createRequire(import.meta.url);

/** Pictures are drawn with these alone: a small server may have no fonts. */
export const FONT_FILES = {
  regular: require.resolve('dejavu-fonts-ttf/ttf/DejaVuSans.ttf'),
  bold: require.resolve('dejavu-fonts-ttf/ttf/DejaVuSans-Bold.ttf'),
};

type Weight = keyof typeof FONT_FILES;

const opened: Partial<Record<Weight, Font>> = {};

/** fontkit takes a tenth of a second to load, which only a picture with a name in it should pay. */
export function fontOf(weight: Weight): Font {
  const font: Font = opened[weight] ?? require('fontkit').openSync(FONT_FILES[weight]);
  opened[weight] = font;
  return font;
}
