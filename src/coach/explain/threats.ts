import { remembered } from '../../base/remember.js';
import { afterPass, attacks, pieceOn, squaresOf } from '../../chess/attacks.js';
import { Board } from '../../chess/board.js';
import { exchangeValue, isSafeOn, winningCaptures } from '../../chess/exchange.js';
import { isMate, legalMoves } from '../../chess/legalMoves.js';
import { makePly, type Ply } from '../../chess/line.js';
import { movedRole, pawnValue } from '../../chess/material.js';
import { type Move, origin, target } from '../../chess/move.js';
import { EMPTY, KNIGHT, otherSide, PAWN, roleOf } from '../../chess/piece.js';
import { couldAttack } from '../../chess/squareSets.js';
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
  const enemies = squaresOf(board, otherSide(board.turn)).filter(
    (square) => roleOf(board.squares[square]) > PAWN,
  );
  const hitsTwo = (move: Move): boolean =>
    enemies.filter((square) => couldAttack(board.squares[origin(move)], target(move), square)).length > 1;
  return moves
    .filter(
      (move) =>
        movedRole(board, move) <= KNIGHT &&
        hitsTwo(move) &&
        (board.squares[target(move)] === EMPTY || exchangeValue(board, move) > 0),
    )
    .flatMap((move) => {
      const forked = forkedBy({ before: board, move, after: board.after(move) }).filter(
        ({ role }) => pawnValue(role) > pawnValue(movedRole(board, move)),
      );
      return forked.length > 1 && isSafeOn(board.after(move), target(move))
        ? claim('fork', makePly(board, index, move), forked)
        : [];
    });
}

/** A new board for each move would take a third of an explanation's time. */
const scratch = new Board();

/** What the side to move could do at once. `index` is that move's. */
export function threatsOfMover(board: Board, index: number): Threat[] {
  const moves = legalMoves(board);
  const king = pieceOn(board, board.kingOf(otherSide(board.turn)));
  const mates = moves.filter((move) => {
    scratch.copyFrom(board).play(move);
    return isMate(scratch);
  });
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

function threatsIn(board: Board, index: number): readonly Threat[] {
  const passed = afterPass(board);
  return passed ? threatsOfMover(passed, index) : [];
}

/** What the mover has to reckon with, the worst first. Nothing in check. */
export const threatsBefore: (ply: Ply) => readonly Threat[] = remembered(({ before, index }) =>
  threatsIn(before, index + 1),
);

export function isSameThreat(a: Threat, b: Threat): boolean {
  return a.kind === b.kind && target(a.ply.move) === target(b.ply.move);
}

function findThreatsMade({ before, after, index }: Ply): Threat[] {
  const threats = threatsIn(after, index + 2);
  const old = threats.length > 0 ? threatsOfMover(before, index) : [];
  // In check, a standing attack could not be carried out either.
  const wasStanding = ({ actor, targets }: Threat): boolean =>
    before.inCheck &&
    before.squares[actor.square] === after.squares[actor.square] &&
    attacks(before, actor.square, targets[0].square);
  return threats.filter((threat) => !wasStanding(threat) && !old.some((each) => isSameThreat(each, threat)));
}

/** What the move threatens that its side could not have done at once, the worst first. Nothing if it gives check. */
export const threatsMadeBy: (ply: Ply) => readonly Threat[] = remembered(findThreatsMade);

function findThreatsMet(ply: Ply): Threat[] {
  const threats = threatsBefore(ply);
  const left = threats.length > 0 ? threatsOfMover(ply.after, ply.index + 1) : [];
  const isLeft = (threat: Threat): boolean =>
    left.some(
      (each) =>
        isSameThreat(each, threat) ||
        (threat.kind === 'mate' && each.kind === 'mate') ||
        (threat.targets[0].square === origin(ply.move) && each.targets[0].square === target(ply.move)),
    );
  // A fork that only ends in an even trade is not stopped.
  const isPlayable = ({ kind, ply: { move }, targets }: Threat): boolean =>
    kind === 'fork' &&
    targets.every(({ square }) => ply.after.squares[square] === ply.before.squares[square]) &&
    legalMoves(ply.after).includes(move) &&
    exchangeValue(ply.after, move) >= 0;
  return threats.filter((threat) => !isLeft(threat) && !isPlayable(threat));
}

/** Those that the opponent can no longer carry out. */
export const threatsMetBy: (ply: Ply) => readonly Threat[] = remembered(findThreatsMet);
