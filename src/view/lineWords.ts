import { type Line, openingNameOf, type Ply } from '../chess/line.js';
import { numberedLine, numberedMove } from '../chess/notation.js';
import { openingAt } from '../chess/openingNames.js';
import type { Results } from '../coach/player/results.js';
import { shortFamily } from '../model/network/names.js';
import { round } from '../stats/describe.js';
import { code, type RichText, rich, type Span, strong } from './reply.js';
import { counted, percent } from './words.js';

/** A score over fewer games is uncertain by 30 points or more, so it is given as a count. */
export const MIN_PERCENT_GAMES = 10;

/** `Sicilian, Najdorf` for `Sicilian Defense: Najdorf Variation, English Attack`. */
export function briefName(name: string): string {
  const variation = /: ([^,]+)/.exec(name)?.[1].replace(/ Variation$/, '');
  return variation ? `${shortFamily(name)}, ${variation}` : name;
}

/** The brief name, with the gambit or attack that the full one ends in: `Italian, Two Knights Defense, Traxler Counterattack`. */
export function nameWithGambit(name: string): string {
  const sharp = name
    .split(', ')
    .slice(1)
    .findLast((part) => /gambit|attack|trap/i.test(part));
  return sharp && !briefName(name).includes(sharp) ? `${briefName(name)}, ${sharp}` : briefName(name);
}

/** What the move adds to the name of the line that it follows, if anything: `Traxler Counterattack`. */
export function nameEntered(line: Line, { after }: Ply): string | undefined {
  const known = openingNameOf(line).split(/[:,] /);
  return openingAt(after)
    ?.name.split(/[:,] /)
    .findLast((part) => !known.includes(part) && !/^(?:with |Main Line|Normal )/.test(part));
}

/** Of the position in which the line's last move is made, since another move there may have another name. */
export function positionName(line: Line): string {
  return briefName(openingNameOf(line.length > 1 ? line.slice(0, -1) : line));
}

export function movesSpan(line: Line): Span {
  return code(numberedLine(line));
}

/** A move that is spoken of. */
export function moveSpan(ply: Ply): Span {
  return code(numberedMove(ply));
}

/** A move that is to be played. */
export function answerSpan(ply: Ply): Span {
  return strong(numberedMove(ply));
}

/** `38% in 21 games (expected 49%)`, or `2½ from 4 games`. */
export function resultsText({ games, score, expected }: Results): RichText {
  if (games >= MIN_PERCENT_GAMES)
    return rich`${strong(percent(score))} in ${counted(games, 'game')} (expected ${percent(expected)})`;
  const points = String(round(2 * score * games) / 2).replace(/^0?(\d*)\.5$/, '$1½');
  return rich`${points} from ${counted(games, 'game')}`;
}

export function joined(parts: readonly (RichText | Span)[], separator: string): RichText {
  return parts.flatMap((part, i) => (i > 0 ? [separator, part] : [part])).flat();
}
