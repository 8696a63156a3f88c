import { numberedLine } from '../chess/notation.js';
import type { Note, NotePart } from '../coach/plans/guide/note.js';
import { code, type RichText, rich, type Span, strong } from './reply.js';

function partSpan(part: NotePart): Span {
  if (part.kind === 'words') return part.text;
  if (part.kind === 'plan') return code(part.colour === 'black' ? `…${part.san}` : part.san);
  return code(
    numberedLine(
      part.plies.map(({ index, san, isMistake }) => ({ index, san: isMistake ? `${san}?` : san })),
    ),
  );
}

/** An opening's note or a structure's, without its name. */
export function noteText({ parts }: Note): RichText {
  return parts.map(partSpan);
}

export function namedNoteText(note: Note, move?: number): RichText {
  return rich`${strong(`${note.name}${move ? `, as at move ${move}` : ''}.`)} ${noteText(note)}`;
}
