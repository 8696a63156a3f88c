import { attacks, pieceOn, targetsOf, type XRay } from '../../../chess/attacks.js';
import { exchangeValue } from '../../../chess/exchange.js';
import { capturedRole } from '../../../chess/material.js';
import { origin, target } from '../../../chess/move.js';
import { BISHOP, EMPTY, KNIGHT, PAWN, QUEEN, ROOK } from '../../../chess/piece.js';
import {
  CENTRE,
  filesFromCentre,
  hasBishopPair,
  isHole,
  pawnsOnFile,
  rankFor,
  squareFor,
} from '../../../chess/placement.js';
import { isCapture, movedPiece, recaptures } from '../../../chess/ply.js';
import { fileOf } from '../../../chess/square.js';
import {
  type Claim,
  claim,
  firstOf,
  followUps,
  lineUpTo,
  type MoveInLine,
  nextMoveOfPiece,
} from '../claim.js';
import { pinsBy } from '../tactics/pin.js';
import { isDeveloping } from './development.js';

function isOfPiece({ front, behind }: XRay): boolean {
  return front.role !== PAWN && behind.role >= QUEEN;
}

/** The targets are the pinned piece and the king or queen behind it. */
export function pins({ ply }: MoveInLine): Claim<'pins' | 'keepsPin'> | undefined {
  const { before, move, after } = ply;
  const pin = pinsBy(after, before.turn)
    .filter(isOfPiece)
    .find(({ slider }) => slider.square === target(move));
  if (!pin || exchangeValue(before, move) < 0) return undefined;
  const isOld = pinsBy(before, before.turn).some(
    ({ slider, front }) => slider.square === origin(move) && front.square === pin.front.square,
  );
  return claim(isOld ? 'keepsPin' : 'pins', ply, [pin.front, pin.behind]);
}

/** The target was pinned, and is free to move again. */
export function unpins({ ply }: MoveInLine): Claim<'unpins'> | undefined {
  const { before, after, move } = ply;
  const left = pinsBy(after, after.turn).filter(isOfPiece);
  const freed = pinsBy(before, after.turn)
    .filter(isOfPiece)
    .find(
      ({ front }) =>
        front.square !== origin(move) && !left.some((each) => each.front.square === front.square),
    );
  return freed && !isCapture(ply) ? claim('unpins', ply, [freed.front]) : undefined;
}

/** A knight goes to a centre square, or to an outpost: a square in the enemy's half that no pawn can attack. */
export function postsKnight({ ply, previous }: MoveInLine): Claim<'outpost' | 'centralises'> | undefined {
  const { before, move, after } = ply;
  const { role, square } = movedPiece(ply);
  if (role !== KNIGHT || (isCapture(ply) && !recaptures(previous, ply)) || exchangeValue(before, move) < 0)
    return undefined;
  const isAdvanced = rankFor(before.turn, square) >= 5 && filesFromCentre(square) <= 1;
  if (isAdvanced && isHole(after, after.turn, square)) return claim('outpost', ply);
  return CENTRE.includes(square) ? claim('centralises', ply) : undefined;
}

/** The line takes the knight on to the target, a square further forward. */
export function reroutes(move: MoveInLine): Claim<'reroutes'> | undefined {
  const { ply } = move;
  const { role, square } = movedPiece(ply);
  const next = nextMoveOfPiece(move, 3);
  const isOnward =
    next &&
    !isCapture(next) &&
    target(next.move) !== origin(ply.move) &&
    rankFor(ply.before.turn, target(next.move)) > rankFor(ply.before.turn, square);
  return role === KNIGHT && isOnward && !isDeveloping(ply) && !isCapture(ply)
    ? claim('reroutes', ply, [{ role: EMPTY, square: target(next.move) }], lineUpTo(move, next))
    : undefined;
}

