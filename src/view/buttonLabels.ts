import { numberedLine } from '../chess/notation.js';
import { groupBy } from '../stats/group.js';
import { printable } from './plain.js';
import type { Button } from './reply.js';
import { shortened } from './words.js';

/** Leaves room for a number, such as ` (12)`. */
const NUMBER_LENGTH = 5;
const MOST_PLIES = 6;

function withMoves({ label, after = [] }: Button, plies: number): string {
  // A label that has the opponent's move already needs the moves before that.
  const before = label.includes(numberedLine(after.slice(-1))) ? after.slice(0, -1) : after;
  return before.length > 0 ? `${label} after ${numberedLine(before.slice(-plies))}` : label;
}

/** By the fewest moves that tell them apart, or else by number. */
function toldApart(alike: readonly Button[], limit: number): string[] {
  for (let plies = 1; plies <= MOST_PLIES; plies++) {
    const labels = alike.map((button) => withMoves(button, plies));
    if (new Set(labels).size === alike.length && labels.every(({ length }) => length <= limit)) return labels;
  }
  return alike.map(({ label }, i) => `${shortened(label, limit - NUMBER_LENGTH)} (${i + 1})`);
}

/** The labels of one message's buttons, no two alike and none longer than `limit`. */
export function distinctLabels(buttons: readonly Button[], limit: number): string[] {
  const shown = buttons.map((button) => ({
    ...button,
    label: shortened(printable(button.label).trim() || '?', limit),
  }));
  const groups = groupBy(shown, ({ label }) => label);
  return shown.map((button) => {
    const alike = groups.get(button.label) ?? [];
    return alike.length > 1 ? toldApart(alike, limit)[alike.indexOf(button)] : button.label;
  });
}
