import { Failure } from '../problem.js';

const PROFILE_ADDRESS = /^(?:https?:\/\/)?(?:www\.)?lichess\.org\/@\/([^/?#]+).*$/i;
// A few old accounts end in `_` or `-`, which Lichess no longer gives out.
const USERNAME = /^[a-z0-9][\w-]{1,29}$/i;

/** A Lichess name as people type it: with spaces around it, an `@`, or as the profile's address. */
export function parseUsername(typed: string): string {
  const name = typed.trim().replace(PROFILE_ADDRESS, '$1').replace(/^@/, '');
  if (!USERNAME.test(name)) throw new Failure({ kind: 'invalidName', typed });
  return name;
}
