import { DAY_MS } from '../base/time.js';
import type { Colour } from '../chess/colour.js';
import type { GameRef } from '../coach/player/gameRef.js';
import { gameUrl } from './links.js';
import { link, type Span } from './reply.js';
import { shortened } from './words.js';

const NAME_LENGTH = 24;

/** Its date, as a link where it is on a site. With `ply`, the link opens it after that many. */
export function gameSpan(game: GameRef, colour: Colour, ply?: number): Span {
  const date = game.day === undefined ? '' : dateWords(game.day);
  const url = gameUrl(game, colour, ply);
  const label = `${date} against ${shortened(game.opponent ?? '?', NAME_LENGTH)}`.trim();
  return url ? link(date || label, url) : label;
}

/** `day` counts from 1970. */
export function dateWords(day: number): string {
  return new Date(day * DAY_MS).toISOString().slice(0, 10);
}

const DAY_FORMAT = { weekday: 'long', day: 'numeric', month: 'long', timeZone: 'UTC' } as const;

/** `Thursday 5 March`. */
export function dayWords(day: number): string {
  return new Date(day * DAY_MS).toLocaleDateString('en-GB', DAY_FORMAT).replace(',', '');
}
