import { sum } from '../stats/describe.js';
import { parseTimeControl, slashedControl, type TimeControl, type TimePeriod } from './timeControl.js';

/** A time control as its tag has it. */
export interface WrittenControl {
  /** Without a unit, its times are taken for seconds here. */
  readonly control: TimeControl;
  readonly hasUnit: boolean;
}

const MAX_CHARACTERS = 300;
const USUAL_FIRST_MOVES = 40;
/** `40/2, SD/1` is in hours. */
const MOST_HOURS = 3;

const SECONDS = String.raw`(?:s|sec\w*|se[gk]\w*|"|″|'')(?![a-z])`;
const MINUTES = `(?:m|mn|min\\w*|['′](?!'))(?![a-z])`;
const HOURS = `(?:h|hrs?|hours?|heures?|horas?|ore|std|stunden?|uur|timer?|timmar|godzin\\w*)(?![a-z])`;
const MOVES = '(?:moves?|mov\\w*|mvs?|z[uü]e?gen?|jugadas|coups|zetten|mosse|lances)(?![a-z])';

const FROM_MOVE =
  /(?:from|starting(?: \w+)?|after|desde|ab|à partir du|vanaf)\s+(?:the |el |dem )?(?:(?:move|mov|zug|coup|zet|jugada)\.?\s*(\d+)|(\d+)(?:st|\.)? (?:move|zug)\b)/;
const DELAY = new RegExp(
  String.raw`(?:(?<![a-z])t?d|delay|bronstein)[\s:/]*(\d+)(?:\s*${SECONDS})?|(\d+)[\s-]*(?:${SECONDS})?\.?\s*(?:delay|bronstein)`,
);
const INCREMENTS = [
  new RegExp(String.raw`(\d+)[\s-]*${SECONDS}\.?\s*inc\w*`),
  new RegExp(String.raw`(?<=\d\D+)(\d+)[\s-]*${SECONDS}`),
  /(?:inc\w*\.?|(?<![a-z])i)[\s:/]*(?:of )?(\d+)/,
  /(\d+)\s*inc/,
  new RegExp(String.raw`[+|]\s*(\d+)(?![\d/:])(?!.*\d)(?!\s*(?:${MINUTES}|${HOURS}))`),
];
const MOVE_COUNT = new RegExp(
  String.raw`(\d+)\s*${MOVES}|(?<![\d:])(\d+)\s*/\s*(?=\d+(?!\d|\s*${MOVES}))`,
  'g',
);
const TIME = new RegExp(
  String.raw`(\d+(?:\.\d+)?)\s*(?:(${HOURS})(?:\.?\s?(\d\d)(?!\d)(?:\s*${MINUTES})?)?|(${MINUTES})|(${SECONDS}))?`,
  'g',
);

/** Each is rewritten to a form that the patterns above read. */
const RESPELLINGS: readonly [RegExp, string][] = [
  // For each of two players.
  [/^2\s*[x×]\s*/, ''],
  [new RegExp(String.raw`(\d),(\d\s*${HOURS})`), '$1.$2'],
  [/(?<![\d/:])0?([0-3]):(\d\d)(?::00)?(?![\d:])/g, '$1h$2'],
  [/(?<![\d/:])(\d{1,3}):00(?![\d:])/g, '$1min'],
  [new RegExp(String.raw`(${MINUTES}|${HOURS}\d*)\s*/\s*(\d+)(?!\d|\s*${MOVES})`, 'g'), '$1 $2 moves'],
  [new RegExp(String.raw`(?<=${MINUTES}\s*)(?:after|at) move (\d+)`), '$1 moves'],
  // An increment that each period repeats.
  [/\+\s*(\d+)\s*(?=[;,].*\+\s*\1\s*$)/g, ''],
];
/** No clocks: days or seconds for each move, an hourglass, or a number of something unknown. */
const NO_CLOCK = new RegExp(
  String.raw`day|^\*|^\d+\s*(?:${SECONDS}\.?\s*(?:/|per|a )|(?!${SECONDS}|${MINUTES}|${HOURS}|delay)\p{L}{2,}\D*$)`,
  'u',
);
const LEAST_STAGE_SECONDS = 10;
const LEAST_PERIOD_MOVES = 15;

/** The number that the pattern finds, and the text without it. */
function take(text: string, pattern: RegExp | undefined): [number | undefined, string] {
  const match = pattern?.exec(text);
  return pattern && match ? [Number(match[1] ?? match[2]), text.replace(pattern, ' ; ')] : [undefined, text];
}

function secondsOf([, amount, hours, andMinutes = '0', minutes]: RegExpMatchArray, bareUnit: number): number {
  if (hours) return 3600 * Number(amount) + 60 * Number(andMinutes);
  return Number(amount) * (minutes ? 60 : bareUnit);
}

/** As arbiters write it: `G/90;+30`, `40/80, SD30; d5`, `5|5`, `1h30+30s`, `90 min/40 moves + 30 min + 30 sec/move`. */
function inWords(written: string): WrittenControl | undefined {
  const text = RESPELLINGS.reduce((each, [from, to]) => each.replace(from, to), written.toLowerCase().trim());
  const [fromMove = 1, whole] = take(text, FROM_MOVE);
  const [delaySeconds, undelayed] = take(whole, DELAY);
  const [increment = 0, periods] = take(
    undelayed,
    INCREMENTS.find((pattern) => pattern.test(undelayed)),
  );
  const counts = Array.from(periods.matchAll(MOVE_COUNT), (match) => Number(match[1] ?? match[2]));
  const times = [...periods.replace(MOVE_COUNT, ' ; ').matchAll(TIME)];
  // `1/86400` and `10/50` count days.
  if (
    times.length === 0 ||
    times.length > counts.length + 2 ||
    counts[0] < LEAST_PERIOD_MOVES ||
    NO_CLOCK.test(text)
  )
    return undefined;

  const isAmerican = /(?<![a-z])(?:g|game|sd)(?: in )?[\s/]*\d/.test(text);
  const hasMinutes = isAmerican || times.some(([, , hours, , minutes]) => hours ?? minutes);
  const isInHours = counts.length > 0 && Number(times[0][1]) <= MOST_HOURS;
  const bareUnit = isInHours || hasMinutes ? 60 : 1;
  const [baseSeconds, ...added] = times.map((time) =>
    time[5] ? Number(time[1]) : secondsOf(time, isInHours && Number(time[1]) <= MOST_HOURS ? 3600 : bareUnit),
  );
  const stages = added.map((addedSeconds, i): TimePeriod => {
    const afterMove = sum(counts.slice(0, i + 1)) || USUAL_FIRST_MOVES;
    return { afterMove, addedSeconds, incrementSeconds: afterMove + 1 >= fromMove ? increment : 0 };
  });
  const isInSeconds = bareUnit === 1 && baseSeconds > 180;
  if (added.some((seconds) => seconds < (isInSeconds ? 60 : LEAST_STAGE_SECONDS))) return undefined;
  return {
    control: {
      baseSeconds,
      incrementSeconds: fromMove > 1 ? 0 : increment,
      ...(delaySeconds && { delaySeconds }),
      ...(stages.length > 0 && { stages }),
    },
    hasUnit: bareUnit > 1 || times[0][5] !== undefined,
  };
}

export function parseWrittenControl(text: string): WrittenControl | undefined {
  const control = slashedControl(text) ?? parseTimeControl(text);
  // Ten moves in fifty days.
  if (control && !/^\s*10\/\d\d\s*$/.test(text)) return { control, hasUnit: false };
  return text === '' || text.length > MAX_CHARACTERS ? undefined : inWords(text);
}
