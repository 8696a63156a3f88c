import type { Move } from '../../chess/move.js';
import { PgnParser } from './pgnParser.js';

/** A line from the first move, as somebody typed it. It has no moves if it cannot be read, and then perhaps a `fault`. */
export function readTypedLine(typed: string): { readonly moves: readonly Move[]; readonly fault?: string } {
  const parser = new PgnParser({ isStrict: true });
  const game = [...parser.push(typed), ...parser.end()].at(0);
  if (game && !game.flaw) return { moves: game.moves };
  return { moves: [], fault: game?.flawDetail?.replace(/^game 1, line \d+: /, '') };
}
