import { Failure } from '../base/problem.js';
import { ONLINE_SITES, type OnlineSite, SITES } from '../games/sites.js';

// Loose enough for both sites: a few old accounts end in `_` or `-`.
const USERNAME = /^\w[\w-]{1,29}$/;

/** A name as people type it: with spaces around it, an `@`, or as the profile's address, which also tells the site. */
export function parseUsername(typed: string): { name: string; site?: OnlineSite } {
  // Discord users wrap an address in angle brackets to hide its preview.
  const text = typed
    .replace(/\p{Cf}/gu, '')
    .trim()
    .replace(/^<(.*)>$/, '$1');
  const site = ONLINE_SITES.find((each) => SITES[each].profileAddress.test(text));
  const name = (site && SITES[site].profileAddress.exec(text)?.[1]) ?? text.replace(/^@\s*/, '');
  if (!USERNAME.test(name)) throw new Failure({ kind: 'invalidName', typed });
  return { name, site };
}
