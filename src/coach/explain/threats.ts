import { afterPass, attacks, pieceOn } from '../../chess/attacks.js';
import type { Board } from '../../chess/board.js';
import { exchangeValue, winningCaptures } from '../../chess/exchange.js';
import { isMate, legalMoves } from '../../chess/legalMoves.js';
import { makePly, type Ply } from '../../chess/line.js';
import { movedRole, pawnValue } from '../../chess/material.js';
import { type Move, origin, target } from '../../chess/move.js';
import { EMPTY, KNIGHT, otherSide, PAWN } from '../../chess/piece.js';
import { rankBy } from '../../stats/group.js';
import { type Claim, claim } from './claim.js';
import { forkedBy } from './tactics/fork.js';

/**
 * What a side would do if it were to move again: `ply` is that move. The targets are the king that it would mate, the
 * piece that it would win by the count of attackers and defenders, or the pieces that it would fork.
 */
export type Threat = Claim<'mate' | 'capture' | 'fork'>;

/** Only a pawn's or a knight's, since those win material even where all is defended. */
function forksIn(board: Board, index: number, moves: readonly Move[]): Threat[] {
  return moves
    .filter(
      (move) =>
        movedRole(board, move) <= KNIGHT &&
        (board.squares[target(move)] === EMPTY || exchangeValue(board, move) > 0),
    )
    .flatMap((move) => {
      const forked = forkedBy({ before: board, move, after: board.after(move) }).filter(
        ({ role }) => pawnValue(role) > pawnValue(movedRole(board, move)),
      );
      return forked.length > 1 && exchangeValue(board, move) >= 0
        ? claim('fork', makePly(board, index, move), forked)
        : [];
    });
}

/** What the side to move could do at once. `index` is that move's. */
export function threatsOfMover(board: Board, index: number): Threat[] {
  const moves = legalMoves(board);
  const king = pieceOn(board, board.kingOf(otherSide(board.turn)));
  const mates = moves.filter((move) => isMate(board.after(move)));
  const threats = [
    ...mates.map((move) => claim('mate', makePly(board, index, move), [king])),
    ...winningCaptures(board).map((move) =>
      claim('capture', makePly(board, index, move), [pieceOn(board, target(move))]),
    ),
    ...forksIn(board, index, moves),
  ].map((threat) => ({ ...threat, actor: pieceOn(board, origin(threat.ply.move)) }));
  return rankBy(threats, (threat) => Number(!isOfPawn(threat)));
}

export function isOfPawn({ kind, targets }: Threat): boolean {
  return kind === 'capture' && targets[0].role === PAWN;
}

const known = new WeakMap<Board, readonly Threat[]>();

function threatsIn(board: Board, index: number): readonly Threat[] {
  const passed = known.has(board) ? undefined : afterPass(board);
  if (passed) known.set(board, threatsOfMover(passed, index));
  return known.get(board) ?? [];
}

/** What the mover has to reckon with, the worst first. Nothing in check. */
export function threatsBefore({ before, index }: Ply): readonly Threat[] {
  return threatsIn(before, index + 1);
}

export function isSameThreat(a: Threat, b: Threat): boolean {
  return a.kind === b.kind && target(a.ply.move) === target(b.ply.move);
}

/** What the move threatens that its side could not have done at once, the worst first. Nothing if it gives check. */
export function threatsMadeBy({ before, after, index }: Ply): Threat[] {
  const threats = threatsIn(after, index + 2);
  const old = threats.length > 0 ? threatsOfMover(before, index) : [];
  // In check, a standing attack could not be carried out either.
  const wasStanding = ({ actor, targets }: Threat): boolean =>
    before.inCheck &&
    before.squares[actor.square] === after.squares[actor.square] &&
    attacks(before, actor.square, targets[0].square);
  return threats.filter((threat) => !wasStanding(threat) && !old.some((each) => isSameThreat(each, threat)));
}

/** Those that the opponent can no longer carry out. */
export function threatsMetBy(ply: Ply): Threat[] {
  const threats = threatsBefore(ply);
  const left = threats.length > 0 ? threatsOfMover(ply.after, ply.index + 1) : [];
  const isLeft = (threat: Threat): boolean =>
    left.some(
      (each) =>
        isSameThreat(each, threat) ||
        (threat.kind === 'mate' && each.kind === 'mate') ||
        (threat.targets[0].square === origin(ply.move) && each.targets[0].square === target(ply.move)),
    );
  return threats.filter((threat) => !isLeft(threat));
}
