import type { Ply } from '../../chess/line.js';
import { distinctBy } from '../../stats/group.js';
import { joined, movesSpan } from '../lineWords.js';
import { type RichText, rich } from '../reply.js';

/** What is said of a move. It follows the move's name directly, so it starts with a space or a comma. */
export interface Remark {
  readonly ply: Ply;
  readonly words: string;
}

/** After the point is made, a longer line is left to the board. */
const REST_PLIES = 6;

function restText(rest: readonly Ply[], most: number = REST_PLIES): RichText {
  return rest.length > 0 && rest.length <= most ? rich` (${movesSpan(rest)})` : [];
}

/** A line told by its remarks: `9. Bxf7+ Kxf7 10. Ng5+ forks the king and the queen (10…Ke8 11. Nxe4)`. */
export function narration(line: readonly Ply[], remarks: readonly Remark[]): RichText {
  const told = distinctBy(remarks, ({ ply }) => ply);
  if (told.length === 0) return [movesSpan(line)];
  const ends = told.map(({ ply }) => line.indexOf(ply) + 1);
  const clauses = told.map(
    ({ words }, i) => rich`${movesSpan(line.slice(ends[i - 1] ?? 0, ends[i]))}${words}`,
  );
  const rest = line.slice(ends[ends.length - 1]);
  return rich`${joined(clauses, ', and ')}${restText(rest)}`;
}

/** The same, to follow the name of the line's first move: `, which forks the king and the queen (10…Ke8 11. Nxe4)`. */
export function narrationAfter([first, ...rest]: readonly Ply[], remarks: readonly Remark[]): RichText {
  const words = remarks.find(({ ply }) => ply === first)?.words;
  const later = remarks.filter(({ ply }) => ply !== first);
  const opening = words?.startsWith(' ') ? `, which${words}` : (words ?? '');
  return later.length > 0
    ? rich`${opening}: ${narration(rest, later)}`
    : rich`${opening}${words ? restText(rest) : restText(rest, rest.length)}`;
}
