// A feature picks one row of a table of weights. Any change here needs a new fit, and a new `MOVE_LAYOUT`.
import {
  attackersOf,
  dearestOf,
  kingOf,
  occupiedIn,
  ofRole,
  ofSide,
  POSITION_BYTES,
  Position,
  piecesOf,
  play,
  roleOn,
  SEARCH_PLIES,
  searchCaptures,
  toggle,
  valueOfRole,
} from './position';
import {
  A_FILE,
  attacksOf,
  BISHOP,
  between,
  bit,
  EMPTY,
  first,
  has,
  KING,
  PAWN,
  pawnAttacks,
  QUEEN,
  rayThrough,
  sizeOf,
  stepFrom,
  THEM,
  US,
} from './squares';
import { Survey } from './survey';

// As in src/model/moves/kernels.ts.
const MAX_MOVES = 512;
const ROWS_A_MOVE = 40;
const MOST_POSITION_ROWS = 256;

/** In: a byte for each square, `side << 3 | role`, and the legal moves, 16 bits each. */
export const SQUARES = memory.data(64, 64);
export const MOVES = memory.data(2 * MAX_MOVES, 64);
/** Out: the rows of the position, and those of each move with their number. */
export const POSITION_ROWS = memory.data(4 * MOST_POSITION_ROWS, 64);
export const MOVE_ROWS = memory.data(4 * ROWS_A_MOVE * MAX_MOVES, 64);
export const MOVE_ROW_COUNTS = memory.data(4 * MAX_MOVES, 64);

const NOW: Position = memory.data(POSITION_BYTES, 64);
const NEXT: Position = memory.data(POSITION_BYTES, 64);
const before = new Survey(NOW);
const after = new Survey(NEXT);
const NO_MOVE = 0;
const MOST_GAIN = 20;
const PAIR_BITS = 13;

// Features take their rows in the order in which they are added.
let cursor: usize = 0;
let firstRow = 0;

function addIf(applies: bool, value: i32, values: i32): void {
  store<i32>(cursor, firstRow + value);
  cursor += 4 * usize(applies);
  firstRow += values;
}

function add(value: i32, values: i32): void {
  addIf(true, value, values);
}

/** A row for each piece of the set, by side, role and square. */
function addPieces(set: u64): void {
  for (let rest = set; rest !== 0; rest &= rest - 1) {
    const square = first(rest);
    store<i32>(cursor, firstRow + 384 * i32(has(ofSide(NOW, THEM), square)) + placed(NOW, square));
    cursor += 4;
  }
  firstRow += 768;
}

/** The role and square of a piece, under 384. */
function placed(position: Position, square: i32): i32 {
  return 64 * max(0, roleOn(position, square) - PAWN) + square;
}

function clamp(value: i32, most: i32): i32 {
  return max(-most, min(most, value)) + most;
}

/** Nothing, a pawn, two, a piece, a rook, a queen: 0 to 5. */
function sizeClass(pawns: i32): i32 {
  return min(pawns, 3) + i32(pawns > 3) + i32(pawns > 5);
}

/** 0 to 10, with 5 for nothing. */
function gainClass(pawns: i32): i32 {
  return pawns < 0 ? 5 - sizeClass(-pawns) : 5 + sizeClass(pawns);
}

/** 0, 1, 2, 3-4, 5-7, more: 0 to 5. */
function countClass(count: i32): i32 {
  return min(count, 3) + i32(count > 4) + i32(count > 7);
}

/** A bit for each role in the set, under 64. */
function rolesIn(position: Position, set: u64): i32 {
  let roles = 0;
  for (let rest = set; rest !== 0; rest &= rest - 1) roles |= 1 << (roleOn(position, first(rest)) - PAWN);
  return roles;
}

/** Under 225. */
function offset(from: i32, to: i32): i32 {
  return 15 * ((to >> 3) - (from >> 3) + 7) + (to & 7) - (from & 7) + 7;
}

/** Queenside, centre or kingside. */
function wingOf(square: i32): i32 {
  return i32((square & 7) > 2) + i32((square & 7) > 5);
}

/** One of the two moves before this one. */
class LastMove {
  isKnown: bool = false;
  from: i32 = 0;
  to: i32 = 0;
  /** `EMPTY` if the piece has been taken since. */
  role: i32 = EMPTY;
  attacks: u64 = 0;

  set(move: i32, side: i32): void {
    this.isKnown = move !== NO_MOVE;
    this.from = move & 63;
    this.to = (move >> 6) & 63;
    this.role = this.isKnown && has(ofSide(NOW, side), this.to) ? roleOn(NOW, this.to) : EMPTY;
    this.attacks = this.role === EMPTY ? 0 : attacksOf(side, this.role, this.to, occupiedIn(NOW));
  }

