import type { Site } from '../game.js';
import { TAG, type Tags } from './tagPair.js';

/** Where a game was played. Its ratings, its speed and the rules of its clock follow from this. */
export interface Venue {
  readonly site: Site | undefined;
  /** `unnamed` is for a game whose tags name no place. */
  readonly kind: 'server' | 'board' | 'unnamed';
}

const LICHESS: Venue = { site: 'lichess', kind: 'server' };
const CHESSCOM: Venue = { site: 'chesscom', kind: 'server' };
const OTHER_SERVER: Venue = { site: 'other', kind: 'server' };
/** A Lichess game that has lost its address. */
const UNNAMED_SERVER: Venue = { site: undefined, kind: 'server' };
const BOARD: Venue = { site: 'other', kind: 'board' };
const UNNAMED: Venue = { site: undefined, kind: 'unnamed' };

const LICHESS_EVENT = /^(?:rated|casual) \w+ (?:game|tournament|swiss|arena)/i;
/** Lichess only shows these games. */
const LICHESS_PAGE = /lichess\.org\/(?:study|broadcast|analysis|training|practice)/i;
/** Databases put INT where a country would stand. */
const SERVER =
  /\bINT$|\b(?:fics|freechess|icc|chessclub\.com|playchess|chess24|tornelo|chessarena|chesskid|internet|online)\b/i;
/** A town may have a hall called the ICC. */
const COUNTRY = /\s(?!INT|ICC)[A-Z]{3}$/;

export function readVenue(tags: Tags): Venue {
  const place = tags.get(TAG.Site)?.trim() ?? '';
  const event = tags.get(TAG.Event) ?? '';
  const isUnnamed = place === '' || /^[?*-]*$/.test(place);
  if (isUnnamed || LICHESS_PAGE.test(place)) {
    if (LICHESS_EVENT.test(event)) return UNNAMED_SERVER;
    if (/^fics /i.test(event)) return OTHER_SERVER;
    return isUnnamed && tags.get(TAG.BroadcastURL) === undefined ? UNNAMED : BOARD;
  }
  if (/lichess\.org(?! INT)/i.test(place))
    return tags.get(TAG.BroadcastURL) === undefined ? LICHESS : OTHER_SERVER;
  if (/chess\.com/i.test(place))
    return `${place} ${tags.get(TAG.Link)}`.includes('chess.com/events') ? BOARD : CHESSCOM;
  return SERVER.test(place) && !COUNTRY.test(place) ? OTHER_SERVER : BOARD;
}
