import type { Board } from '../../chess/board.js';
import { isSacrifice, materialToWin } from '../../chess/exchange.js';
import { endOf, type Line, nextPly, type Ply, repeatsPosition } from '../../chess/line.js';
import { materialLead } from '../../chess/material.js';
import type { Move } from '../../chess/move.js';
import type { Popular } from '../../model/tree/peers.js';
import { rankBy } from '../../stats/group.js';
import { isError, type Judge, lossOf } from '../judge.js';
import type { PopularMoves } from '../player/popularMoves.js';

/** What is known of a position, whoever is to play it. */
export interface Practice {
  readonly judge: Judge;
  readonly popular: PopularMoves;
}

/** Fewer games of strong players make no main line. */
export const MAIN_LINE_GAMES = 10;
/** A move that keeps the material goes before a commoner one only with this share. */
const COMMON_SHARE = 0.1;
/** A pawn that comes back within this many moves, as in the Queen's Gambit, was not given up. */
const MOVES_TO_REGAIN = 5;

/** A sacrifice that leaves the mover this well off is a combination, as 3. Nxe5 is against 2…f6. */
const WINNING_CENTIPAWNS = 100;

/** Whether the mover stays behind, as strong players most often go on. */
function givesUpMaterial({ judge, popular }: Practice, before: Board, move: Move): boolean {
  if (judge.strongMoves(before).some((each) => each.move === move && each.after >= WINNING_CENTIPAWNS))
    return false;
  const colour = before.colourToMove;
  const next = (board: Board): Board | undefined => {
    const commonest = popular.strong(board).at(0);
    return commonest && board.after(commonest.move);
  };
  let moved = before.after(move);
  for (let moves = 0; moves <= MOVES_TO_REGAIN; moves++) {
    const replied = next(moved);
    if (!replied) return materialLead(moved, colour) - materialToWin(moved) < 0;
    if (materialLead(replied, colour) >= 0) return false;
    const answered = next(replied);
    if (!answered) return materialLead(replied, colour) + materialToWin(replied) < 0;
    moved = answered;
  }
  return true;
}

/** If the first gives up material, a common move that keeps it takes its place. */
export function keepingMaterialFirst(
  practice: Practice,
  board: Board,
  moves: readonly Popular[],
): readonly Popular[] {
  const common = moves.filter(({ share }, i) => i === 0 || share >= COMMON_SHARE);
  const keeping = common.length > 1 && common.find(({ move }) => !givesUpMaterial(practice, board, move));
  return keeping ? [keeping, ...moves.filter((each) => each !== keeping)] : moves;
}

/** Strong players' moves, in the order in which they are recommended. The judge has yet to pass them. */
export function theoryMoves(practice: Practice, board: Board): readonly Popular[] {
  const { judge, popular } = practice;
  const judged = judge.strongMoves(board);
  // The model's evals end before its main lines do.
  const unjudged = popular
    .strong(board)
    .slice(0, 1)
    .filter(({ move, games }) => games >= MAIN_LINE_GAMES && !judged.some((each) => each.move === move));
  return [
    ...keepingMaterialFirst(practice, board, [...unjudged, ...judge.mainMoves(board)]),
    ...rankBy(judged, (each) => -lossOf(each)).filter((each) => !isError(each)),
  ];
}

/**
 * It leaves material to be taken that a common move keeps, and strong players hardly do so. However often a player
 * makes such a move, and though it may have a gambit's name, as 2…Nf6 has against 2. Qh5, it is not one to teach.
 */
export function isOversight(practice: Practice, board: Board, move: Move): boolean {
  const { judge, popular } = practice;
  if (popular.strong(board).some((each) => each.move === move && each.games >= MAIN_LINE_GAMES)) return false;
  const common = judge.mainMoves(board).filter(({ share }) => share >= COMMON_SHARE);
  return (
    common.length > 0 &&
    !isSacrifice(board, move) &&
    givesUpMaterial(practice, board, move) &&
    common.some((each) => !givesUpMaterial(practice, board, each.move))
  );
}

/** By the model alone, so that it is the same for everybody. The main line ends where it would repeat a position. */
export function mainLinePly(practice: Practice, line: Line): Ply | undefined {
  const board = endOf(line);
  const main = theoryMoves(practice, board).at(0) ?? practice.popular.strong(board).at(0);
  const ply = main && main.games >= MAIN_LINE_GAMES ? nextPly(line, main.move) : undefined;
  return ply && !repeatsPosition(line, ply) ? ply : undefined;
}
