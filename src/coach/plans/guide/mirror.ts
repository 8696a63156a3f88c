import { opposite } from '../../../chess/colour.js';
import type { Note, NotePart } from './note.js';

/** Turning the ranks over also changes the colour of every square. */
const OPPOSITES: Record<string, string> = {
  White: 'Black',
  Black: 'White',
  light: 'dark',
  dark: 'light',
  Light: 'Dark',
  Dark: 'Light',
};
const SIDED_WORD = new RegExp(`\\b(?:${Object.keys(OPPOSITES).join('|')})\\b`, 'g');

/** The same words, for a board on which the players have changed places. */
export function mirroredText(text: string): string {
  return text
    .replace(SIDED_WORD, (word) => OPPOSITES[word])
    .replace(/(?<=[a-h])[1-8]\b/g, (rank) => String(9 - Number(rank)));
}

function mirroredPart(part: NotePart): NotePart {
  if (part.kind === 'plan') return { ...part, colour: opposite(part.colour), san: mirroredText(part.san) };
  return part.kind === 'words' ? { ...part, text: mirroredText(part.text) } : part;
}

export function mirroredNote({ name, parts }: Note): Note {
  return { name, parts: parts.map(mirroredPart) };
}
