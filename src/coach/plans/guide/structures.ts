import type { Board } from '../../../chess/board.js';
import { BLACK, PAWN, type Piece, WHITE } from '../../../chess/piece.js';
import { parseSquare, type Square } from '../../../chess/square.js';
import { entriesIn, type GuideEntry, type GuideFile, guideFile } from './entries.js';
import { mirroredNote, mirroredText } from './mirror.js';
import { type Note, readNote } from './note.js';

export interface Structure {
  /** The same for either colour. */
  readonly name: string;
  /** The kind of game that it gives, as a phrase: `a slow game on two wings`. */
  readonly kind: string;
  readonly note: Note;
  /** Black has the pawns that the guide gives to White. Its words are already turned round. */
  readonly isMirrored: boolean;
}

/** That such a pawn stands on one of the squares, or on none. */
interface Condition {
  readonly pawn: Piece;
  readonly squares: readonly Square[];
  readonly isThere: boolean;
}

interface Definition {
  readonly structure: Structure;
  readonly conditions: readonly Condition[];
}

const ROWS = [
  { label: 'White has', pawn: WHITE | PAWN, isThere: true },
  { label: 'White lacks', pawn: WHITE | PAWN, isThere: false },
  { label: 'Black has', pawn: BLACK | PAWN, isThere: true },
  { label: 'Black lacks', pawn: BLACK | PAWN, isThere: false },
];
const PAWN_RANKS = [2, 3, 4, 5, 6, 7];
/** An exclusive or with this turns a square's rank over. */
const RANK_BITS = 56;

function readSquares(written: string, { refuse }: GuideEntry): Square[] {
  if (!/^[a-h][2-7]?$/.test(written)) refuse(`"${written}" is neither a pawn's square nor a file`);
  return (written.length === 1 ? PAWN_RANKS.map((rank) => written + rank) : [written]).map(parseSquare);
}

function readDefinition(entry: GuideEntry): Definition {
  const conditions = ROWS.flatMap(({ label, pawn, isThere }) =>
    entry
      .values(label)
      .flatMap((row) => row.split(','))
      .map((choices) => choices.split(' or ').flatMap((each) => readSquares(each.trim(), entry)))
      .map((squares) => ({ pawn, squares, isThere })),
  );
  if (conditions.length === 0) entry.refuse('it names no pawns');
  const kind = entry.values('Game')[0] || entry.refuse('it has no "Game:" row');
  return { conditions, structure: { name: entry.name, kind, note: readNote(entry), isMirrored: false } };
}

function mirrored({ structure, conditions }: Definition): Definition {
  const { name, kind, note } = structure;
  return {
    structure: { name, kind: mirroredText(kind), note: mirroredNote(note), isMirrored: true },
    conditions: conditions.map(({ pawn, squares, isThere }) => ({
      pawn: pawn ^ BLACK,
      squares: squares.map((square) => square ^ RANK_BITS),
      isThere,
    })),
  };
}

/** In the file's order, each as it is written and then for the other colour. */
export function readStructures(file: GuideFile): Definition[] {
  return entriesIn(file, ['Game', ...ROWS.map(({ label }) => label)])
    .map(readDefinition)
    .flatMap((definition) => [definition, mirrored(definition)]);
}

let shipped: readonly Definition[] | undefined;

export function structureDefinitions(): readonly Definition[] {
  shipped ??= readStructures(guideFile('structures.txt'));
  return shipped;
}

/** The first in the guide that fits the pawns. */
export function structureOf(board: Board): Structure | undefined {
  const holds = ({ pawn, squares, isThere }: Condition): boolean =>
    squares.some((square) => board.squares[square] === pawn) === isThere;
  return structureDefinitions().find(({ conditions }) => conditions.every(holds))?.structure;
}
