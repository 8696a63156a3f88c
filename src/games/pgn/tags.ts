import { byColour, type Colour } from '../../chess/colour.js';
import { isStartFen } from '../../chess/fen.js';
import type { Ending, Flaw, Game, Player, Site } from '../game.js';
import { parseTimeControl, type Speed, speedOf } from '../timeControl.js';

type Tags = ReadonlyMap<string, string>;

const RESULTS = new Map<string | undefined, Game['result']>([
  ['1-0', 'white'],
  ['0-1', 'black'],
  ['1/2-1/2', 'draw'],
  ['½-½', 'draw'],
]);

const PLAYER_TAGS = {
  white: { name: 'White', rating: 'WhiteElo', title: 'WhiteTitle', computer: 'WhiteIsComp' },
  black: { name: 'Black', rating: 'BlackElo', title: 'BlackTitle', computer: 'BlackIsComp' },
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

function readSource(tags: Tags): { site?: Site; id?: string } {
  const place = tags.get('Site') ?? '';
  if (/chess\.com/i.test(place)) return { site: 'chesscom', id: /\d+$/.exec(tags.get('Link') ?? '')?.[0] };
  if (!place.includes('lichess.org')) return { site: place === '' || place === '?' ? undefined : 'other' };
  return { site: 'lichess', id: tags.get('GameId') ?? /lichess\.org\/(\w{8})$/.exec(place)?.[1] };
}

/** Unknown parts of a date count as the first month or day. */
function readTime(tags: Tags): number | undefined {
  const date = /^(\d{4})(?:[.\-/](\d\d?)(?:[.\-/](\d\d?))?)?/.exec(
    tags.get('UTCDate') ?? tags.get('Date') ?? '',
  );
  if (!date) return undefined;
  const time = /^(\d\d?):(\d\d):(\d\d)/.exec(tags.get('UTCTime') ?? tags.get('Time') ?? '');
  const seconds = time ? Number(time[1]) * 3600 + Number(time[2]) * 60 + Number(time[3]) : 0;
  return Date.UTC(Number(date[1]), Number(date[2] ?? 1) - 1, Number(date[3] ?? 1)) + seconds * 1000;
}

function readSpeed(control: string, site: Site | undefined): Speed | undefined {
  const timeControl = parseTimeControl(control);
  if (timeControl) return speedOf(timeControl);
  return (site === 'lichess' ? control === '-' : control.startsWith('1/')) ? 'correspondence' : undefined;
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
  const variant = tags.get('Variant') ?? '';
  if (!/^(|standard|normal|chess|from position)$/i.test(variant)) return 'variant';
  const fen = tags.get('FEN');
  return (fen ? !isStartFen(fen) : /^from/i.test(variant)) ? 'custom start' : undefined;
}

/** The game as far as its tags tell it. `closingResult` is the one after the moves. */
export function readTags(tags: Tags, closingResult: string | undefined): Game {
  const { site, id } = readSource(tags);
  const control = tags.get('TimeControl') ?? '';
  const result = RESULTS.get(tags.get('Result')) ?? RESULTS.get(closingResult);
  return {
    site,
    id,
    playedAtMs: readTime(tags),
    players: byColour((colour) => readPlayer(tags, colour, site)),
    rated: readRated(tags.get('Event') ?? ''),
    speed: readSpeed(control, site),
    timeControl: parseTimeControl(control),
    result,
    ending: readEnding(tags.get('Termination') ?? '', result),
    flaw: readFlaw(tags),
    moves: [],
  };
}
