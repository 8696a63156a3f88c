import {
  attacksOf,
  BISHOP,
  between,
  bishopAttacks,
  bit,
  EMPTY,
  first,
  KING,
  KNIGHT,
  kingAttacks,
  knightAttacks,
  PAWN,
  pawnAttacks,
  QUEEN,
  ROOK,
  rayThrough,
  rookAttacks,
  sizeOf,
  THEM,
  US,
} from './squares';

/** The address of eight sets, each side's and then each role's, and of the role on each square. */
export type Position = usize;
export const POSITION_BYTES = 128;

/** A hexadecimal digit for each role, from `EMPTY` at the right. */
const PAWN_VALUES = 0x953310;
const KING_VALUE = 50;
const NO_CAPTURE = -100;

export function valueOfRole(role: i32): i32 {
  return role === KING ? KING_VALUE : (PAWN_VALUES >> (4 * role)) & 15;
}

export function ofSide(position: Position, side: i32): u64 {
  return load<u64>(position + 8 * side);
}

export function ofRole(position: Position, role: i32): u64 {
  return load<u64>(position + 8 * role, 8);
}

export function piecesOf(position: Position, side: i32, role: i32): u64 {
  return ofSide(position, side) & ofRole(position, role);
}

export function occupiedIn(position: Position): u64 {
  return ofSide(position, US) | ofSide(position, THEM);
}

export function roleOn(position: Position, square: i32): i32 {
  return load<u8>(position + square, 64);
}

export function kingOf(position: Position, side: i32): i32 {
  return first(piecesOf(position, side, KING)) & 63;
}

/** Puts the piece on an empty square, or takes it off its own. */
export function toggle(position: Position, side: i32, role: i32, square: i32): void {
  store<u64>(position + 8 * side, ofSide(position, side) ^ bit(square));
  store<u64>(position + 8 * role, ofRole(position, role) ^ bit(square), 8);
  store<u8>(position + square, roleOn(position, square) ^ role, 64);
}

/** Writes the position after the move to `next`, and returns the role that it takes. */
export function play(position: Position, next: Position, side: i32, from: i32, to: i32, promotion: i32): i32 {
  for (let at = 0; at < POSITION_BYTES; at += 16) v128.store(next + at, v128.load(position + at));
  const role = roleOn(position, from);
  const isEnPassant = role === PAWN && ((from ^ to) & 7) !== 0 && roleOn(position, to) === EMPTY;
  const victimSquare = isEnPassant ? (from & 56) | (to & 7) : to;
  const victim = roleOn(position, victimSquare);
  if (victim !== EMPTY) toggle(next, side ^ 1, victim, victimSquare);
  toggle(next, side, role, from);
  toggle(next, side, promotion === EMPTY ? role : promotion, to);
  if (role === KING && abs(to - from) === 2) {
    toggle(next, side, ROOK, to > from ? from + 3 : from - 4);
    toggle(next, side, ROOK, (from + to) >> 1);
  }
  return victim;
}

function slidersOn(position: Position, square: i32, occupied: u64, among: u64): u64 {
  const queens = ofRole(position, QUEEN);
  return (
    among &
    ((inline.always(bishopAttacks(square, occupied)) & (ofRole(position, BISHOP) | queens)) |
      (inline.always(rookAttacks(square, occupied)) & (ofRole(position, ROOK) | queens)))
  );
}

/** That side's, if only the pieces in `occupied` were on the board. */
export function attackersOf(position: Position, square: i32, side: i32, occupied: u64): u64 {
  const own = ofSide(position, side) & occupied;
  const near =
    (pawnAttacks(side ^ 1, bit(square)) & ofRole(position, PAWN)) |
    (knightAttacks(square) & ofRole(position, KNIGHT)) |
    (kingAttacks(square) & ofRole(position, KING));
  return (near & own) | inline.always(slidersOn(position, square, occupied, own));
}

/** The set must hold a piece. */
function cheapestOf(position: Position, set: u64): i32 {
  let role = PAWN;
  while ((set & ofRole(position, role)) === 0) role++;
  return first(set & ofRole(position, role));
}

/** The set must hold a piece. */
export function dearestOf(position: Position, set: u64): i32 {
  let role = KING;
  while ((set & ofRole(position, role)) === 0) role--;
  return first(set & ofRole(position, role));
}

/** That side's pieces which alone keep one of the enemy's `sliders` off the square. */
export function shieldsOf(position: Position, side: i32, square: i32, sliders: u64): u64 {
  const enemies = ofSide(position, side ^ 1);
  let shields: u64 = 0;
  for (let rest = slidersOn(position, square, enemies, enemies & sliders); rest !== 0; rest &= rest - 1) {
    const inTheWay = between(square, first(rest)) & ofSide(position, side);
    if (sizeOf(inTheWay) === 1) shields |= inTheWay;
  }
  return shields;
}

function exchangeFrom(
  position: Position,
  square: i32,
  side: i32,
  occupied: u64,
  frozen: u64,
  prize: i32,
): i32 {
  const attackers = attackersOf(position, square, side, occupied) & ~frozen;
  if (attackers === 0) return NO_CAPTURE;
  const from = cheapestOf(position, attackers);
  const risked = valueOfRole(roleOn(position, from));
  return prize - max(0, exchangeFrom(position, square, side ^ 1, occupied ^ bit(from), frozen, risked));
}

/** What `side` wins, in pawns, by starting to take on that square. `pinned` are both sides' pinned pieces. */
export function exchangeOn(position: Position, square: i32, side: i32, pinned: u64): i32 {
  let frozen: u64 = 0;
  for (let each = US; pinned !== 0 && each <= THEM; each++)
    frozen |= pinned & ofSide(position, each) & ~rayThrough(kingOf(position, each), square);
  return exchangeFrom(
    position,
    square,
    side,
    occupiedIn(position),
    frozen,
    valueOfRole(roleOn(position, square)),
  );
}

export const SEARCH_PLIES = 4;
const LINE = memory.data(SEARCH_PLIES * POSITION_BYTES, 64);

function attackedBy(position: Position, side: i32): u64 {
  const occupied = occupiedIn(position);
  let attacked = pawnAttacks(side, piecesOf(position, side, PAWN));
  for (let role = KNIGHT; role <= KING; role++)
    for (let rest = piecesOf(position, side, role); rest !== 0; rest &= rest - 1)
      attacked |= inline.always(attacksOf(side, role, first(rest), occupied));
  return attacked;
}

/** The pawns that `side` wins by captures that lose nothing on their own square, by alpha-beta search. */
export function searchCaptures(position: Position, side: i32, alpha: i32, beta: i32, plies: i32): i32 {
  let best = max(0, alpha);
  if (best >= beta || plies === 0) return best;
  const next = LINE + (plies - 1) * POSITION_BYTES;
  let victims = attackedBy(position, side) & ofSide(position, side ^ 1) & ~ofRole(position, KING);
  while (victims !== 0 && best < beta) {
    const to = dearestOf(position, victims);
    const prize = valueOfRole(roleOn(position, to));
    if (prize <= best) break;
    victims ^= bit(to);
    if (exchangeOn(position, to, side, 0) < 0) continue;
    const from = cheapestOf(position, attackersOf(position, to, side, occupiedIn(position)));
    play(position, next, side, from, to, EMPTY);
    if (attackersOf(next, kingOf(next, side), side ^ 1, occupiedIn(next)) !== 0) continue;
    best = max(best, prize - searchCaptures(next, side ^ 1, prize - beta, prize - best, plies - 1));
  }
  return best;
}
