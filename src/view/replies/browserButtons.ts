import { COLOURS, type Colour } from '../../chess/colour.js';
import type { Line } from '../../chess/line.js';
import { type Path, pathOf, wholeLine } from '../../chess/path.js';
import { makePathCode, parsePathCode } from '../../chess/pathCode.js';
import type { Place } from '../../coach/explorer/place.js';
import type { Button } from '../reply.js';

/** Old messages keep their buttons, so these never change. Buttons with one id would be merged, hence `back` and `start`. */
export const BROWSER_ACTIONS = {
  go: 'g',
  back: 'k',
  start: 's',
  type: 't',
  figures: 'f',
  plan: 'p',
  add: 'a',
  replace: 'r',
  keepBoth: 'b',
  remove: 'x',
} as const;

/** An id's 100 characters, less `opening!`, the action, the colour, a preparation's key of 20 digits, and three bars. */
const PATH_LENGTH = 67;

/**
 * Anybody may press it. It reads and changes only what is the presser's, and on a public message it answers in a
 * private one.
 */
export function placeButton(
  label: string,
  action: keyof typeof BROWSER_ACTIONS,
  { path, colour, prepKey = '' }: Place,
): Button {
  return {
    label,
    command: 'opening',
    state: [BROWSER_ACTIONS[action] + colour[0], prepKey, makePathCode(path, PATH_LENGTH)],
    isOpen: true,
    isInPlace: action !== 'figures' && action !== 'plan',
  };
}

/** Opens the browser in a message of its own. `prepKey` is the id of a preparation in which the member has `colour`. */
export function browseButton(label: string, colour: Colour, line: Line = [], prepKey?: string): Button {
  return { ...placeButton(label, 'go', { path: pathOf(line), colour, prepKey }), isInPlace: false };
}

/** Whether a button would still have all the moves from the first. */
export function fitsWhole(path: Path): boolean {
  const held = parsePathCode(makePathCode(path, PATH_LENGTH));
  return held !== undefined && wholeLine(held) !== undefined;
}

export function placeIn([head, prepKey, code]: readonly string[]): Place | undefined {
  const colour = COLOURS.find((each) => each[0] === head[1]);
  const path = parsePathCode(code);
  return colour && path && { path, colour, prepKey: prepKey || undefined };
}
