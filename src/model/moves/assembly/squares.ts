// Sets of squares: bit 0 is a1, and bit 63 is h8. The side to move, `US`, always plays up the board.

export const US = 0;
export const THEM = 1;

// As in src/chess/piece.ts.
export const EMPTY = 0;
export const PAWN = 1;
export const KNIGHT = 2;
export const BISHOP = 3;
export const ROOK = 4;
export const QUEEN = 5;
export const KING = 6;

export const A_FILE: u64 = 0x0101010101010101;
const H_FILE: u64 = A_FILE << 7;

// The first four lead to higher squares; the even ones are a rook's.
const FILE_STEPS: StaticArray<i32> = [1, 1, 0, -1, -1, -1, 0, 1];
const RANK_STEPS: StaticArray<i32> = [0, 1, 1, 1, 0, -1, -1, -1];

const RAYS = memory.data(8 * 64 * 8, 64);
const JUMPS = memory.data(64 * 8, 64);
const NEIGHBOURS = memory.data(64 * 8, 64);
const LINES = new StaticArray<u64>(64 * 64);

export function bit(square: i32): u64 {
  return u64(1) << u64(square);
}

export function has(set: u64, square: i32): bool {
  return (set & bit(square)) !== 0;
}

export function first(set: u64): i32 {
  return i32(ctz(set));
}

export function sizeOf(set: u64): i32 {
  return i32(popcnt(set));
}

/** Empty if it is off the board. */
export function stepFrom(square: i32, files: i32, ranks: i32): u64 {
  const file = (square & 7) + files;
  const rank = (square >> 3) + ranks;
  return u32(file | rank) < 8 ? bit(8 * rank + file) : 0;
}

for (let square = 0; square < 64; square++) {
  let jumps: u64 = 0;
  let neighbours: u64 = 0;
  for (let way = 0; way < 8; way++) {
    const files = FILE_STEPS[way];
    const ranks = RANK_STEPS[way];
    let ray: u64 = 0;
    for (let steps = 1; steps < 8; steps++) ray |= stepFrom(square, steps * files, steps * ranks);
    store<u64>(RAYS + 64 * square + 8 * way, ray);
    for (let rest = ray; rest !== 0; rest &= rest - 1) LINES[64 * square + first(rest)] = ray;
    neighbours |= stepFrom(square, files, ranks);
    jumps |= stepFrom(square, files + FILE_STEPS[(way + 1) & 7], ranks + RANK_STEPS[(way + 1) & 7]);
  }
  store<u64>(JUMPS + 8 * square, jumps);
  store<u64>(NEIGHBOURS + 8 * square, neighbours);
}

/** From one square through the other to the edge; empty if no queen could go that way. */
export function rayThrough(from: i32, through: i32): u64 {
  return LINES[64 * from + through];
}

export function between(from: i32, to: i32): u64 {
  return rayThrough(from, to) & rayThrough(to, from);
}

/** Both ways along a line, as far as the first occupied square. */
function slide(square: i32, way: i32, occupied: u64): u64 {
  const up = load<u64>(RAYS + 64 * square + 8 * way);
  const down = load<u64>(RAYS + 64 * square + 8 * way, 32);
  const above = up & occupied;
  return (up & (above ^ (above - 1))) | (down & (u64(-1) << (63 - clz((down & occupied) | 1))));
}

export function bishopAttacks(square: i32, occupied: u64): u64 {
  return inline.always(slide(square, 1, occupied)) | inline.always(slide(square, 3, occupied));
}

export function rookAttacks(square: i32, occupied: u64): u64 {
  return inline.always(slide(square, 0, occupied)) | inline.always(slide(square, 2, occupied));
}

export function knightAttacks(square: i32): u64 {
  return load<u64>(JUMPS + 8 * square);
}

export function kingAttacks(square: i32): u64 {
  return load<u64>(NEIGHBOURS + 8 * square);
}

export function ahead(side: i32, set: u64): u64 {
  return side === US ? set << 8 : set >> 8;
}

export function leftOf(set: u64): u64 {
  return (set & ~A_FILE) >> 1;
}

export function rightOf(set: u64): u64 {
  return (set & ~H_FILE) << 1;
}

export function pawnAttacks(side: i32, pawns: u64): u64 {
  return ahead(side, leftOf(pawns) | rightOf(pawns));
}

export function attacksOf(side: i32, role: i32, square: i32, occupied: u64): u64 {
  if (role === PAWN) return pawnAttacks(side, bit(square));
  if (role === KNIGHT) return knightAttacks(square);
  if (role === KING) return kingAttacks(square);
  return (
    (role === ROOK ? 0 : bishopAttacks(square, occupied)) |
    (role === BISHOP ? 0 : rookAttacks(square, occupied))
  );
}
