import type { OnlineSite } from '../games/game.js';
import { Failure } from '../problem.js';

const PROFILE_ADDRESSES: readonly [OnlineSite, RegExp][] = [
  ['lichess', /^(?:https?:\/\/)?(?:www\.)?lichess\.org\/(?:[a-z]{2}\/)?@\/([^/?#]+)/i],
  [
    'chesscom',
    /^(?:https?:\/\/)?(?:www\.|api\.)?chess\.com\/(?:[a-z-]{2,5}\/)?(?:member|player|stats\/[\w/]+|games\/archive)\/([^/?#]+)/i,
  ],
];
// Loose enough for both sites: a few old accounts end in `_` or `-`.
const USERNAME = /^\w[\w-]{1,29}$/;

/** A name as people type it: with spaces around it, an `@`, or as the profile's address, which also tells the site. */
export function parseUsername(typed: string): { name: string; site?: OnlineSite } {
  // Discord users wrap an address in angle brackets to hide its preview.
  const text = typed
    .replace(/\p{Cf}/gu, '')
    .trim()
    .replace(/^<(.*)>$/, '$1');
  const [site, address] = PROFILE_ADDRESSES.find(([, pattern]) => pattern.test(text)) ?? [];
  const name = address?.exec(text)?.[1] ?? text.replace(/^@\s*/, '');
  if (!USERNAME.test(name)) throw new Failure({ kind: 'invalidName', typed });
  return { name, site };
}
