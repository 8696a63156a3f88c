import type { Colour } from '../../chess/colour.js';
import type { Line } from '../../chess/line.js';
import { type Path, pathOf } from '../../chess/path.js';
import { makePathCode } from '../../chess/pathCode.js';
import type { Button } from '../reply.js';

/** Old messages keep their buttons, so these never change. */
export const SPARRING_ACTIONS = {
  start: 's',
  move: 'm',
  type: 't',
  takeBack: 'b',
  keep: 'k',
  end: 'e',
  playOn: 'o',
  quiet: 'q',
  pgn: 'p',
  again: 'a',
} as const;

/** An id's 100 characters, less the command, the action, the colour, a preparation's key of 20 digits, and the bars. */
const PATH_LENGTH = 69;

/** Anybody may press it, and gets a game of their own. None unless the button can hold every move from the first. */
export function playButtons(
  label: string,
  colour: Colour,
  from: Path | Line,
  prepKey: string = '',
): Button[] {
  const code = makePathCode('plies' in from ? from : pathOf(from), PATH_LENGTH);
  const state = [SPARRING_ACTIONS.start, colour, prepKey, code];
  return code.includes('.') ? [] : [{ label, command: 'play', state, isOpen: true }];
}
