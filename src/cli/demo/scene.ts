import { type Colour, moverAt } from '../../chess/colour.js';
import type { Line } from '../../chess/line.js';
import type { Reply, RichText } from '../../view/reply.js';

/** The end of a line, as one side sees it. */
export interface ScenePosition {
  readonly line: Line;
  readonly colour: Colour;
}

export function toMove(line: Line): ScenePosition {
  return { line, colour: moverAt(line.length) };
}

/** One of the bot's replies, with the story's words before it. */
export interface Beat {
  /** What its picture is saved as. */
  readonly name: string;
  readonly narration: RichText;
  readonly reply: Reply;
  /** The terminal has no pictures, so it draws this position in letters. */
  readonly position?: ScenePosition;
}

export interface Scene {
  readonly title: string;
  /** How a member gets there. */
  readonly command: string;
  readonly beats: readonly Beat[];
}
