import type { ControlNote } from '../base/problem.js';
import { HOUR_MS } from '../base/time.js';
import type { Colour } from '../chess/colour.js';
import type { GameCounts, Shortfall } from '../coach/player/sample.js';
import { SITES } from '../games/sites.js';
import type { TimeControl } from '../games/timeControl.js';
import { type Peers, STRONG_FROM } from '../model/tree/peers.js';
import { sum } from '../stats/describe.js';
import { rankBy } from '../stats/group.js';

/** `1,234`. The first use of a locale takes a fortieth of a report's time, and a whole number needs none. */
export function numberText(value: number): string {
  return Number.isInteger(value)
    ? String(value).replace(/\B(?=(\d{3})+$)/g, ',')
    : value.toLocaleString('en');
}

export function counted(count: number, one: string, many: string = `${one}s`): string {
  return `${numberText(count)} ${count === 1 ? one : many}`;
}

export function percent(share: number): string {
  return `${Math.round(100 * share)}%`;
}

export function seconds(amount: number): string {
  return `${amount.toFixed(1)} s`;
}

/** `1:24`. */
export function clockTime(amount: number): string {
  const whole = Math.round(amount);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, '0')}`;
}

/** `10 minutes`, `3 days`. */
export function duration(ms: number): string {
  const minutes = ms / 60_000;
  const hours = ms / HOUR_MS;
  if (minutes < 1) return counted(Math.max(1, Math.ceil(ms / 1000)), 'second');
  if (minutes < 90) return counted(Math.round(minutes), 'minute');
  return hours < 18 ? counted(Math.round(hours), 'hour') : counted(Math.round(hours / 24), 'day');
}

/** `40% of 96 MB, about 12 seconds left`; of a pipe, only what has been read. */
export function shareWords(doneBytes: number, allBytes: number, spentMs: number): string {
  const megabytes = (bytes: number): string => `${Math.round(bytes / 1e6).toLocaleString('en')} MB`;
  if (!(doneBytes > 0 && allBytes >= doneBytes && Number.isFinite(allBytes))) return megabytes(doneBytes);
  return `${percent(doneBytes / allBytes)} of ${megabytes(allBytes)}, about ${duration((spentMs * (allBytes - doneBytes)) / doneBytes)} left`;
}

export function listed(
  items: readonly string[],
  type: 'conjunction' | 'disjunction' = 'conjunction',
): string {
  return new Intl.ListFormat('en-GB', { type }).format(items);
}

export function colourName(colour: Colour): string {
  return colour === 'white' ? 'White' : 'Black';
}

export function shortened(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

/** `3+2`, as players say it. */
export function timeControlName({ baseSeconds, incrementSeconds, delaySeconds }: TimeControl): string {
  const minutes = { 15: '¼', 30: '½', 45: '¾' }[baseSeconds] ?? Number((baseSeconds / 60).toFixed(2));
  return delaySeconds ? `${minutes} d${delaySeconds}` : `${minutes}+${incrementSeconds}`;
}

/** `blitz players rated 1400–1700`. */
export function peersName({ speedGroup, from, to }: Peers): string {
  const players = speedGroup ? `${speedGroup} players` : 'players';
  if (from === undefined)
    return to === undefined ? `${players} of all ratings` : `${players} rated under ${to}`;
  return to === undefined ? `${players} rated ${from} and over` : `${players} rated ${from}–${to}`;
}

export const STRONG_PLAYERS: string = `Strong players are masters, and online players rated ${STRONG_FROM} and over.`;

const SKIP_WORDS: Record<string, [one: string, many: string]> = {
  variant: ['variant', 'variants'],
  'custom start': ['custom start', 'custom starts'],
  'illegal move': ['with an illegal move', 'with an illegal move'],
  bot: ['against a bot', 'against bots'],
  ai: ['against the computer', 'against the computer'],
  anonymous: ['against a guest', 'against guests'],
  'two results': ['with two results', 'with two results'],
  'no moves': ['without moves', 'without moves'],
  'no clocks': ['without clocks', 'without clocks'],
  'unknown time control': ['with an unknown time control', 'with an unknown time control'],
  'other time control': ['in another time control', 'in other time controls'],
};

export const CONTROL_NOTES: Record<ControlNote, string> = {
  missing: 'there is no TimeControl tag, and the times do not show one',
  unreadable: 'the TimeControl tag cannot be read for certain, and the times do not show one',
  contradicted: 'the clocks do not fit the TimeControl tag',
  inferred: 'the time control is inferred from the clocks',
};

const NAMED_FAULTS = 3;

function shortfallWords(kind: Shortfall['kind'], site: string): string {
  if (kind === 'stillLoading') return `More are on their way from ${site}, and this reply will be updated.`;
  const causes = {
    siteBusy: `${site} is busy`,
    siteUnreachable: `${site} stopped answering`,
    siteFault: `${site} had an internal error`,
    siteRefused: `${site} refused the download`,
    queueFull: `The queue for ${site} is full`,
    pastDeadline: `The wait for ${site} was too long`,
    diskFull: "The bot's disk is full",
  };
  return `${causes[kind]}, so some games may be missing: ask again later.`;
}

/** `212 games used, 9 skipped (6 berserk, 3 without clocks)`. The brief form lacks only the brackets. */
export function gamesFooter(counts: GameCounts, form: 'full' | 'brief' = 'full'): string {
  const { used, skipped, faults = [], shortfall, shortfallSite } = counts;
  const reasons = rankBy(Object.entries(skipped), ([, count]) => count).map(([reason, count]) =>
    counted(count, ...(SKIP_WORDS[reason] ?? [reason, reason])),
  );
  const why = form === 'full' ? ` (${reasons.join(', ')})` : '';
  const skips = reasons.length > 0 ? `, ${numberText(sum(Object.values(skipped)))} skipped${why}` : '';
  const warning =
    shortfall && shortfallSite ? `. ${shortfallWords(shortfall, SITES[shortfallSite].name)}` : '';
  const named =
    faults.length > 0
      ? `. Check ${faults.slice(0, NAMED_FAULTS).join('; ')}${faults.length > NAMED_FAULTS ? '; and more' : ''}`
      : '';
  return `${counted(used, 'game')} used${skips}${named}${warning}`;
}

export function timesWords(count: number): string {
  return ['never', 'once', 'twice'][count] ?? `${count} times`;
}

/** `Ann, Bo and 3 more`. */
export function namesWords(names: readonly string[], most: number): string {
  return listed(names.length > most ? [...names.slice(0, most), `${names.length - most} more`] : names);
}

/** `09:00, Europe/Berlin time`. */
export function hourWords(hour: number, timeZone: string): string {
  return `${String(hour).padStart(2, '0')}:00, ${timeZone} time`;
}
