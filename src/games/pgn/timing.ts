import type { Game, SecondsByPly } from '../game.js';
import {
  inferControl,
  inferIncrement,
  LEAST_START_SHARE,
  risesIn,
  startingClock,
  type Times,
} from '../inferControl.js';
import {
  boardSpeedOf,
  chesscomSpeedOf,
  fromMinutes,
  parseTimeControl,
  type Speed,
  speedOf,
  type TimeControl,
} from '../timeControl.js';
import { parseWrittenControl, type WrittenControl } from '../writtenControl.js';
import type { Annotations } from './annotations.js';
import type { Draft } from './tags.js';
import type { Venue } from './venue.js';

/** What a game's tag and its clocks say together. */
type Timing = Pick<Game, 'timeControl' | 'controlNote' | 'clocks'>;

/** On a server, both players may go berserk. */
const LEAST_SERVER_SHARE = 0.45;
const MINUTE = 60;

/** For bare numbers off a server, where no club plays 45 seconds. Two hours and two minutes are both played, though. */
function likelyUnit({
  baseSeconds,
  incrementSeconds,
  delaySeconds = 0,
  stages,
}: TimeControl): 'minutes' | 'seconds' | undefined {
  const extra = incrementSeconds + delaySeconds;
  if (stages) return baseSeconds < 5 * stages[0].afterMove ? 'minutes' : 'seconds';
  const isBullet = baseSeconds % MINUTE === 0 && extra > 0 && extra <= 2;
  if (isBullet || !Number.isInteger(extra) || baseSeconds > 180) return 'seconds';
  if (baseSeconds === 180) return extra >= 20 ? 'minutes' : 'seconds';
  return baseSeconds === 120 && extra < 5 ? undefined : 'minutes';
}

/** The likelier first. */
function readingsOf({ control, hasUnit }: WrittenControl, isOnServer: boolean): TimeControl[] {
  if (hasUnit) return [control];
  return !isOnServer && likelyUnit(control) === 'minutes'
    ? [fromMinutes(control), control]
    : [control, fromMinutes(control)];
}

function fits({ baseSeconds, incrementSeconds }: TimeControl, start: number, leastShare: number): boolean {
  return start >= leastShare * baseSeconds && start <= baseSeconds + 3 * incrementSeconds + 1;
}

/** A DGT clock shows `1:28` for hours and minutes, and `19:45` for minutes and seconds once time is short. */
function fromClockFaces(
  { baseSeconds, incrementSeconds, stages = [] }: TimeControl,
  faces: SecondsByPly,
): SecondsByPly {
  const left = [baseSeconds, baseSeconds];
  return faces.map((face, ply) => {
    if (face === null) return null;
    const before = left[ply % 2];
    const added = stages.findLast(({ afterMove }) => afterMove <= 1 + (ply >> 1))?.addedSeconds ?? 0;
    const distance = (seconds: number): number =>
      Math.min(...[0, added].map((gain) => Math.abs(before + incrementSeconds + gain - seconds)));
    left[ply % 2] = distance(MINUTE * face) < distance(face) ? MINUTE * face : face;
    return left[ply % 2];
  });
}

/** A tag may leave out the increment, which the clocks then show by rising. */
function withShownIncrement(control: TimeControl, times: Times): Timing {
  const rises = risesIn(times).bare.filter((rise) => rise > 1 && rise <= MINUTE);
  const incrementSeconds = control.incrementSeconds === 0 && rises.length >= 3 ? inferIncrement(times) : 0;
  if (incrementSeconds === 0) return { timeControl: control };
  if (incrementSeconds === undefined) return { controlNote: 'contradicted' };
  const stages = control.stages?.map((stage) => ({
    ...stage,
    incrementSeconds: stage.incrementSeconds || incrementSeconds,
  }));
  return {
    timeControl: { ...control, incrementSeconds, ...(stages && { stages }) },
    controlNote: 'inferred',
  };
}

