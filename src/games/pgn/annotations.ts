import { type Centipawns, mateEval } from '../../chess/evaluation.js';
import type { Game } from '../game.js';
import type { MainLine } from './mainLine.js';
import type { ScannedGame } from './scanner.js';
import type { Text } from './text.js';

export interface Annotations extends Pick<Game, 'clocks' | 'elapsed' | 'evals'> {
  /** They have two fields, which may be hours and minutes. */
  readonly hasShortClocks?: boolean;
}

const SHORT_CLOCK = /%clk\s+\d+:\d\d\s*\]/;

type Values = (number | null)[];

const COMMAND = /\[%(clkc?|emt|timestamp|eval)\s+(#?[-+]?[\d:.]+)/g;
/** How a comment with only a clock opens, on Lichess and on Chess.com. */
const CLOCK_ALONE = Array.from('[%clk ', (character) => character.charCodeAt(0));
const [COLON, DOT, CLOSE, BLANK, ZERO] = Array.from(':.] 0', (character) => character.charCodeAt(0));

/** `H:MM:SS.t`, `MM:SS` or plain seconds; NaN for anything else. */
function secondsIn({ text, codes }: Text, start: number, end: number): number {
  let seconds = 0;
  let field = 0;
  for (let at = start; at < end; at++) {
    const code = codes[at];
    if (code === DOT) return seconds + field + Number(text.slice(at, end));
    if (code === COLON) {
      seconds = (seconds + field) * 60;
      field = 0;
    } else if (code >= ZERO && code < COLON) field = field * 10 + code - ZERO;
    else return Number.NaN;
  }
  return end > start ? seconds + field : Number.NaN;
}

/** Nine comments in ten are a clock alone, which needs no pattern. NaN for any other. */
function loneClock(source: Text, start: number, end: number): number {
  const { codes } = source;
  const from = codes[start] === BLANK ? start + 1 : start;
  const last = codes[end - 1] === BLANK ? end - 2 : end - 1;
  for (let i = 0; i < CLOCK_ALONE.length; i++) if (codes[from + i] !== CLOCK_ALONE[i]) return Number.NaN;
  return codes[last] === CLOSE ? secondsIn(source, from + CLOCK_ALONE.length, last) : Number.NaN;
}

/** `end` is where `written` ends in the source. */
function commandValue(name: string, written: string, source: Text, end: number): number {
  if (name === 'clkc') return Number(written) / 100;
  if (name === 'timestamp') return Number(written) / 10;
  if (name !== 'eval') return secondsIn(source, end - written.length, end);
  // Pawns, or `#-4` for a mate.
  return written[0] === '#' ? mateEval(Number(written.slice(1))) : Math.round(Number(written) * 100);
}

/** What the `[%…]` commands in a game's comments say about each ply. */
export function readAnnotations(
  source: Text,
  { words, comments }: ScannedGame,
  { moves, remarks }: MainLine,
): Annotations {
  const found: Record<string, Values | undefined> = {
    clk: undefined,
    clkc: undefined,
    emt: undefined,
    timestamp: undefined,
    eval: undefined,
  };
  let firstClock = -1;
  const blank = (): Values => new Array<number | null>(moves.length).fill(null);
  for (let i = 0, passedWords = 0, passedRemarks = 0; i < comments.length; i++) {
    const start = comments.start(i);
    while (passedWords < words.length && words.start(passedWords) < start) passedWords++;
    while (passedRemarks < remarks.length && remarks[passedRemarks] < passedWords) passedRemarks++;
    const ply = passedWords - passedRemarks - 1;
    if (ply < 0 || ply >= moves.length) continue;
    if (!found.clk) firstClock = i;
    const clock = loneClock(source, start, comments.end(i));
    if (!Number.isNaN(clock)) {
      found.clk ??= blank();
      found.clk[ply] = clock;
      continue;
    }
    const comment = comments.slice(source.text, i);
    for (let match = COMMAND.exec(comment); match; match = COMMAND.exec(comment)) {
      const name = match[1];
      const value = commandValue(name, match[2], source, start + COMMAND.lastIndex);
      if (!Number.isFinite(value)) continue;
      found[name] ??= blank();
      found[name][ply] = value;
    }
  }
  return {
    clocks: found.clkc ?? found.clk,
    // ChessBase writes zeros where it has no times.
    elapsed: [found.emt, found.timestamp].find((times) => times?.some(Boolean)),
    hasShortClocks: found.clk !== undefined && SHORT_CLOCK.test(comments.slice(source.text, firstClock)),
    evals: found.eval as (Centipawns | null)[] | undefined,
  };
}
