import { afterPass } from '../../chess/attacks.js';
import type { Board } from '../../chess/board.js';
import { type ByColour, byColour, type Colour } from '../../chess/colour.js';
import { exchangeValue } from '../../chess/exchange.js';
import { legalMoves } from '../../chess/legalMoves.js';
import { makeMove } from '../../chess/move.js';
import { EMPTY, otherSide, PAWN, roleOf, sideOf } from '../../chess/piece.js';
import { pawnAttacks } from '../../chess/square.js';
import type { Model } from '../../model/model.js';
import { rankBy } from '../../stats/group.js';
import { isKnown, type Judge, LIMITS, lossOf } from '../judge.js';
import { type PlanMove, plansIn } from './plans.js';

export interface CheckedMove extends PlanMove {
  /** `later` also while the judge lacks the evals. */
  readonly when: 'now' | 'later';
}

/** Each costs a search, and each side's position one more: eight in all. */
const MOVES_A_SIDE = 3;
const LEAST_SHARE = 0.15;
const LEAST_BREAK_SHARE = 0.25;

/** A piece is not sent where a pawn would take it, or where a pawn or one of its own stands that is not about to go. */
function makesSense(board: Board, { kind, from, to }: PlanMove, chosen: readonly PlanMove[]): boolean {
  if (kind !== 'piece') return true;
  const side = sideOf(board.squares[from]);
  const isGuarded = pawnAttacks(side, to).some(
    (square) => board.squares[square] === (otherSide(side) | PAWN),
  );
  const there = board.squares[to];
  const isTaken = there !== EMPTY && (roleOf(there) === PAWN || sideOf(there) === side);
  return !isGuarded && (!isTaken || chosen.some((move) => move.from === to));
}

function leadsTo(first: PlanMove, second: PlanMove): boolean {
  return first.route.every((square, step) => second.route[step] === square);
}

/** Be2 and Bd3 are alternatives, and so are two moves to one square. Nf1 and Nf1-g3 are one plan. */
function areAlternatives(one: PlanMove, other: PlanMove): boolean {
  return one.from === other.from ? !leadsTo(one, other) && !leadsTo(other, one) : one.to === other.to;
}

/** The likeliest break has a place even if other moves are commoner, since it is what they are played for. */
function choose(board: Board, moves: readonly PlanMove[]): PlanMove[] {
  const chosen = moves
    .filter(({ kind, share }) => kind === 'break' && share >= LEAST_BREAK_SHARE)
    .slice(0, 1);
  for (const move of moves.filter((each) => !chosen.includes(each))) {
    if (chosen.length === MOVES_A_SIDE || move.share < LEAST_SHARE) break;
    if (makesSense(board, move, chosen) && !chosen.some((other) => areAlternatives(move, other)))
      chosen.push(move);
  }
  return rankBy(chosen, ({ share }) => share);
}

/** The card's moves for one side, before the engine has checked them. */
export function likeliestPlan(model: Pick<Model, 'plans'>, board: Board, colour: Colour): PlanMove[] {
  return choose(board, plansIn(model, board)[colour]);
}

/** Where a side's moves are judged. The side that waits gets the move by a pass, or after the best way out of check. */
export function turnOf(judge: Judge, board: Board, colour: Colour): Board | undefined {
  if (board.colourToMove === colour) return board;
  if (!board.inCheck) return afterPass(board);
  const best = judge.bestMoves(board).at(0);
  return best === undefined ? undefined : board.after(best);
}

function isGoodNow(judge: Judge, before: Board, { role, kind, from, to, route }: PlanMove): boolean {
  const move = makeMove(from, to);
  if (route.length > 2 || roleOf(before.squares[from]) !== role || !legalMoves(before).includes(move))
    return false;
  // With an enemy on its square the move would be a capture, which is not the one that was named.
  if (kind !== 'trade' && before.after(move).pieceCount < before.pieceCount) return false;
  // A piece that is simply lost there needs no search.
  if (role !== PAWN && exchangeValue(before, move) < -1) return false;
  const judgement = judge.judge({ before, move });
  return isKnown(judgement) && lossOf(judgement) < LIMITS.dubious;
}

/** Each side's likeliest moves that go together, and whether each is good in the position at hand. */
export function checkedPlans(
  { model, judge }: { readonly model: Pick<Model, 'plans'>; readonly judge: Judge },
  board: Board,
): ByColour<readonly CheckedMove[]> {
  const plans = plansIn(model, board);
  return byColour((colour) => {
    const before = turnOf(judge, board, colour);
    return choose(board, plans[colour]).map((move) => ({
      ...move,
      when: before && isGoodNow(judge, before, move) ? 'now' : 'later',
    }));
  });
}
