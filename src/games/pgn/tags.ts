import type { Colour } from '../../chess/colour.js';
import { isStartFen } from '../../chess/fen.js';
import type { Flaw, Game, Player, Site } from '../game.js';
import { isUuid } from '../sites.js';
import { parseDate } from './dates.js';
import { resultAt } from './results.js';
import { TAG, type Tags } from './tagPair.js';
import { isForfeitResult, readEnding } from './termination.js';
import type { Venue } from './venue.js';

/** A game that is still being read. */
export type Draft = { -readonly [Key in keyof Game]: Game[Key] };

const PLAYER_TAGS = {
  white: {
    name: TAG.White,
    rating: TAG.WhiteElo,
    title: TAG.WhiteTitle,
    computer: TAG.WhiteIsComp,
    type: TAG.WhiteType,
  },
  black: {
    name: TAG.Black,
    rating: TAG.BlackElo,
    title: TAG.BlackTitle,
    computer: TAG.BlackIsComp,
    type: TAG.BlackType,
  },
} as const;

function statedKind(tags: Tags, colour: Colour): Player['kind'] {
  const { title, computer, type } = PLAYER_TAGS[colour];
  if (tags.get(title) === 'BOT' || tags.get(computer)?.toLowerCase() === 'yes') return 'bot';
  return /^\s*(?:program|computer|engine)/i.test(tags.get(type) ?? '') ? 'ai' : 'human';
}

function readPlayer(tags: Tags, colour: Colour, site: Site | undefined, isComputerGame: boolean): Player {
  const keys = PLAYER_TAGS[colour];
  const name = tags.get(keys.name)?.trim();
  const rating = Number(tags.get(keys.rating));
  if (name?.startsWith('lichess AI level')) return { kind: 'ai' };
  if (site === 'lichess' && (name === 'Anonymous' || name === '?')) return { kind: 'anonymous' };
  return {
    name: name === '' || name === '?' ? undefined : name,
    rating: rating > 0 && rating < 5000 ? Math.round(rating) : undefined,
    kind: isComputerGame ? 'ai' : statedKind(tags, colour),
  };
}

const CHESSCOM_GAME =
  /chess\.com\/(?:[a-z]{2}(?:-[a-z]{2})?\/)?(?:analysis\/)?(?:game\/)?(live|daily)?\/?(?:game\/)?([\w-]+)/;

/** A UUID or a number. Live and daily games are numbered apart, so a daily one's number gets a `d` before it. */
export function chesscomId(url: string): string | undefined {
  const [, kind, id = ''] = CHESSCOM_GAME.exec(url.toLowerCase()) ?? [];
  if (/^\d+$/.test(id)) return kind === 'daily' ? `d${id}` : id;
  return isUuid(id) ? id : undefined;
}

function readId(tags: Tags, site: Site | undefined): string | undefined {
  if (site === 'chesscom') return chesscomId(tags.get(TAG.Link) ?? '');
  return site === 'lichess'
    ? (tags.get(TAG.GameId) ??
        /lichess\.org\/(?!analysis|training|practice)(\w{8})$/.exec(tags.get(TAG.Site) ?? '')?.[1])
    : undefined;
}

/** A file's games mostly share their dates, so the last one is remembered. */
const lastDate: { text: string; dayMs: number | undefined } = { text: '', dayMs: undefined };

function readDate(text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  if (text !== lastDate.text) Object.assign(lastDate, { text, dayMs: parseDate(text) });
  return lastDate.dayMs;
}

function readTime(tags: Tags): number | undefined {
  const dayMs =
    readDate(tags.get(TAG.UTCDate)) ?? readDate(tags.get(TAG.Date)) ?? readDate(tags.get(TAG.EventDate));
  const time = /^(\d\d?):(\d\d)(?::(\d\d))?/.exec(tags.get(TAG.UTCTime) ?? tags.get(TAG.Time) ?? '');
  if (dayMs === undefined || !time) return dayMs;
  return dayMs + 1000 * (Number(time[1]) * 3600 + Number(time[2]) * 60 + Number(time[3] ?? 0));
}

function readRated(event: string): boolean | undefined {
  if (/\b(casual|unrated)\b/i.test(event)) return false;
  return /\brated\b/i.test(event) ? true : undefined;
}

export function isStandardVariant(variant: string = ''): boolean {
  return /^(|\?|standard|normal|regular|classical|chess|from position)$/i.test(variant.trim());
}

function readFlaw(tags: Tags): Flaw | undefined {
  const variant = tags.get(TAG.Variant)?.trim() ?? '';
  if (!isStandardVariant(variant)) return 'variant';
  const fen = tags.get(TAG.FEN)?.replace(/^[\s?-]*$/, '');
  const isSetUp = fen ? !isStartFen(fen) : /^from/i.test(variant);
  return isSetUp ? 'custom start' : undefined;
}

/** Chess.com does not say which side was its bot or its coach. */
export function isAgainstComputer(event: string, link: string): boolean {
  return (
    /^(?:play )?vs\.? (?:coach|bot|computer)$|^computer opponent$/i.test(event) ||
    /chess\.com\/.*\bcomputer\//i.test(link)
  );
}

/** The game as far as its tags tell it, but for its time control. */
export function readTags(tags: Tags, { site, kind }: Venue): Draft {
  const event = tags.get(TAG.Event) ?? '';
  const written = tags.get(TAG.Result)?.trim() ?? '';
  const result = resultAt(written, 0)?.result;
  const isComputerGame =
    (site === 'chesscom' || kind === 'unnamed') && isAgainstComputer(event, tags.get(TAG.Link) ?? '');
  const players = {
    white: readPlayer(tags, 'white', site, isComputerGame),
    black: readPlayer(tags, 'black', site, isComputerGame),
  };
  const isForfeit = (result === undefined || written.length > 3) && isForfeitResult(written);
  return {
    site,
    id: readId(tags, site),
    round: kind === 'server' ? undefined : Number.parseInt(tags.get(TAG.Round) ?? '', 10) || undefined,
    playedAtMs: readTime(tags),
    players,
    rated: readRated(event),
    speed: undefined,
    timeControl: undefined,
    result,
    ending: isForfeit ? 'forfeit' : readEnding(tags.get(TAG.Termination) ?? '', result, players),
    flaw: readFlaw(tags),
    moves: [],
  };
}
