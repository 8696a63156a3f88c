import { moverAt } from '../../chess/colour.js';
import type { Chapter, Variation } from './chapter.js';

const ROW_WIDTH = 80;

/** PGN has no escape for a line break in a tag, or for a brace in a comment. */
function tagRow([name, value]: [string, string]): string {
  return `[${name} "${value.replace(/\p{Cc}/gu, ' ').replace(/["\\]/g, '\\$&')}"]`;
}

function commentWords(comment: string | undefined): string[] {
  return comment ? [`{ ${comment.replaceAll('}', ')')} }`] : [];
}

function moveWords({ ply, comment, startingComment, nags = [] }: Variation, isResumed: boolean): string[] {
  const number = Math.floor(ply.index / 2) + 1;
  const words = commentWords(startingComment);
  if (moverAt(ply.index) === 'white') words.push(`${number}.`);
  else if (isResumed || startingComment) words.push(`${number}...`);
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

export function writeChapter({ tags, comment, variations }: Chapter): string {
  const words = [...commentWords(comment), ...variationWords(variations), tags.Result ?? '*'];
  return [...Object.entries(tags).map(tagRow), '', ...inRows(words), '', ''].join('\n');
}
