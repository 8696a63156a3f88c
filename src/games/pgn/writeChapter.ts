import { byColour, type Colour, moverAt } from '../../chess/colour.js';
import type { PlacedSan } from '../../chess/notation.js';
import { withoutBraces } from './braces.js';

export interface Variation {
  readonly ply: PlacedSan;
  readonly comment?: string;
  /** Numeric annotation glyphs: 1 is `!`, 2 is `?`, and so on. */
  readonly nags?: readonly number[];
  /** The first goes on with the main line. */
  readonly next: readonly Variation[];
}

interface Chapter {
  readonly title: string;
  /** Who has `colour`, the side that the board faces. */
  readonly player: string;
  readonly colour: Colour;
  /** Unless it starts from the first move. */
  readonly fen?: string;
  /** Before the first move. */
  readonly comment?: string;
  readonly variations: readonly Variation[];
  /** Of a game that is over. */
  readonly result?: '1-0' | '0-1' | '1/2-1/2';
}

const ROW_WIDTH = 80;

/** PGN has no escape for a line break in a tag, and direction characters would reorder the row. */
function tagRow([name, value]: [string, string]): string {
  return `[${name} "${value.replace(/[\p{Cc}\p{Bidi_Control}\p{Cs}]/gu, ' ').replace(/["\\]/g, '\\$&')}"]`;
}

function commentWords(comment: string | undefined): string[] {
  return comment ? [`{ ${withoutBraces(comment)} }`] : [];
}

function moveWords({ ply, comment, nags = [] }: Variation, isResumed: boolean): string[] {
  const number = Math.floor(ply.index / 2) + 1;
  const words: string[] = [];
  if (moverAt(ply.index) === 'white') words.push(`${number}.`);
  else if (isResumed) words.push(`${number}...`);
  return [...words, ply.san, ...nags.map((nag) => `$${nag}`), ...commentWords(comment)];
}

function variationWords(variations: readonly Variation[]): string[] {
  const words: string[] = [];
  let isResumed = true;
  for (let choices = variations; choices.length > 0; choices = choices[0].next) {
    const [main, ...others] = choices;
    words.push(...moveWords(main, isResumed));
    for (const other of others) words.push('(', ...variationWords([other]), ')');
    isResumed = others.length > 0 || main.comment !== undefined;
  }
  return words;
}

function inRows(words: readonly string[]): string[] {
  const rows = [words[0]];
  for (const word of words.slice(1)) {
    if (rows[rows.length - 1].length + word.length < ROW_WIDTH) rows[rows.length - 1] += ` ${word}`;
    else rows.push(word);
  }
  return rows;
}

/**
 * Lichess drops `Orientation` from what a study imports. It faces the side that has the importer's name, or
 * else the side to move at the end, so the player is named.
 */
export function writeChapter({ title, player, colour, fen, comment, variations, result }: Chapter): string {
  const names = byColour((side) => (side === colour ? player : '?'));
  const tags = {
    Event: title,
    Site: '?',
    Date: '????.??.??',
    Round: '?',
    White: names.white,
    Black: names.black,
    Result: result ?? '*',
    ChapterName: title,
    Orientation: colour,
    ...(fen && { SetUp: '1', FEN: fen }),
  };
  const words = [...commentWords(comment), ...variationWords(variations), tags.Result];
  return [...Object.entries(tags).map(tagRow), '', ...inRows(words), '', ''].join('\n');
}
