import { type Colour, moverAt } from '../../chess/colour.js';
import { type Line, lineOf } from '../../chess/line.js';
import type { Model } from '../../model/model.js';
import { resolveOpening } from '../explorer/lookup.js';

/** For an opening's name or moves, the side whose opening it is. For no text, the first move and either side. */
export function startOf(model: Model, typed: string): { line: Line; colour?: Colour } {
  if (typed.trim() === '') return { line: [] };
  const { moves, colour = moverAt(moves.length - 1) } = resolveOpening(
    model,
    typed,
    Number.POSITIVE_INFINITY,
  );
  return { line: lineOf(moves), colour };
}
