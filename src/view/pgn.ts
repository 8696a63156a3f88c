import { byColour, type Colour } from '../chess/colour.js';
import type { Ply } from '../chess/line.js';
import type { Book } from '../coach/book/book.js';
import { variationsOf } from '../coach/book/toVariations.js';
import type { Mistake } from '../coach/mistakes/mistake.js';
import type { PlayedVariation } from '../coach/openings/variations.js';
import type { Suggestion } from '../coach/suggest/suggestion.js';
import type { Variation } from '../games/pgn/chapter.js';
import { writeChapter } from '../games/pgn/writeChapter.js';
import { reasonText } from './mistakeWords.js';
import { plainText, printable } from './plain.js';
import { colourName, counted, percent } from './words.js';

interface Heading {
  readonly title: string;
  readonly player: string;
  readonly colour: Colour;
}

/**
 * Lichess drops `Orientation` from what a study imports. It faces the side that has the importer's name, or
 * else the side to move at the end, so the player is named, and main lines end with the opponent's move.
 */
function studyChapter(
  { title, player, colour }: Heading,
  variations: readonly Variation[],
  comment?: string,
): string {
  const names = byColour((side) => (side === colour ? printable(player) : '?'));
  const tags = {
    Event: printable(title),
    Site: '?',
    Date: '????.??.??',
    Round: '?',
    White: names.white,
    Black: names.black,
    Result: '*',
    ChapterName: printable(title),
    Orientation: colour,
  };
  return writeChapter({ tags, comment, variations });
}

/** A comment stands wherever the games divide. */
export function repertoirePgn(
  player: string,
  colour: Colour,
  variations: readonly PlayedVariation[],
): string {
  const commented = (choices: readonly PlayedVariation[], parentGames: number): Variation[] =>
    choices.map(({ ply, games, score, next }) => ({
      ply,
      comment: games === parentGames ? undefined : `${counted(games, 'game')}, you score ${percent(score)}`,
      next: commented(next, games),
    }));
  return studyChapter(
    { title: `${player} as ${colourName(colour)}`, player, colour },
    commented(variations, 0),
  );
}

export function bookPgn(
  player: string,
  book: Book,
  name: string = `Book for ${colourName(book.colour)}`,
): string {
  const { colour, preface } = book;
  const parts = variationsOf(book);
  return parts
    .map((variations, i) => {
      const title = `${name}${parts.length > 1 ? `, part ${i + 1}` : ''}`;
      return studyChapter({ title, player, colour }, variations, i === 0 ? preface : undefined);
    })
    .join('');
}

export function suggestionPgn(
  player: string,
  { name, colour, line, branchPly, replies }: Suggestion,
): string {
  const endings = (replies?.likely ?? []).map(({ ply, share, answer, sequel }, i): Variation => {
    const comment = `${percent(share)} of opponents`;
    if (i === 0 && !sequel) return { ply, comment: `${comment}. Play ${answer.san}`, next: [] };
    return { ply, comment, next: [{ ply: answer, next: sequel ? [{ ply: sequel, next: [] }] : [] }] };
  });
  const variations = line.reduceRight(
    (next: readonly Variation[], ply) => [
      { ply, comment: ply.index === branchPly ? 'Your move' : undefined, next },
    ],
    endings,
  );
  return studyChapter({ title: name, player, colour }, variations);
}

const SHOWN_ENGINE_PLIES = 8;
const NAGS = { mistake: 2, dubious: 6 };

function chain(plies: readonly Ply[], last: readonly Variation[] = []): readonly Variation[] {
  return plies.reduceRight((next: readonly Variation[], ply) => [{ ply, next }], last);
}

/** A chapter for each: the better move with the engine's line, and the mistake as a variation. */
export function mistakesPgn(
  chapters: readonly { readonly title: string; readonly mistake: Mistake }[],
): string {
  return chapters
    .map(({ title, mistake }) => {
      const { line, played, better, judgement, engineLines } = mistake;
      const sequel = (plies: readonly Ply[]): readonly Variation[] =>
        chain(plies.slice(1, SHOWN_ENGINE_PLIES));
      const nags = [judgement.verdict === 'mistake' ? NAGS.mistake : NAGS.dubious];
      const choices = [
        { ply: better, comment: 'The move to find', next: sequel(engineLines.better) },
        { ply: played, nags, comment: plainText(reasonText(mistake)), next: sequel(engineLines.played) },
      ];
      return studyChapter({ title, player: '?', colour: better.before.colourToMove }, chain(line, choices));
    })
    .join('');
}
