import type { Colour } from '../../../chess/colour.js';
import { endOf, type Line, nextPly, type Ply } from '../../../chess/line.js';
import { parseSan } from '../../../chess/san.js';
import type { GuideEntry } from './entries.js';

/** The guide holds every move of a line to be sound, but for those that it calls mistakes. */
interface NotePly extends Ply {
  readonly isMistake: boolean;
}

export type NotePart =
  | { readonly kind: 'words'; readonly text: string }
  | { readonly kind: 'line'; readonly plies: readonly NotePly[] }
  /** A move to aim for, which need not be possible yet. */
  | { readonly kind: 'plan'; readonly colour: Colour; readonly san: string };

export interface Note {
  readonly name: string;
  readonly parts: readonly NotePart[];
}

const MARKED = /(\[[^[\]{}]*\]|\{[^[\]{}]*\})/;
const MOVE_NUMBER = /(\d+)\s*(\.\.\.|…|\.)/g;
const PLAN = /^(\.\.\.|…)?(O-O|O-O-O|[KQRBN]x?[a-h][1-8]|(?:[a-h]x)?[a-h][2-7])$/;

/** Numbered moves, which may branch off `from` at any of its positions. */
export function readMoves(written: string, from: Line, { refuse }: GuideEntry): NotePly[] {
  const [first] = written.trim().matchAll(MOVE_NUMBER);
  if (first?.index !== 0) return refuse(`"${written}" does not begin with a move number`);
  const start = 2 * (Number(first[1]) - 1) + (first[2] === '.' ? 0 : 1);
  if (start < 0 || start > from.length) refuse(`"${written}" does not follow on from the entry's moves`);
  const plies: NotePly[] = [];
  for (const word of written.replace(MOVE_NUMBER, ' ').trim().split(/\s+/)) {
    const line = [...from.slice(0, start), ...plies];
    const move = parseSan(endOf(line), word.replace(/\?$/, ''));
    if (move === undefined) return refuse(`"${word}" is not a legal move in "${written}"`);
    plies.push({ ...nextPly(line, move), isMistake: word.endsWith('?') });
  }
  return plies;
}

function readPart(written: string, from: Line | undefined, entry: GuideEntry): NotePart {
  const inside = written.slice(1, -1).trim();
  if (!MARKED.test(written))
    return /[[\]{}]/.test(written)
      ? entry.refuse(`a bracket has no partner in "${written.trim()}"`)
      : { kind: 'words', text: written };
  if (written.startsWith('['))
    return from
      ? { kind: 'line', plies: readMoves(inside, from, entry) }
      : entry.refuse(`${written} has no position to start from`);
  const [, dots, san] = PLAN.exec(inside) ?? entry.refuse(`${written} is not one move`);
  return { kind: 'plan', colour: dots ? 'black' : 'white', san };
}

/** `from` is the opening's moves. A structure has none, so its note can hold plans but no lines. */
export function readNote(entry: GuideEntry, from?: Line): Note {
  const pieces = entry.text.split(MARKED).filter((piece) => piece !== '');
  return { name: entry.name, parts: pieces.map((piece) => readPart(piece, from, entry)) };
}
