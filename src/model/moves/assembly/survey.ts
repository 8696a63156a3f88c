import {
  attackersOf,
  exchangeOn,
  kingOf,
  occupiedIn,
  ofRole,
  ofSide,
  Position,
  piecesOf,
  shieldsOf,
} from './position';
import {
  ahead,
  attacksOf,
  BISHOP,
  between,
  bishopAttacks,
  bit,
  EMPTY,
  first,
  has,
  KING,
  KNIGHT,
  kingAttacks,
  knightAttacks,
  leftOf,
  PAWN,
  pawnAttacks,
  QUEEN,
  ROOK,
  rightOf,
  rookAttacks,
  sizeOf,
  THEM,
  US,
} from './squares';

const THIRD_RANKS: u64 = 0x0000ff0000ff0000;

/** What one side attacks, and what it stands to lose. */
export class Side {
  byRole: StaticArray<u64> = new StaticArray<u64>(KING + 1);
  attacked: u64 = 0;
  attackedTwice: u64 = 0;
  /** Its pieces' moves to squares that no pawn guards. */
  mobility: i32 = 0;
  pinned: u64 = 0;
  pinnedToQueen: u64 = 0;
  /** Its pieces and pawns that can be taken at a profit, and the most that one would cost. */
  hanging: u64 = 0;
  worstLoss: i32 = 0;

  /** `EMPTY` if it does not attack the square. */
  cheapestAttacker(square: i32): i32 {
    if (!has(this.attacked, square)) return EMPTY;
    let role = PAWN;
    while (!has(this.byRole[role], square)) role++;
    return role;
  }

  /** Two stands for more. */
  attackerCount(square: i32): i32 {
    return i32(has(this.attacked, square)) + i32(has(this.attackedTwice, square));
  }
}

/** A position at a glance. */
export class Survey {
  us: Side = new Side();
  them: Side = new Side();
  /** By square, for the pieces that hang. */
  private losses: StaticArray<i32> = new StaticArray<i32>(64);

  constructor(public position: Position) {}

  of(side: i32): Side {
    return side === US ? this.us : this.them;
  }

  update(): void {
    for (let side = US; side <= THEM; side++) this.findAttacks(side);
    for (let side = US; side <= THEM; side++) this.findHanging(side);
  }

  lossOn(square: i32): i32 {
    return has(this.us.hanging | this.them.hanging, square) ? this.losses[square] : 0;
  }

  /** Where such a piece of that side would not simply be lost. */
  safeSquares(side: i32, role: i32): u64 {
    const enemy = this.of(side ^ 1);
    let unsafe = enemy.attacked & ~this.of(side).attackedTwice;
    if (role > PAWN) unsafe |= enemy.byRole[PAWN];
    if (role > BISHOP) unsafe |= enemy.byRole[KNIGHT] | enemy.byRole[BISHOP];
    if (role > ROOK) unsafe |= enemy.byRole[ROOK];
    return ~(ofSide(this.position, side) | (role === KING ? enemy.attacked : unsafe));
  }

  safeMoveCount(side: i32, role: i32, square: i32): i32 {
    return sizeOf(attacksOf(side, role, square, occupiedIn(this.position)) & this.safeSquares(side, role));
  }

  /** Where that side's pawns can step. */
  pawnSteps(side: i32): u64 {
    const empty = ~occupiedIn(this.position);
    const single = ahead(side, piecesOf(this.position, side, PAWN)) & empty;
    return single | (ahead(side, single & THIRD_RANKS) & empty);
  }

  /** Of the squares around the enemy king, those that the side attacks, and again if twice. */
  kingPressure(side: i32): i32 {
    const zone = kingAttacks(kingOf(this.position, side ^ 1));
    return sizeOf(zone & this.of(side).attacked) + sizeOf(zone & this.of(side).attackedTwice);
  }

  /** The best check that the side has: 0 none, 1 a safe one, 2 one by the queen next to the king. */
  checkThreat(side: i32): i32 {
    const own = this.of(side);
    const enemy = this.of(side ^ 1);
    const king = kingOf(this.position, side ^ 1);
    const open = ~ofSide(this.position, side);
    if ((kingAttacks(king) & open & own.byRole[QUEEN] & own.attackedTwice & ~enemy.attackedTwice) !== 0)
      return 2;
    const occupied = occupiedIn(this.position);
    const checks =
      (knightAttacks(king) & own.byRole[KNIGHT]) |
      (bishopAttacks(king, occupied) & (own.byRole[BISHOP] | own.byRole[QUEEN])) |
      (rookAttacks(king, occupied) & (own.byRole[ROOK] | own.byRole[QUEEN]));
    return i32((checks & open & ~enemy.attacked) !== 0);
  }

