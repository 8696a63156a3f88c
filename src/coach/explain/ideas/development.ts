import { afterPass, attacks, pieceOn, squaresOf } from '../../../chess/attacks.js';
import type { Board } from '../../../chess/board.js';
import type { Ply } from '../../../chess/line.js';
import { origin, target } from '../../../chess/move.js';
import { BISHOP, EMPTY, KNIGHT, QUEEN, ROOK } from '../../../chess/piece.js';
import { squareFor, undevelopedPieces } from '../../../chess/placement.js';
import { isCastling, isPawnMove, movedPiece } from '../../../chess/ply.js';
import { castlingMove, WINGS } from '../../../chess/rules.js';
import { raysFrom, type Square } from '../../../chess/square.js';
import { type Claim, claim, followUps, lineUpTo, type MoveInLine } from '../claim.js';
import { isPawnPush } from './centre.js';

export function isDeveloping({ before, after }: Ply): boolean {
  return undevelopedPieces(after, before.turn).length < undevelopedPieces(before, before.turn).length;
}

/** The empty squares that the bishop, rook or queen on that square reaches. */
export function reachOf(board: Board, square: Square): Square[] {
  return raysFrom(pieceOn(board, square).role, square)
    .flat()
    .filter((to) => board.squares[to] === EMPTY && attacks(board, square, to));
}

/** The target is the centre pawn that is about to step into the bishop's path, as the line shows. */
function bishopBeforePawn(move: MoveInLine): Claim<'bishopBeforePawn'> | undefined {
  const { before, move: bishop } = move.ply;
  const closing = followUps(move, 3).find(
    (ply) =>
      isPawnMove(ply) &&
      ['d3', 'e3'].some((name) => squareFor(before.turn, name) === target(ply.move)) &&
      raysFrom(BISHOP, origin(bishop)).some(
        (ray) =>
          ray.indexOf(target(bishop)) > ray.indexOf(target(ply.move)) && ray.includes(target(ply.move)),
      ),
  );
  return (
    closing &&
    claim(
      'bishopBeforePawn',
      move.ply,
      [{ role: EMPTY, square: target(closing.move) }],
      lineUpTo(move, closing),
    )
  );
}

export function develops(
  move: MoveInLine,
): Claim<'develops' | 'fianchetto' | 'bishopBeforePawn'> | undefined {
  const { ply } = move;
  if (!isDeveloping(ply)) return undefined;
  const { role, square } = movedPiece(ply);
  if (role === KNIGHT) return claim('develops', ply);
  const isFianchetto = ['b2', 'g2'].some((name) => squareFor(ply.before.turn, name) === square);
  return isFianchetto ? claim('fianchetto', ply) : (bishopBeforePawn(move) ?? claim('develops', ply));
}

/** The target is a bishop at home, which could hardly move before. */
export function freesBishop({ ply }: MoveInLine): Claim<'freesBishop' | 'preparesFianchetto'> | undefined {
  const { before, after, move } = ply;
  const bishop = undevelopedPieces(after, before.turn)
    .map((square) => pieceOn(after, square))
    .find(
      ({ role, square }) =>
        role === BISHOP &&
        square !== target(move) &&
        reachOf(before, square).length <= 1 &&
        reachOf(after, square).length > reachOf(before, square).length + 1,
    );
  if (!bishop) return undefined;
  const isFianchetto =
    isPawnPush(ply) && ['b3', 'g3'].some((name) => squareFor(before.turn, name) === target(move));
  return claim(isFianchetto ? 'preparesFianchetto' : 'freesBishop', ply, [bishop]);
}

export function castles({ ply }: MoveInLine): Claim<'castles'> | undefined {
  return isCastling(ply) ? claim('castles', ply) : undefined;
}

/** It was the last piece between the king and the target, a rook with which it may castle. */
export function preparesCastling({ ply }: MoveInLine): Claim<'preparesCastling'> | undefined {
  const { before, after } = ply;
  const passed = afterPass(after);
  const king = after.kingOf(before.turn);
  const wing = WINGS.find(
    (each) => passed && castlingMove(passed, each) !== undefined && castlingMove(before, each) === undefined,
  );
  const rook = wing === 'kingside' ? king + 3 : king - 4;
  return wing && !before.isClear(king, rook)
    ? claim('preparesCastling', ply, [pieceOn(after, rook)])
    : undefined;
}

/** The queen leaves the back rank, and the targets, the two rooks, defend each other. */
export function connectsRooks({ ply }: MoveInLine): Claim<'connectsRooks'> | undefined {
  const { before, after } = ply;
  const rooks = squaresOf(after, before.turn, ROOK);
  return movedPiece(ply).role === QUEEN &&
    rooks.length === 2 &&
    attacks(after, rooks[0], rooks[1]) &&
    !attacks(before, rooks[0], rooks[1])
    ? claim(
        'connectsRooks',
        ply,
        rooks.map((square) => pieceOn(after, square)),
      )
    : undefined;
}
