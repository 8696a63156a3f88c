import { type ByColour, byColour, COLOURS, type Colour, moverAt, opposite } from '../../../chess/colour.js';
import { everyMoveIn, type ReadChapter } from '../../../games/pgn/readChapters.js';
import { sum } from '../../../stats/describe.js';
import { groupBy } from '../../../stats/group.js';

/** A repertoire has one move for its owner and many for the opponent, and its lines end on the owner's move. */
interface Signs {
  readonly alternatives: ByColour<number>;
  readonly endings: ByColour<number>;
}

/** Lichess's, Chess Forge's, and such as `ChesstempoRepertoireColour`. */
const COLOUR_TAG =
  /^(?:(?:Board)?Orientation|(?:Training)?Side|Repertoire|PlayAs)$|Colou?r$|RepertoireSide$/i;
const MIN_ALTERNATIVES = 3;
/** The opponent must have this many times the owner's alternatives. */
const CLEAR_RATIO = 1.5;
const CLEAR_ENDINGS = 0.8;
const MIXED = { lines: 20, share: 0.3 };

/** By position, since a file may give each line a chapter of its own. */
function signsOf(chapters: readonly ReadChapter[]): Signs {
  const signs = { alternatives: { white: 0, black: 0 }, endings: { white: 0, black: 0 } };
  const moves = chapters.flatMap(everyMoveIn);
  const choices = groupBy(moves, ({ before }) => before);
  for (const chosen of choices.values()) {
    const reached = new Set(chosen.map(({ after }) => after));
    const mover = moverAt(chosen[0].index);
    signs.alternatives[mover] += reached.size - 1;
    signs.endings[mover] += [...reached].filter((position) => !choices.has(position)).length;
  }
  return signs;
}

function statedColour({ tags }: ReadChapter): Colour | undefined {
  const values = Object.entries(tags).flatMap(([name, value]) =>
    COLOUR_TAG.test(name) ? value.trim().toLowerCase() : [],
  );
  return values.flatMap((value) => COLOURS.filter((colour) => value === colour || value === colour[0])).at(0);
}

function statedColours(chapters: readonly ReadChapter[]): Colour[] {
  const stated = new Set(chapters.map(statedColour));
  return COLOURS.filter((colour) => stated.has(colour));
}

/** Nothing unless it is clear. */
export function ownerOf(chapters: readonly ReadChapter[]): Colour | undefined {
  const { alternatives, endings } = signsOf(chapters);
  const lines = sum(Object.values(endings));
  const shown = COLOURS.find(
    (colour) =>
      alternatives[opposite(colour)] >= Math.max(MIN_ALTERNATIVES, CLEAR_RATIO * alternatives[colour]) &&
      endings[colour] >= CLEAR_ENDINGS * lines,
  );
  const stated = statedColours(chapters);
  if (stated.length !== 1) return stated.length === 0 ? shown : undefined;
  // Lichess faces every new chapter towards White, and many an author leaves it so.
  const isDoubtful =
    stated[0] === 'white' && shown === 'black' && chapters.some(({ tags }) => tags.ChapterURL);
  return isDoubtful ? undefined : stated[0];
}

/** Whether one tree holds what the author plays with either colour. */
export function isForBothColours(chapters: readonly ReadChapter[]): boolean {
  const { endings } = signsOf(chapters);
  const lines = endings.white + endings.black;
  const shares = byColour((colour) => endings[colour] / lines);
  return (
    statedColours(chapters).length === 0 &&
    lines >= MIXED.lines &&
    Math.min(shares.white, shares.black) >= MIXED.share
  );
}

/** Only where some chapters with moves face each way does a chapter's side say whose it is. */
export function chaptersFacingAway(chapters: readonly ReadChapter[], colour: Colour): Set<ReadChapter> {
  const withMoves = chapters.filter(({ next }) => next.length > 0);
  const isForBoth = statedColours(withMoves).length === COLOURS.length;
  return new Set(isForBoth ? withMoves.filter((chapter) => statedColour(chapter) === opposite(colour)) : []);
}
