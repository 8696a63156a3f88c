import { numberedLine } from '../chess/notation.js';
import type { Results } from '../coach/results.js';
import { shortFamily } from '../model/network/names.js';
import { round } from '../stats/describe.js';
import { code, type Line, line, type Span, strong } from './reply.js';
import { counted, percent } from './words.js';

/** A score over fewer games is uncertain by 30 points or more, so it is given as a count. */
const MIN_PERCENT_GAMES = 10;

/** `Sicilian, Najdorf` for `Sicilian Defense: Najdorf Variation, English Attack`. */
export function briefName(name: string): string {
  const variation = /: ([^,]+)/.exec(name)?.[1].replace(/ Variation$/, '');
  return variation ? `${shortFamily(name)}, ${variation}` : name;
}

export function movesSpan(sans: readonly string[]): Span {
  return code(numberedLine(sans));
}

/** `38% in 21 games (expected 49%)`, or `2½ from 4 games`. */
export function resultsLine({ games, score, expected }: Results): Line {
  if (games >= MIN_PERCENT_GAMES)
    return line`${strong(percent(score))} in ${counted(games, 'game')} (expected ${percent(expected)})`;
  const points = String(round(2 * score * games) / 2).replace(/^0?(\d*)\.5$/, '$1½');
  return line`${points} from ${counted(games, 'game')}`;
}

export function joined(parts: readonly (Line | Span)[], separator: string): Line {
  return parts.flatMap((part, i) => (i > 0 ? [separator, part] : [part])).flat();
}
