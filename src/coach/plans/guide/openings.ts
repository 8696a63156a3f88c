import type { PositionKey } from '../../../chess/board.js';
import { endOf, type Line, type Ply } from '../../../chess/line.js';
import { numberedLine } from '../../../chess/notation.js';
import type { Path } from '../../../chess/path.js';
import { entriesIn, type GuideFile, guideFile } from './entries.js';
import { type Note, readMoves, readNote } from './note.js';

interface OpeningNote extends Note {
  /** The guide's own way to the position. */
  readonly moves: Line;
}

interface PlacedNote extends OpeningNote {
  /** The `index` of the ply that reaches its position. */
  readonly index: number;
}

type Notes = ReadonlyMap<PositionKey, OpeningNote>;

export function readOpenings(file: GuideFile): Notes {
  const notes = new Map<PositionKey, OpeningNote>();
  for (const entry of entriesIn(file, ['Moves'])) {
    if (entry.values('Moves').length === 0) entry.refuse('it has no "Moves:" row');
    for (const written of entry.values('Moves')) {
      const moves = readMoves(written, [], entry);
      const other = notes.get(endOf(moves).key());
      if (other) entry.refuse(`${numberedLine(moves)} reaches the position of "${other.name}"`);
      notes.set(endOf(moves).key(), { ...readNote(entry, moves), moves });
    }
  }
  return notes;
}

let shipped: Notes | undefined;

export function openingNotes(): Notes {
  shipped ??= readOpenings(guideFile('openings.txt'));
  return shipped;
}

/** The note of the last position that has one, counting that from which the plies start. */
export function noteOn(line: readonly Ply[]): PlacedNote | undefined {
  const reached = [
    ...line.slice(0, 1).map(({ before, index }) => ({ after: before, index: index - 1 })),
    ...line,
  ];
  for (const { after, index } of reached.reverse()) {
    const note = openingNotes().get(after.key());
    if (note) return { ...note, index };
  }
  return undefined;
}

/** Whether its position is one of the path's last two, so that it still speaks of the board. */
export function isRecent(note: PlacedNote, { index, plies }: Path): boolean {
  return note.index >= index + plies.length - 2;
}
