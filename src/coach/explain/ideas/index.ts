import { remembered } from '../../../base/remember.js';
import { exchangeValue, gainOn } from '../../../chess/exchange.js';
import { target } from '../../../chess/move.js';
import { isCapture, isPawnMove } from '../../../chess/ply.js';
import type { MoveInLine } from '../claim.js';
import { bearsOnCentre, pawnPush } from './centre.js';
import { castles, connectsRooks, develops, freesBishop, preparesCastling } from './development.js';
import {
  aimsAtKing,
  attacksDefender,
  eyesPawn,
  huntsBishop,
  pins,
  placesRook,
  postsKnight,
  reroutes,
  unpins,
} from './pieces.js';
import { preparesBreak, prevents, restrains, stopsCastling } from './preparation.js';
import {
  blocksCheck,
  forks,
  forkTrick,
  gainsTime,
  makesThreat,
  meetsThreat,
  preparesTempo,
} from './threat.js';
import { displacesKing, takesAndKeeps, takesBack, trades, weakensPawns } from './trades.js';

const OF_EXCHANGES = [
  forkTrick,
  takesBack,
  takesAndKeeps,
  displacesKing,
  weakensPawns,
  preparesTempo,
  trades,
];

/** These rest on where the piece stands. */
const OF_PLACEMENT = [
  castles,
  blocksCheck,
  forks,
  meetsThreat,
  pawnPush,
  develops,
  pins,
  gainsTime,
  makesThreat,
  huntsBishop,
  stopsCastling,
  unpins,
  postsKnight,
  placesRook,
  preparesBreak,
  freesBishop,
  prevents,
  attacksDefender,
  aimsAtKing,
  preparesCastling,
  bearsOnCentre,
  eyesPawn,
  reroutes,
  connectsRooks,
  restrains,
];

export type Idea = NonNullable<ReturnType<(typeof OF_EXCHANGES | typeof OF_PLACEMENT)[number]>>;

/** A pawn that is pushed has done its work though it is taken, but a piece has not. */
function isGoneAtOnce({ ply, rest }: MoveInLine): boolean {
  const square = target(ply.move);
  if (isPawnMove(ply) && !isCapture(ply)) return false;
  return rest.length > 0
    ? target(rest[0].move) === square && (isCapture(ply) || exchangeValue(ply.before, ply.move) < 0)
    : gainOn(ply.after, square) > 0;
}

function findIdeas(move: MoveInLine): Idea[] {
  return [...OF_EXCHANGES, ...(isGoneAtOnce(move) ? [] : OF_PLACEMENT)].flatMap(
    (detect): Idea | never[] => detect(move) ?? [],
  );
}

/** All that the move does, in the order in which a coach would say it. */
export const ideasOf: (move: MoveInLine) => readonly Idea[] = remembered(findIdeas);

const ATTACKS: readonly Idea['kind'][] = ['gainsTime', 'chases', 'threatens'];

/** Those that the other move does not have too. To develop or to defend is worth saying all the same. */
export function ideasBeyond(move: MoveInLine, other: MoveInLine): Idea[] {
  const shared = ideasOf(other).filter(({ kind }) => kind !== 'develops' && kind !== 'defends');
  const gistOf = ({ kind, targets }: Idea): string =>
    `${ATTACKS.includes(kind) ? 'attack' : kind} ${targets.map(({ square }) => square)}`;
  return ideasOf(move).filter((idea) => !shared.some((each) => gistOf(each) === gistOf(idea)));
}

/** These fill out a developing move, or stand alone. Beside anything weightier, they would distract. */
const MINOR: readonly Idea['kind'][] = [
  'controlsCentre',
  'preparesCastling',
  'restrains',
  'connectsRooks',
  'aimsAtKing',
  'stopsJump',
  'reroutes',
];
export const QUIET_IDEAS: readonly Idea['kind'][] = [
  ...MINOR,
  'develops',
  'fianchetto',
  'freesBishop',
  'takesCentre',
  'preparesBreak',
  'supportsCentre',
  'pressesCentre',
];

/** The first, and another that adds something. */
export function mainIdeas([first, ...others]: readonly Idea[]): Idea[] {
  if (!first || first.kind === 'forkTrick') return first ? [first] : [];
  const second = others.find(
    ({ kind, targets }) =>
      kind !== first.kind &&
      (QUIET_IDEAS.includes(first.kind) || !MINOR.includes(kind)) &&
      !targets.some(({ square }) =>
        first.targets.slice(0, first.kind === 'forks' ? 2 : 1).some((each) => each.square === square),
      ),
  );
  return second ? [first, second] : [first];
}