/** A rook goes to a file without a pawn of its own, or else to the d- or e-file. */
export function placesRook({
  ply,
}: MoveInLine): Claim<'rookToOpenFile' | 'rookToHalfOpenFile' | 'rookToCentre'> | undefined {
  const { before, move, after } = ply;
  const { role, square } = movedPiece(ply);
  if (role !== ROOK || isCapture(ply) || fileOf(origin(move)) === fileOf(square)) return undefined;
  const [own, enemy] = [before.turn, after.turn].map(
    (side) => pawnsOnFile(after, side, fileOf(square)).length,
  );
  if (own === 0) return claim(enemy === 0 ? 'rookToOpenFile' : 'rookToHalfOpenFile', ply);
  return filesFromCentre(square) === 0 ? claim('rookToCentre', ply) : undefined;
}

/** The target is the pawn on f7 or f2 before an uncastled king, or on h7 or h2 before a castled one. */
export function aimsAtKing({ ply }: MoveInLine): Claim<'aimsAtKing'> | undefined {
  const { move, after } = ply;
  const isCastled = after.kingOf(after.turn) === squareFor(after.turn, 'g1');
  const weak = ['f2', ...(isCastled ? ['h2'] : [])]
    .map((name) => squareFor(after.turn, name))
    .find(
      (square) =>
        after.squares[square] === (after.turn | PAWN) &&
        attacks(after, target(move), square) &&
        attacks(after, after.kingOf(after.turn), square),
    );
  return weak === undefined || isCapture(ply) || after.inCheck
    ? undefined
    : claim('aimsAtKing', ply, [pieceOn(after, weak)]);
}

/** The targets are a knight that the move attacks, and the attacked centre pawn that the knight defends. */
export function attacksDefender({ ply }: MoveInLine): Claim<'attacksDefender'> | undefined {
  const { before, move, after } = ply;
  if (movedPiece(ply).role !== BISHOP || isCapture(ply) || exchangeValue(before, move) < 0) return undefined;
  const knights = targetsOf(after, target(move)).filter(
    (square) => after.squares[square] === (after.turn | KNIGHT) && !attacks(before, origin(move), square),
  );
  return firstOf(knights, (knight) => {
    const pawn = CENTRE.find(
      (square) =>
        after.squares[square] === (after.turn | PAWN) &&
        attacks(after, knight, square) &&
        after.isAttacked(square, before.turn),
    );
    return (
      pawn !== undefined && claim('attacksDefender', ply, [pieceOn(after, knight), pieceOn(after, pawn)])
    );
  });
}

/** A knight goes after the target, a bishop, and the line takes it. */
export function huntsBishop(move: MoveInLine): Claim<'huntsBishop'> | undefined {
  const { ply } = move;
  const { role, square } = movedPiece(ply);
  const capture = followUps(move, 1).find(
    (later) => origin(later.move) === square && capturedRole(later.before, later.move) === BISHOP,
  );
  const bishop = targetsOf(ply.after, square)
    .map((to) => pieceOn(ply.after, to))
    .find((piece) => piece.role === BISHOP);
  return role === KNIGHT &&
    !isCapture(ply) &&
    capture &&
    bishop &&
    hasBishopPair(ply.after, ply.after.turn) &&
    hasBishopPair(capture.after, ply.before.turn)
    ? claim('huntsBishop', ply, [bishop], lineUpTo(move, capture))
    : undefined;
}

/** The queen bears on the target, the pawn on b2 or b7, which ties the bishop to it. */
export function eyesPawn({ ply }: MoveInLine): Claim<'eyesPawn'> | undefined {
  const { before, move, after } = ply;
  const pawn = squareFor(after.turn, 'b2');
  const isNew = attacks(after, target(move), pawn) && !attacks(before, origin(move), pawn);
  return movedPiece(ply).role === QUEEN && after.squares[pawn] === (after.turn | PAWN) && isNew
    ? claim('eyesPawn', ply, [pieceOn(after, pawn)])
    : undefined;
}
