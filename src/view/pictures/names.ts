import type { Glyph } from 'fontkit';
import { sum } from '../../stats/describe.js';
import { printable } from '../plain.js';
import { fontOf } from './font.js';
import { SMALL_TEXT, type TextStyle } from './svg.js';

/** More than fit across a picture. */
const MAX_CHARACTERS = 120;
const MISSING_GLYPH = 0;

/**
 * A person's name as a picture can show it: without the emoji that the font lacks, and cut to `maxWidth`.
 * Nothing if it has letters that the font lacks, so the picture must say in another way who is meant.
 */
export function drawableName(
  name: string,
  maxWidth: number,
  { size = SMALL_TEXT, bold }: TextStyle = {},
): string | undefined {
  const font = fontOf(bold ? 'bold' : 'regular');
  const glyphOf = (character: string): Glyph => font.glyphForCodePoint(character.codePointAt(0) ?? 0);
  const widthOf = (part: readonly string[]): number =>
    (sum(part.map((character) => glyphOf(character).advanceWidth)) * size) / font.unitsPerEm;
  const isMissing = (character: string): boolean => glyphOf(character).id === MISSING_GLYPH;

  const all = [...printable(name.normalize())].slice(0, MAX_CHARACTERS);
  if (all.some((character) => isMissing(character) && /\p{L}/u.test(character))) return undefined;
  const characters = [
    ...all
      .filter((character) => !isMissing(character))
      .join('')
      .trim(),
  ];
  if (!characters.some((character) => /[\p{L}\p{N}]/u.test(character))) return undefined;
  if (widthOf(characters) <= maxWidth) return characters.join('');
  while (characters.length > 1 && widthOf([...characters, '…']) > maxWidth) characters.pop();
  return `${characters.join('')}…`;
}