function timingOf(
  text: string,
  isOnServer: boolean,
  { clocks, elapsed, hasShortClocks }: Annotations,
): Timing {
  const written = parseWrittenControl(text);
  const readings = written ? readingsOf(written, isOnServer) : [];
  const start = clocks && startingClock(clocks);
  const fault = /^[\s?-]*$/.test(text) ? 'missing' : 'unreadable';
  if (!clocks || start === undefined) {
    const isClear = written && (isOnServer || written.hasUnit || likelyUnit(written.control));
    return isClear ? { timeControl: readings[0] } : { controlNote: (clocks ?? elapsed) ? fault : undefined };
  }

  // A first move that is known to have been slow explains a low clock.
  const isExplained = isOnServer || (elapsed?.[0] ?? 0) > (1 - LEAST_START_SHARE) * start;
  const leastShare = isExplained ? LEAST_SERVER_SHARE : LEAST_START_SHARE;
  for (const control of readings) {
    if (fits(control, start, leastShare))
      return isOnServer ? { timeControl: control } : withShownIncrement(control, { clocks, elapsed });
    if (hasShortClocks && !isOnServer && fits(control, MINUTE * start, leastShare))
      return { timeControl: control, clocks: fromClockFaces(control, clocks) };
  }
  // In an odds game, or one that a server has resumed, its own tag is still right.
  if (isOnServer && written) return { timeControl: readings[0] };
  // `1:28` alone could be an hour and a half, or a minute and a half.
  const inferred = hasShortClocks && start <= 3 * MINUTE ? undefined : inferControl({ clocks, elapsed });
  return inferred
    ? { timeControl: inferred, controlNote: 'inferred' }
    : { controlNote: written ? 'contradicted' : fault };
}

/** A fast game, in plain seconds. */
function isAsServersWrite(text: string, control: TimeControl | undefined): boolean {
  return (
    control !== undefined &&
    speedOf(control) !== 'classical' &&
    parseTimeControl(text)?.baseSeconds === control.baseSeconds
  );
}

const TELLING_PLIES = 12;

/** A board whose clock is not plugged in repeats the starting time. */
function isStopped({ clocks, elapsed }: Annotations): boolean {
  return (
    clocks !== undefined &&
    !elapsed &&
    clocks.length >= TELLING_PLIES &&
    clocks.every((left) => left === clocks[0])
  );
}

/** Lichess's own tag is always right, so there the clocks decide nothing. */
export function trustedControl(text: string, { site, kind }: Venue): TimeControl | undefined {
  return kind === 'server' && site !== 'other' && site !== 'chesscom' ? parseTimeControl(text) : undefined;
}

/**
 * Sets the game's speed and times, and its time control unless it has a trusted one. It also settles where the game was
 * played, if its tags name no place.
 */
export function readTiming(game: Draft, text: string, { kind }: Venue, written: Annotations): void {
  const annotations = kind !== 'server' && isStopped(written) ? { ...written, clocks: undefined } : written;
  const { timeControl: trusted } = game;
  const timing: Timing = trusted ? { timeControl: trusted } : timingOf(text, kind === 'server', annotations);
  const { timeControl, controlNote, clocks = annotations.clocks } = timing;
  if (kind === 'board' || (kind === 'unnamed' && !isAsServersWrite(text, timeControl)))
    game.isOverTheBoard = true;
  if (controlNote) game.controlNote = controlNote;
  game.timeControl = timeControl;
  game.clocks = clocks;
  game.elapsed = annotations.elapsed;
  game.speed = speedIn(game, text);
}

function speedIn({ timeControl, site, isOverTheBoard }: Draft, text: string): Speed | undefined {
  if (!timeControl)
    return (site === 'lichess' ? text === '-' : text.startsWith('1/')) ? 'correspondence' : undefined;
  if (isOverTheBoard) return boardSpeedOf(timeControl);
  return site === 'chesscom' ? chesscomSpeedOf(timeControl) : speedOf(timeControl);
}
