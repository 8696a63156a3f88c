// Reads replies as a member would, and so depends on none of the code that makes them.
import { lineOf, movesOf, parseLine } from '../../src/chess/line.js';

const NUMBERED = /^(\d+)(\. |…)(.+)$/;

/** The moves of a span such as `4…Nf6 5. d3`, put in their place on `line`. Nothing if they do not fit there. */
export function placed(line, span) {
  const [, number, dots, rest] = NUMBERED.exec(span) ?? [];
  const from = 2 * (number - 1) + Number(dots === '…');
  if (!rest || from > line.length) return undefined;
  const sans = [...line.slice(0, from).map(({ san }) => san), ...rest.replace(/\d+\. /g, '').split(' ')];
  const whole = parseLine(sans.join(' '));
  return whole.length === sans.length ? whole : undefined;
}

export const plain = (words) => words.replaceAll('\\', '');

/** Each move in bold, which is how a reply says what to play, at the end of the line that it was last speaking of. */
export function boldMoves(words, start = []) {
  const named = [];
  let line = start;
  for (const [, code, bold] of plain(words).matchAll(/`([^`]+)`|\*\*([^*]+)\*\*/g)) {
    const next = placed(line, code ?? bold);
    if (next && bold) named.push(next);
    else line = next ?? line;
  }
  return named;
}

/** The lines from the first move that a reply shows. */
export const wholeLines = (words) =>
  [...plain(words).matchAll(/`(1\. [^`]+)`/g)].flatMap(([, span]) => [placed([], span)].filter(Boolean));

/** A line up to and with each move of White's. */
export const whiteMoves = (line) =>
  line.flatMap(({ index }) => (index % 2 === 0 ? [lineOf(movesOf(line.slice(0, index + 1)))] : []));
