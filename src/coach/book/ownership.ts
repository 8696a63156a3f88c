import { type ByColour, byColour, COLOURS, type Colour, moverAt, opposite } from '../../chess/colour.js';
import type { Chapter, Variation } from '../../games/pgn/chapter.js';
import { sum } from '../../stats/describe.js';

/** A repertoire has one move for its owner and many for the opponent, and its lines end on the owner's move. */
export interface Signs {
  readonly alternatives: ByColour<number>;
  readonly endings: ByColour<number>;
}

const MIN_ALTERNATIVES = 3;
/** The opponent must have this many times the owner's alternatives. */
const CLEAR_RATIO = 1.5;
const CLEAR_ENDINGS = 0.8;
const MIXED = { lines: 20, share: 0.3 };

export function signsIn(trees: readonly (readonly Variation[])[]): Signs {
  const alternatives = { white: 0, black: 0 };
  const endings = { white: 0, black: 0 };
  const waiting = [...trees];
  for (const choices of waiting) {
    for (const [i, { ply, next }] of choices.entries()) {
      if (i > 0) alternatives[moverAt(ply.index)]++;
      if (next.length === 0) endings[moverAt(ply.index)]++;
      else waiting.push(next);
    }
  }
  return { alternatives, endings };
}

function signsOf(chapters: readonly Chapter[]): Signs {
  return signsIn(chapters.map(({ variations }) => variations));
}

/** By Lichess's tag or Chess Forge's. */
function statedColours(chapters: readonly Chapter[]): Colour[] {
  const stated = chapters.map(({ tags }) => (tags.Orientation ?? tags.TrainingSide)?.toLowerCase());
  return COLOURS.filter((colour) => stated.includes(colour));
}

/** Nothing unless it is clear. */
export function ownerOf(chapters: readonly Chapter[]): Colour | undefined {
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
export function isForBothColours(chapters: readonly Chapter[]): boolean {
  const { endings } = signsOf(chapters);
  const lines = endings.white + endings.black;
  const shares = byColour((colour) => endings[colour] / lines);
  return (
    statedColours(chapters).length === 0 &&
    lines >= MIXED.lines &&
    Math.min(shares.white, shares.black) >= MIXED.share
  );
}

/** Only where some chapters face each way does a chapter's side say whose it is. */
export function chaptersFacingAway(chapters: readonly Chapter[], colour: Colour): Set<Chapter> {
  const withMoves = chapters.filter(({ variations }) => variations.length > 0);
  const isForBoth = statedColours(withMoves).length === COLOURS.length;
  return new Set(
    isForBoth ? withMoves.filter((chapter) => statedColours([chapter])[0] === opposite(colour)) : [],
  );
}