  /** A hash of this piece and square with another, since most pairs never come up. */
  pairedWith(placement: i32): i32 {
    return i32((u32(448 * placement + 64 * this.role + this.to) * 0x9e3779b1) >> (32 - PAIR_BITS));
  }
}

const theirLast = new LastMove();
const ourLast = new LastMove();
// Of the position before the move.
let balance = 0;
let toWin = 0;
let ourCheck = 0;
let theirCheck = 0;
let ourFork = 0;
let theirFork = 0;

function addPosition(castling: i32): void {
  const us = before.us;
  const them = before.them;
  addPieces(occupiedIn(NOW));
  addPieces(us.hanging | them.hanging);
  addPieces((ofSide(NOW, US) & them.attacked) | (ofSide(NOW, THEM) & us.attacked));
  addIf(theirLast.isKnown, 64 * theirLast.role + theirLast.to, 448);
  addIf(theirLast.isKnown, theirLast.from, 64);
  addIf(ourLast.isKnown, 64 * ourLast.role + ourLast.to, 448);
  addIf(ourLast.isKnown, ourLast.from, 64);
  add(castling, 16);
  add(gainClass(balance), 11);
  add(6 * sizeClass(us.worstLoss) + sizeClass(them.worstLoss), 36);
  add(gainClass(toWin), 11);
  add(3 * (3 * (3 * ourCheck + theirCheck) + ourFork) + theirFork, 81);
}

/** Which piece goes where. The first three rows also pick the move's key. */
function addSquares(role: i32, from: i32, to: i32): void {
  const piece = role - PAWN;
  add(64 * piece + to, 384);
  add(64 * piece + from, 384);
  add(4096 * piece + 64 * from + to, 6 * 4096);
  add(384 * wingOf(kingOf(NOW, THEM)) + 64 * piece + to, 3 * 384);
  const ours = piecesOf(NEXT, US, PAWN);
  const theirs = piecesOf(NEXT, THEM, PAWN);
  let pawns = 0;
  for (let files = -1; files <= 1; files++) {
    const square = stepFrom(to, files, 1);
    pawns = 3 * pawns + i32((ours & square) !== 0) + 2 * i32((theirs & square) !== 0);
  }
  const file = A_FILE << (to & 7);
  const onFile = 2 * min(2, sizeOf(ours & file)) + i32((theirs & file) !== 0);
  add(6 * (27 * piece + pawns) + onFile, 6 * 27 * 6);
}

/** What it takes and risks on its own square, and what it leaves behind. */
function addSafety(role: i32, from: i32, to: i32, victim: i32, gain: i32): void {
  const piece = role - PAWN;
  const us = after.us;
  const them = after.them;
  add(11 * (6 * piece + victim) + gainClass(gain), 6 * 6 * 11);
  const danger = 7 * sizeClass(before.lossOn(from)) + before.them.cheapestAttacker(from);
  add(2 * (42 * piece + danger) + i32(has(before.us.attacked, from)), 6 * 42 * 2);
  const attackers = 2 * them.cheapestAttacker(to) + i32(has(them.attackedTwice, to));
  const defenders = 2 * us.attackerCount(to) + i32(has(us.byRole[PAWN], to));
  const canBeChased = has(pawnAttacks(THEM, after.pawnSteps(THEM)), to);
  add(2 * (6 * (14 * piece + attackers) + defenders) + i32(canBeChased), 6 * 14 * 6 * 2);
  const others = us.hanging & ~bit(to);
  let worst = 0;
  for (let rest = others; rest !== 0; rest &= rest - 1) worst = max(worst, after.lossOn(first(rest)));
  const losses = 6 * sizeClass(before.us.worstLoss) + sizeClass(worst);
  add(3 * (2 * losses + i32(sizeOf(others) > 1)) + min(2, sizeClass(valueOfRole(victim))), 36 * 2 * 3);
  const exposed = others & ~before.us.hanging;
  addIf(exposed !== 0, exposed === 0 ? 0 : placed(NEXT, dearestOf(NEXT, exposed)), 384);
  const rescued = before.us.hanging & ~us.hanging & ~bit(from) & ofSide(NEXT, US);
  addIf(rescued !== 0, rescued === 0 ? 0 : 384 * piece + placed(NEXT, dearestOf(NEXT, rescued)), 6 * 384);
  addIf(victim !== EMPTY, 384 * piece + 64 * max(0, victim - PAWN) + to, 6 * 384);
  const isRecapture = theirLast.isKnown && to === theirLast.to;
  addIf(victim !== EMPTY, 2 * (11 * victim + gainClass(balance)) + i32(isRecapture), 6 * 11 * 2);
}

