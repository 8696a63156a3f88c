import { mateEval } from '../evals.js';
import type { Game } from '../game.js';
import type { MainLine } from './mainLine.js';

type Values = (number | null)[];

const COMMAND = /\[%(clkc?|emt|eval)\s+(#?[-+]?[\d:.]+)/g;
/** How a comment with only a clock opens, on Lichess and on Chess.com. */
const CLOCK_ALONE = '[%clk ';
const [COLON, DOT, CLOSE, BLANK, ZERO] = Array.from(':.] 0', (character) => character.charCodeAt(0));

/** `H:MM:SS.t`, `MM:SS` or plain seconds; NaN for anything else. */
function secondsIn(text: string, start: number, end: number): number {
  let [seconds, field] = [0, 0];
  for (let at = start; at < end; at++) {
    const code = text.charCodeAt(at);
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
function loneClock(text: string, start: number, end: number): number {
  const from = text.charCodeAt(start) === BLANK ? start + 1 : start;
  const last = text.charCodeAt(end - 1) === BLANK ? end - 2 : end - 1;
  const isFramed = text.charCodeAt(last) === CLOSE && text.startsWith(CLOCK_ALONE, from);
  return isFramed ? secondsIn(text, from + CLOCK_ALONE.length, last) : Number.NaN;
}

function commandValue(name: string, text: string): number {
  if (name === 'clkc') return Number(text) / 100;
  if (name !== 'eval') return secondsIn(text, 0, text.length);
  // Pawns, or `#-4` for a mate.
  return text[0] === '#' ? mateEval(Number(text.slice(1))) : Math.round(Number(text) * 100);
}

/** What the `[%…]` commands in a game's comments say about each ply. `comments` are the scanner's. */
export function readAnnotations(
  text: string,
  comments: readonly number[],
  { moves, remarks }: MainLine,
): Pick<Game, 'clocks' | 'elapsed' | 'evals'> {
  const found: Record<string, Values | undefined> = {
    clk: undefined,
    clkc: undefined,
    emt: undefined,
    eval: undefined,
  };
  const blank = (): Values => new Array<number | null>(moves.length).fill(null);
  for (let i = 0, passedRemarks = 0; i < comments.length; i += 3) {
    while (passedRemarks < remarks.length && remarks[passedRemarks] < comments[i]) passedRemarks++;
    const ply = comments[i] - passedRemarks - 1;
    if (ply < 0 || ply >= moves.length) continue;
    const clock = loneClock(text, comments[i + 1], comments[i + 2]);
    if (!Number.isNaN(clock)) {
      found.clk ??= blank();
      found.clk[ply] = clock;
      continue;
    }
    for (const [, name, written] of text.slice(comments[i + 1], comments[i + 2]).matchAll(COMMAND)) {
      const value = commandValue(name, written);
      if (!Number.isFinite(value)) continue;
      found[name] ??= blank();
      found[name][ply] = value;
    }
  }
  return { clocks: found.clkc ?? found.clk, elapsed: found.emt, evals: found.eval };
}
