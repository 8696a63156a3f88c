import type { Board } from '../../chess/board.js';
import { type ByColour, byColour } from '../../chess/colour.js';
import { pawnValue } from '../../chess/material.js';
import {
  BLACK,
  type ColourBit,
  KING,
  otherSide,
  PAWN,
  PIECE_LETTERS,
  type Role,
  roleOf,
  sideOf,
  WHITE,
} from '../../chess/piece.js';
import { makeSquare, pawnAttacks, type Square } from '../../chess/square.js';
import type { Model } from '../../model/model.js';
import { centralStructureOf } from '../../model/plans/examples.js';
import { type PlanModel, type PlannedMove, planShares, routesOn, seenBy } from '../../model/plans/plans.js';
import { moveCodeOf } from '../../model/plans/samples.js';
import { rankBy } from '../../stats/group.js';

/** A break is a pawn's move that attacks a pawn. */
type PlanKind = 'break' | 'piece' | 'castling' | 'trade' | 'pawn';

export interface PlanMove {
  /** As SAN without a check or the piece's own square: `Nf1`, `f5`, `O-O`, `Bxf6`, `cxd4`. */
  readonly name: string;
  readonly role: Role;
  /** Where the piece stands now. */
  readonly from: Square;
  readonly to: Square;
  /** Every square from `from` to `to`: two for one step, three for Nd2-f1-g3. */
  readonly route: readonly Square[];
  readonly kind: PlanKind;
  /** Of strong players, those who would make it within eight moves. */
  readonly share: number;
}

export interface ExampleGame {
  /** Opens the game where it has the structure. */
  readonly url: string;
  /** The lower of the two players'. */
  readonly rating: number;
}

const LEAST_PLAN_SHARE = 0.1;

function kindOf(
  board: Board,
  side: ColourBit,
  { role, isTrade }: PlannedMove,
  route: readonly Square[],
): PlanKind {
  const to = route[route.length - 1];
  if (isTrade) return 'trade';
  if (role === KING && route.length === 2 && Math.abs(to - route[0]) === 2) return 'castling';
  if (role !== PAWN) return 'piece';
  const meetsPawn = pawnAttacks(side, to).some(
    (square) => board.squares[square] === (otherSide(side) | PAWN),
  );
  return meetsPawn ? 'break' : 'pawn';
}

function nameOf(role: Role, kind: PlanKind, route: readonly Square[]): string {
  const [last, to] = route.slice(-2);
  if (kind === 'castling') return to > last ? 'O-O' : 'O-O-O';
  if (kind !== 'trade') return `${role === PAWN ? '' : PIECE_LETTERS[role]}${makeSquare(to)}`;
  return `${role === PAWN ? makeSquare(last)[0] : PIECE_LETTERS[role]}x${makeSquare(to)}`;
}

/** A trade needs its other half on the board, and castling its right. */
function isPossible(board: Board, side: ColourBit, { kind, role, from, to }: PlanMove): boolean {
  if (kind === 'castling') return (board.castling & ((to > from ? 1 : 2) << (side === WHITE ? 0 : 2))) !== 0;
  const there = board.squares[to];
  return kind !== 'trade' || (sideOf(there) !== side && pawnValue(roleOf(there)) === pawnValue(role));
}

function plansOf(plans: PlanModel, board: Board, side: ColourBit): PlanMove[] {
  const shares = planShares(plans, board, side);
  const shareByCode = new Map(plans.moves.map((move, at) => [moveCodeOf(move), shares[at]]));
  const moves = plans.moves.flatMap((move, at): PlanMove[] => {
    const share = shares[at];
    if (share < LEAST_PLAN_SHARE) return [];
    const { role } = move;
    // Routes are counted over all positions, so one is discounted if its stops are unlikely in this one.
    const stopWeight = (to: Square): number =>
      Math.min(1, (shareByCode.get(moveCodeOf({ role, to, isTrade: false })) ?? 0) / share);
    const likeliest = rankBy(routesOn(board, side, move), (each) =>
      each.squares.slice(1, -1).reduce((weight, stop) => weight * stopWeight(stop), each.share),
    ).at(0);
    if (!likeliest) return [];
    const route = likeliest.squares.map((square) => seenBy(side, square));
    const kind = kindOf(board, side, move, route);
    return [
      {
        name: nameOf(role, kind, route),
        role,
        from: route[0],
        to: seenBy(side, move.to),
        route,
        kind,
        share,
      },
    ];
  });
  return rankBy(
    moves.filter((move) => isPossible(board, side, move)),
    ({ share }) => share,
  );
}

/** What strong players would do in the next eight moves, likeliest first. No engine has checked it. */
export function plansIn({ plans }: Pick<Model, 'plans'>, board: Board): ByColour<readonly PlanMove[]> {
  return byColour((colour) => (plans ? plansOf(plans, board, colour === 'white' ? WHITE : BLACK) : []));
}

/** High-rated games with the same c- to f-pawns. A model has them only after a refresh. */
export function exampleGames({ examples }: Pick<Model, 'examples'>, board: Board): ExampleGame[] {
  return (examples?.[centralStructureOf(board)] ?? []).map(({ id, rating, ply }) => ({
    url: `https://lichess.org/${id}#${ply}`,
    rating,
  }));
}