/** What it attacks, defends and threatens. */
function addThreats(role: i32, from: i32, to: i32, attacks: u64, isSafe: bool): void {
  const piece = role - PAWN;
  const safePiece = 2 * piece + i32(isSafe);
  const occupied = occupiedIn(NEXT);
  const them = after.them;
  const fresh = attacks & ~attacksOf(US, role, from, occupiedIn(NOW));
  const targets = fresh & ofSide(NEXT, THEM);
  addIf(targets !== 0, 64 * safePiece + rolesIn(NEXT, targets), 12 * 64);
  addIf(targets !== 0, targets === 0 ? 0 : 384 * piece + placed(NEXT, dearestOf(NEXT, targets)), 6 * 384);
  const guarded = fresh & ofSide(NEXT, US) & them.attacked;
  addIf(guarded !== 0, 64 * piece + rolesIn(NEXT, guarded), 6 * 64);
  const gains = 6 * sizeClass(before.them.worstLoss) + sizeClass(them.worstLoss);
  addIf(gains !== 0, 2 * (2 * gains + i32(sizeOf(them.hanging) > 1)) + i32(isSafe), 36 * 4);
  const threatened = them.hanging & ~before.them.hanging;
  let threat = 0;
  if (threatened !== 0) {
    const square = dearestOf(NEXT, threatened);
    const escapes = min(2, after.safeMoveCount(THEM, roleOn(NEXT, square), square));
    threat = 2 * (3 * rolesIn(NEXT, threatened) + escapes) + i32((threatened & ~attacks) !== 0);
  }
  addIf(threatened !== 0, 2 * threat + i32(isSafe), 32 * 12);

  // The dearest piece that a bishop, rook or queen aims at through another.
  const screens = attacks & occupied;
  const isSlider = role >= BISHOP && role <= QUEEN;
  const behind = isSlider
    ? attacksOf(US, role, to, occupied ^ screens) & ~attacks & ofSide(NEXT, THEM) & ~ofRole(NEXT, PAWN)
    : 0;
  let xRay = 0;
  if (behind !== 0) {
    const square = dearestOf(NEXT, behind);
    const screen = first(screens & rayThrough(to, square));
    const front = 2 * (roleOn(NEXT, screen) - PAWN) + i32(has(ofSide(NEXT, US), screen));
    xRay = 6 * (12 * (role - BISHOP) + front) + roleOn(NEXT, square) - PAWN;
  }
  addIf(behind !== 0, xRay, 3 * 12 * 6);
}

/** 0 fewer, 1 none before or after, 2 as many, 3 more. */
function changeIn(was: u64, is: u64): i32 {
  const growth = sizeOf(is) - sizeOf(was);
  return growth === 0 ? 1 + i32(is !== 0) : 3 * i32(growth > 0);
}

/** Checks, and what changes around the kings and in the pieces' freedom. */
function addActivity(role: i32, from: i32, to: i32, checkers: u64, isSafe: bool): void {
  const piece = role - PAWN;
  const safePiece = 2 * piece + i32(isSafe);
  let check = 0;
  let isMate = false;
  if (checkers !== 0) {
    const flights = min(2, after.flightCount());
    const canParry = after.canParry(checkers);
    check = 2 * (2 * flights + i32(canParry)) + i32(checkers !== bit(to));
    isMate = flights === 0 && !canParry;
  }
  addIf(checkers !== 0, isMate ? 144 : 12 * safePiece + check, 145);
  const checks = 3 * (3 * (3 * ourCheck + after.checkThreat(US)) + theirCheck) + after.checkThreat(THEM);
  addIf(checks !== 0, 2 * checks + i32(isSafe), 81 * 2);
  const forks = 3 * (3 * (3 * ourFork + after.forkThreat(US)) + theirFork) + after.forkThreat(THEM);
  addIf(forks !== 0, 2 * forks + i32(isSafe), 81 * 2);
  const ourPins = changeIn(
    before.us.pinned | before.us.pinnedToQueen,
    after.us.pinned | after.us.pinnedToQueen,
  );
  const theirPins = changeIn(
    before.them.pinned | before.them.pinnedToQueen,
    after.them.pinned | after.them.pinnedToQueen,
  );
  const pins = 2 * (4 * ourPins + theirPins) + i32(has(before.us.pinnedToQueen, from));
  addIf(ourPins !== 1 || theirPins !== 1, 32 * piece + pins, 6 * 32);
  const pressure = after.kingPressure(US);
  const attack = 5 * countClass(pressure) + clamp(pressure - before.kingPressure(US), 2);
  const defence = clamp(after.kingPressure(THEM) - before.kingPressure(THEM), 1);
  add(3 * (30 * piece + attack) + defence, 6 * 30 * 3);
  const freedom =
    6 * countClass(before.safeMoveCount(US, role, from)) + countClass(after.safeMoveCount(US, role, to));
  add(36 * piece + freedom, 6 * 36);
  const ours = clamp((after.us.mobility - before.us.mobility) >> 1, 4);
  add(7 * (9 * piece + ours) + clamp(after.them.mobility - before.them.mobility, 3), 6 * 9 * 7);
}

