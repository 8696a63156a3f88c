export const SPEEDS = ['ultraBullet', 'bullet', 'blitz', 'rapid', 'classical', 'correspondence'] as const;

export type Speed = (typeof SPEEDS)[number];

/** Time that is added once a number of moves have been made, and the increment from then on. */
export interface TimePeriod {
  readonly afterMove: number;
  readonly addedSeconds: number;
  readonly incrementSeconds: number;
}

export interface TimeControl {
  readonly baseSeconds: number;
  readonly incrementSeconds: number;
  /** The clock waits this long at each move. */
  readonly delaySeconds?: number;
  readonly stages?: readonly TimePeriod[];
}

function fortyMoveSeconds({ baseSeconds, incrementSeconds }: TimeControl): number {
  return baseSeconds + 40 * incrementSeconds;
}

/** Lichess's classes, by the time that 40 moves may take. */
export function speedOf(control: TimeControl): Speed {
  const seconds = fortyMoveSeconds(control);
  if (seconds < 30) return 'ultraBullet';
  if (seconds < 180) return 'bullet';
  if (seconds < 480) return 'blitz';
  if (seconds < 1500) return 'rapid';
  return seconds < 21_600 ? 'classical' : 'correspondence';
}

/** Chess.com has three classes for live games, and draws them elsewhere. */
export function chesscomSpeedOf(control: TimeControl): Speed {
  const seconds = fortyMoveSeconds(control);
  if (seconds < 180) return 'bullet';
  return seconds < 600 ? 'blitz' : 'rapid';
}

const BOARD_CLASSICAL_SECONDS = 45 * 60;

/** A club calls 25+10 rapid, where Lichess says classical. FIDE counts the time for 60 moves. */
export function boardSpeedOf(control: TimeControl): Speed {
  const { baseSeconds, incrementSeconds, delaySeconds = 0 } = control;
  if (baseSeconds + 60 * (incrementSeconds + delaySeconds) >= BOARD_CLASSICAL_SECONDS) return 'classical';
  return speedOf(control) === 'classical' ? 'rapid' : speedOf(control);
}

/** For a time control that was written in minutes, and read as seconds. */
export function fromMinutes(control: TimeControl): TimeControl {
  const stages = control.stages?.map((stage) => ({ ...stage, addedSeconds: 60 * stage.addedSeconds }));
  return { ...control, baseSeconds: 60 * control.baseSeconds, ...(stages && { stages }) };
}

const PERIOD = /^(?:(\d{1,3})\/)?(\d{1,6})(?:\+(\d{1,4}(?:\.\d+)?))?$/;
const MAX_PERIODS = 8;

const USUAL_PERIOD_MOVES = [20, 30, 35, 36, 40, 50];
const LONGEST_INCREMENT = 30;

/** `15/10` and `90 30` are a time and an increment, where `40/120` and `30/30` are moves and a time. */
export function slashedControl(text: string): TimeControl | undefined {
  const [, base, separator, increment] = /^(\d{1,4})(\s*\/\s*|\s+)(\d\d?)$/.exec(text.trim()) ?? [];
  const isPeriod = separator?.includes('/') && USUAL_PERIOD_MOVES.includes(Number(base));
  return base === undefined || isPeriod || Number(increment) > LONGEST_INCREMENT
    ? undefined
    : { baseSeconds: Number(base), incrementSeconds: Number(increment) };
}

/** PGN's forms, in seconds: `180`, `180+2`, `40/5400+30:1800+30`. A last period with a number of moves repeats. */
export function parseTimeControl(text: string): TimeControl | undefined {
  const plain = /^(\d{1,6})\+(\d{1,4})$/.exec(text);
  if (plain) return { baseSeconds: Number(plain[1]), incrementSeconds: Number(plain[2]) };
  const written = text
    .replace(/\s*([+/:])\s*/g, '$1')
    .trim()
    .split(':', MAX_PERIODS)
    .map((period) => PERIOD.exec(period));
  const periods = written.flatMap((match) =>
    match
      ? { moves: Number(match[1] ?? 0), seconds: Number(match[2]), increment: Number(match[3] ?? 0) }
      : [],
  );
  // `1/86400` is a day for each move.
  if (periods.length < written.length || periods[0].moves === 1) return undefined;
  // Only the last period may be without moves, and `90/30` is ninety minutes with an increment.
  if (periods.slice(0, -1).some(({ moves }) => moves === 0) || slashedControl(text)) return undefined;
  const first = { baseSeconds: periods[0].seconds, incrementSeconds: periods[0].increment };
  const stages: TimePeriod[] = [];
  for (let i = 0, afterMove = 0; i < MAX_PERIODS; i++) {
    const [period, next] = [i, i + 1].map((n) => periods[Math.min(n, periods.length - 1)]);
    if (period.moves === 0) break;
    afterMove += period.moves;
    stages.push({ afterMove, addedSeconds: next.seconds, incrementSeconds: next.increment });
  }
  return stages.length > 0 ? { ...first, stages } : first;
}

/** With a player's move of this number. */
export function incrementAt({ incrementSeconds, stages }: TimeControl, move: number): number {
  return stages?.findLast(({ afterMove }) => afterMove < move)?.incrementSeconds ?? incrementSeconds;
}

/** What the clock gains with that move, if each period is added as soon as it is earned. */
export function gainAt(control: TimeControl, move: number): number {
  return (
    incrementAt(control, move) +
    (control.stages?.find(({ afterMove }) => afterMove === move)?.addedSeconds ?? 0)
  );
}

/** Of its first period. */
export function makeTimeControl({ baseSeconds, incrementSeconds, delaySeconds }: TimeControl): string {
  return delaySeconds ? `${baseSeconds}d${delaySeconds}` : `${baseSeconds}+${incrementSeconds}`;
}
