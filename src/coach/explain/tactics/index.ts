import { distinctBy } from '../../../stats/group.js';
import { attraction } from './attraction.js';
import { brokenPin } from './brokenPin.js';
import { simpleCapture } from './capture.js';
import type { WinningMove } from './combination.js';
import { lostDefender } from './defender.js';
import { discovery } from './discovery.js';
import { fork } from './fork.js';
import { inBetweenMove } from './inBetweenMove.js';
import { mateThreat } from './mateThreat.js';
import { pin } from './pin.js';
import { skewer } from './skewer.js';
import { trappedPiece } from './trappedPiece.js';
import { attackOnF7 } from './weakSquare.js';

/** Of several on one move, a coach would name the earlier first. */
const DETECTORS = [
  brokenPin,
  simpleCapture,
  discovery,
  mateThreat,
  fork,
  skewer,
  trappedPiece,
  pin,
  inBetweenMove,
  attraction,
  lostDefender,
  attackOnF7,
];

/** What comes later in a line is the engine's doing, and not the point. */
const NAMED_MOVES = 4;

export type Tactic = NonNullable<ReturnType<(typeof DETECTORS)[number]>>;

/** These lead up to another. */
const PREPARATORY: readonly Tactic['kind'][] = [
  'attraction',
  'deflection',
  'removedDefender',
  'chasedDefender',
  'inBetweenMove',
  'attackOnF7',
  'tooFewDefenders',
  'pinnedDefender',
];

/** In the order of play. */
export function tacticsIn(moves: readonly WinningMove[]): Tactic[] {
  const found = moves
    .slice(0, NAMED_MOVES)
    .flatMap((move) => DETECTORS.flatMap((detect): Tactic | never[] => detect(move) ?? []));
  return distinctBy(found, ({ kind }) => kind);
}

/** One for each move, up to the blow. What follows that is its result. */
export function mainTactics(tactics: readonly Tactic[]): Tactic[] {
  const told = distinctBy(tactics, ({ ply }) => ply);
  const blow = told.findIndex(({ kind }) => !PREPARATORY.includes(kind));
  return blow < 0 ? told : told.slice(0, blow + 1);
}
