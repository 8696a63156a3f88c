import type { Board } from '../chess/board.js';
import type { Colour } from '../chess/colour.js';
import { PIECE_LETTERS } from '../chess/piece.js';
import { range } from '../stats/group.js';

/** For a terminal, from one side. White's pieces are capitals. */
export function boardText({ squares }: Board, side: Colour): string {
  const files = side === 'white' ? range(8) : range(8).reverse();
  const rows = files
    .toReversed()
    .map((rank) => `${rank + 1}  ${files.map((file) => PIECE_LETTERS[squares[8 * rank + file]]).join(' ')}`);
  return [...rows, `   ${files.map((file) => 'abcdefgh'[file]).join(' ')}`].join('\n');
}
