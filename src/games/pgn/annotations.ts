import { mateEval } from '../evals.js';
import type { Game } from '../game.js';

type Comments = readonly (string | undefined)[];

/** `H:MM:SS.t`, `MM:SS` or plain seconds. */
function parseSeconds(text: string): number {
  let seconds = 0;
  let field = 0;
  for (let i = 0; i < text.length; i++) {
    if (text[i] === '.') return seconds + field + Number(text.slice(i));
    if (text[i] === ':') {
      seconds = (seconds + field) * 60;
      field = 0;
    } else field = field * 10 + text.charCodeAt(i) - 48;
  }
  return seconds + field;
}

/** Pawns, or `#-4` for a mate. */
function parseEval(text: string): number {
  return text[0] === '#' ? mateEval(Number(text.slice(1))) : Math.round(Number(text) * 100);
}

function readCommand(
  comments: Comments,
  plies: number,
  command: RegExp,
  parse: (text: string) => number,
): (number | null)[] | undefined {
  let values: (number | null)[] | undefined;
  for (let ply = 0; ply < comments.length; ply++) {
    const match = command.exec(comments[ply] ?? '');
    const value = match ? parse(match[1]) : Number.NaN;
    if (!Number.isFinite(value)) continue;
    values ??= new Array<number | null>(plies).fill(null);
    values[ply] = value;
  }
  return values;
}

/** What the `[%…]` commands in a game's comments say about each ply. */
export function readAnnotations(
  comments: Comments,
  plies: number,
): Pick<Game, 'clocks' | 'elapsed' | 'evals'> {
  const all = comments.join('');
  const read = (
    name: string,
    command: RegExp,
    parse: (text: string) => number,
  ): (number | null)[] | undefined =>
    all.includes(name) ? readCommand(comments, plies, command, parse) : undefined;
  return {
    clocks:
      read('%clkc', /\[%clkc\s+(\d+)/, (centiseconds) => Number(centiseconds) / 100) ??
      read('%clk', /\[%clk\s+([\d:.]+)/, parseSeconds),
    elapsed: read('%emt', /\[%emt\s+([\d:.]+)/, parseSeconds),
    evals: read('%eval', /\[%eval\s+(#?[-+]?[\d.]+)/, parseEval),
  };
}