  /** The fork that the side has: 0 none, 1 a pawn's, 2 a knight's. */
  forkThreat(side: i32): i32 {
    const position = this.position;
    const pieces = ofSide(position, side ^ 1) & ~ofRole(position, PAWN);
    const majors = pieces & ~(ofRole(position, KNIGHT) | ofRole(position, BISHOP));
    const enemy = this.of(side ^ 1);
    const outposts =
      ~enemy.attacked | (this.of(side).attackedTwice & enemy.byRole[KING] & ~enemy.attackedTwice);
    const jumps = this.of(side).byRole[KNIGHT] & outposts & ~ofSide(position, side);
    for (let rest = jumps; rest !== 0; rest &= rest - 1)
      if (sizeOf(knightAttacks(first(rest)) & majors) > 1) return 2;
    const forks = ahead(side ^ 1, leftOf(pieces) & rightOf(pieces)) & this.pawnSteps(side);
    return i32((forks & (this.of(side).attacked | ~enemy.attacked)) !== 0);
  }

  /** For a position in which we give check. */
  flightCount(): i32 {
    const position = this.position;
    const king = kingOf(position, THEM);
    let count = 0;
    for (let rest = kingAttacks(king) & ~ofSide(position, THEM); rest !== 0; rest &= rest - 1)
      count += i32(attackersOf(position, first(rest), US, occupiedIn(position) ^ bit(king)) === 0);
    return count;
  }

  /** Whether they can take or block what gives check. It overlooks en passant. */
  canParry(checkers: u64): bool {
    if (sizeOf(checkers) > 1) return false;
    const position = this.position;
    const king = kingOf(position, THEM);
    const path = between(king, first(checkers));
    if ((path & this.pawnSteps(THEM)) !== 0) return true;
    const free = ~(this.them.pinned | bit(king));
    for (let rest = path | checkers; rest !== 0; rest &= rest - 1) {
      const able = has(path, first(rest)) ? free & ~ofRole(position, PAWN) : free;
      if ((attackersOf(position, first(rest), THEM, occupiedIn(position)) & able) !== 0) return true;
    }
    return false;
  }

  private findAttacks(side: i32): void {
    const position = this.position;
    const own = this.of(side);
    const occupied = occupiedIn(position);
    const pawns = piecesOf(position, side, PAWN);
    const open = ~(ofSide(position, side) | pawnAttacks(side ^ 1, piecesOf(position, side ^ 1, PAWN)));
    let attacked = pawnAttacks(side, pawns);
    let twice = ahead(side, leftOf(pawns) & rightOf(pawns));
    let mobility = 0;
    own.byRole[PAWN] = attacked;
    for (let role = KNIGHT; role <= KING; role++) {
      let all: u64 = 0;
      for (let rest = piecesOf(position, side, role); rest !== 0; rest &= rest - 1) {
        const attacks = inline.always(attacksOf(side, role, first(rest), occupied));
        twice |= attacked & attacks;
        attacked |= attacks;
        all |= attacks;
        mobility += sizeOf(attacks & open);
      }
      own.byRole[role] = all;
    }
    own.attacked = attacked;
    own.attackedTwice = twice;
    own.mobility = mobility;
    own.pinned = shieldsOf(position, side, kingOf(position, side), occupied);
    const queens = piecesOf(position, side, QUEEN);
    own.pinnedToQueen = queens === 0 ? 0 : shieldsOf(position, side, first(queens), ~ofRole(position, QUEEN));
  }

  private findHanging(side: i32): void {
    const position = this.position;
    const own = this.of(side);
    const enemy = this.of(side ^ 1);
    const solid = ofRole(position, KING) | (ofRole(position, PAWN) & own.byRole[PAWN] & ~enemy.byRole[PAWN]);
    own.hanging = 0;
    own.worstLoss = 0;
    for (let rest = ofSide(position, side) & enemy.attacked & ~solid; rest !== 0; rest &= rest - 1) {
      const square = first(rest);
      const loss = exchangeOn(position, square, side ^ 1, own.pinned | enemy.pinned);
      if (loss <= 0) continue;
      own.hanging |= bit(square);
      this.losses[square] = loss;
      own.worstLoss = max(own.worstLoss, loss);
    }
  }
}
