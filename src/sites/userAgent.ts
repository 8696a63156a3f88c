import { VERSION } from '../base/package.js';

/** Lichess answers 404 to an agent that holds any of these, taking it for a crawler. It matches case. */
const CRAWLER_WORDS = /undici|axios|curl|wget|okhttp|python-requests|Discordbot/g;

export function userAgent(contact: string | undefined): string {
  const note = `chess opening coach${contact ? `; ${contact}` : ''}`;
  return `Tabiya/${VERSION} (${note.replace(CRAWLER_WORDS, (word) => word.toUpperCase())})`;
}