/** How it answers their last move, and follows ours. */
function addSequel(role: i32, from: i32, to: i32, attacks: u64): void {
  const piece = role - PAWN;
  const answer =
    i32(to === theirLast.to) |
    (i32(has(attacks, theirLast.to)) << 1) |
    (i32(has(theirLast.attacks, from)) << 2) |
    (i32(has(theirLast.attacks, to)) << 3) |
    (i32((attacks & theirLast.attacks & ofSide(NEXT, US)) !== 0) << 4);
  addIf(theirLast.isKnown, 32 * (7 * piece + theirLast.role) + answer, 6 * 7 * 32);
  addIf(theirLast.isKnown, 225 * piece + offset(theirLast.to, to), 6 * 225);
  const sequel =
    i32(from === ourLast.to) |
    (i32(to === ourLast.from) << 1) |
    (i32(has(between(from, to), ourLast.from)) << 2) |
    (i32(has(ourLast.attacks, to)) << 3) |
    (i32((attacks & ourLast.attacks & ofSide(NEXT, THEM)) !== 0) << 4);
  addIf(ourLast.isKnown, 32 * (7 * piece + ourLast.role) + sequel, 6 * 7 * 32);
  addIf(theirLast.isKnown, theirLast.pairedWith(64 * piece + to), 1 << PAIR_BITS);
  addIf(ourLast.isKnown, ourLast.pairedWith(64 * piece + to), 1 << PAIR_BITS);
}

function addMove(move: i32): void {
  const from = move & 63;
  const to = (move >> 6) & 63;
  const promotion = move >> 12;
  const role = roleOn(NOW, from);
  const victim = play(NOW, NEXT, US, from, to, promotion);
  after.update();
  const won = valueOfRole(victim) + max(0, valueOfRole(promotion) - 1);
  const gain = won - after.lossOn(to);
  const attacks = attacksOf(US, roleOn(NEXT, to), to, occupiedIn(NEXT));
  const king = kingOf(NEXT, THEM);
  const checkers = has(after.us.attacked, king) ? attackersOf(NEXT, king, US, occupiedIn(NEXT)) : 0;
  addSquares(role, from, to);
  addSafety(role, from, to, victim, gain);
  addThreats(role, from, to, attacks, gain >= 0);
  addActivity(role, from, to, checkers, gain >= 0);
  addSequel(role, from, to, attacks);
  // Most moves are quiet, and a search would only repeat what hangs.
  const isSharp = won > 0 || checkers !== 0 || (after.them.hanging & ~before.them.hanging) !== 0;
  const lost = isSharp ? searchCaptures(NEXT, THEM, 0, MOST_GAIN, SEARCH_PLIES) : after.us.worstLoss;
  add(6 * gainClass(won - lost) + sizeClass(toWin), 11 * 6);
  addIf(promotion !== EMPTY, i32(promotion === QUEEN), 2);
}

/** Writes the rows of the position and of its moves. Returns how many the position has. */
export function describe(moveCount: i32, castling: i32, lastMove: i32, moveBefore: i32): i32 {
  memory.fill(NOW, 0, POSITION_BYTES);
  balance = 0;
  for (let square = 0; square < 64; square++) {
    const piece = i32(load<u8>(SQUARES + square));
    if (piece === EMPTY) continue;
    toggle(NOW, piece >> 3, piece & 7, square);
    if ((piece & 7) !== KING) balance += (piece >> 3 === US ? 1 : -1) * valueOfRole(piece & 7);
  }
  before.update();
  theirLast.set(lastMove, THEM);
  ourLast.set(moveBefore, US);
  ourCheck = before.checkThreat(US);
  theirCheck = before.checkThreat(THEM);
  ourFork = before.forkThreat(US);
  theirFork = before.forkThreat(THEM);
  toWin = searchCaptures(NOW, US, 0, MOST_GAIN, SEARCH_PLIES);

  for (let index = 0; index < moveCount; index++) {
    const rows = MOVE_ROWS + 4 * ROWS_A_MOVE * index;
    cursor = rows;
    firstRow = 0;
    addMove(load<u16>(MOVES + 2 * index));
    store<i32>(MOVE_ROW_COUNTS + 4 * index, i32(cursor - rows) >> 2);
  }
  cursor = POSITION_ROWS;
  firstRow = 0;
  addPosition(castling);
  return i32(cursor - POSITION_ROWS) >> 2;
}
