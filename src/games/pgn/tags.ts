import type { Colour } from '../../chess/colour.js';
import { isStartFen } from '../../chess/fen.js';
import type { Ending, Flaw, Game, Player, Site } from '../game.js';
import { chesscomSpeedOf, parseTimeControl, type Speed, speedOf, type TimeControl } from '../timeControl.js';
import { parseDate } from './dates.js';
import { resultAt } from './results.js';
import { TAG, type Tags } from './tagPair.js';

/** A game that is still being read. */
export type Draft = { -readonly [Key in keyof Game]: Game[Key] };

const PLAYER_TAGS = {
  white: { name: TAG.White, rating: TAG.WhiteElo, title: TAG.WhiteTitle, computer: TAG.WhiteIsComp },
  black: { name: TAG.Black, rating: TAG.BlackElo, title: TAG.BlackTitle, computer: TAG.BlackIsComp },
} as const;

function readPlayer(tags: Tags, colour: Colour, site: Site | undefined): Player {
  const keys = PLAYER_TAGS[colour];
  const name = tags.get(keys.name)?.trim();
  const rating = Number(tags.get(keys.rating));
  if (name?.startsWith('lichess AI level')) return { kind: 'ai' };
  if (site === 'lichess' && (name === 'Anonymous' || name === '?')) return { kind: 'anonymous' };
  return {
    name: name === '' || name === '?' ? undefined : name,
    rating: rating > 0 && rating < 5000 ? Math.round(rating) : undefined,
    kind: tags.get(keys.title) === 'BOT' || tags.get(keys.computer) === 'Yes' ? 'bot' : 'human',
  };
}

/** Live and daily games are numbered apart, so a daily one's id starts with `d`. */
export function chesscomId(url: string): string | undefined {
  const [, kind, number] =
    /chess\.com\/(?:analysis\/)?(?:game\/)?(live|daily)?\/?(?:game\/)?(\d+)/i.exec(url) ?? [];
  return number && (kind === 'daily' ? `d${number}` : number);
}

function readSite(place: string): Site | undefined {
  if (place.includes('lichess.org')) return 'lichess';
  if (/chess\.com/i.test(place)) return 'chesscom';
  return /^[\s?*-]*$/.test(place) ? undefined : 'other';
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

/** PGN wants seconds, but people write `90+30` and `3+2` as they say them. Only a server's own tag is taken at its word. */
function readTimeControl(text: string, isFromServer: boolean): TimeControl | undefined {
  const control = parseTimeControl(text);
  if (!control || isFromServer) return control;
  const { baseSeconds, incrementSeconds, stages } = control;
  const isInMinutes = stages
    ? baseSeconds < 5 * stages[0].afterMove
    : Number.isInteger(incrementSeconds) && (baseSeconds < 30 || baseSeconds <= 4 * incrementSeconds);
  if (!isInMinutes) return control;
  return {
    ...control,
    baseSeconds: 60 * baseSeconds,
    stages: stages?.map((stage) => ({ ...stage, addedSeconds: 60 * stage.addedSeconds })),
  };
}

function readSpeed(
  text: string,
  control: TimeControl | undefined,
  site: Site | undefined,
): Speed | undefined {
  if (control) return site === 'chesscom' ? chesscomSpeedOf(control) : speedOf(control);
  const isDaily = site === 'lichess' ? text === '-' : text.startsWith('1/');
  return isDaily ? 'correspondence' : undefined;
}

function readRated(event: string): boolean | undefined {
  if (/\b(casual|unrated)\b/i.test(event)) return false;
  return /\brated\b/i.test(event) ? true : undefined;
}

function readEnding(termination: string, result: Game['result']): Ending {
  if (termination === 'Abandoned') return 'unplayed';
  if (termination === 'Time forfeit') return 'timeForfeit';
  if (termination.endsWith('won on time')) return 'flag';
  if (termination.endsWith('abandoned')) return 'left';
  if (result === 'draw') return 'draw';
  return result && (termination === 'Normal' || termination.endsWith('resignation'))
    ? 'resignation'
    : 'other';
}

function readFlaw(tags: Tags): Flaw | undefined {
  const variant = tags.get(TAG.Variant)?.trim() ?? '';
  if (!/^(|\?|standard|normal|regular|classical|chess|from position)$/i.test(variant)) return 'variant';
  const fen = tags.get(TAG.FEN)?.replace(/^[\s?-]*$/, '');
  const isSetUp = fen ? !isStartFen(fen) : /^from/i.test(variant);
  return isSetUp ? 'custom start' : undefined;
}

/** The game as far as its tags tell it. */
export function readTags(tags: Tags): Draft {
  const site = readSite(tags.get(TAG.Site) ?? '');
  const event = tags.get(TAG.Event) ?? '';
  const rated = readRated(event);
  const control = tags.get(TAG.TimeControl) ?? '';
  const timeControl = readTimeControl(
    control,
    site === 'lichess' ||
      site === 'chesscom' ||
      (rated !== undefined && /^(?:rated|casual|fics) /i.test(event)),
  );
  const result = resultAt(tags.get(TAG.Result)?.trim() ?? '', 0)?.result;
  return {
    site,
    id: readId(tags, site),
    playedAtMs: readTime(tags),
    players: { white: readPlayer(tags, 'white', site), black: readPlayer(tags, 'black', site) },
    rated,
    speed: readSpeed(control, timeControl, site),
    timeControl,
    result,
    ending: readEnding(tags.get(TAG.Termination) ?? '', result),
    flaw: readFlaw(tags),
    moves: [],
  };
}
