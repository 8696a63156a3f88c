import { attacks, pieceOn } from '../../../chess/attacks.js';
import type { Ply } from '../../../chess/line.js';
import { origin, target } from '../../../chess/move.js';
import { KING, QUEEN } from '../../../chess/piece.js';
import { mayCastle, squareFor } from '../../../chess/placement.js';
import { isCastling, isPawnMove, movedPiece, recaptures } from '../../../chess/ply.js';
import { fileOf, raysFrom } from '../../../chess/square.js';
import { type Continuation, upTo } from '../alternatives.js';
import { type Claim, claim } from '../claim.js';
import { attackOnF7 } from '../tactics/weakSquare.js';
import { threatsMadeBy } from '../threats.js';

function onKing<const Kind extends string>(
  kind: Kind,
  line: Continuation,
  ply: Ply,
  last: Ply = ply,
): Claim<Kind> {
  const king = ply.before.kingOf(line.first.before.turn);
  return claim(kind, ply, [pieceOn(ply.before, king)], upTo(line, last));
}

/** Of the opponent's first moves, those that are no mere part of an exchange. */
function checksIn({ replies }: Continuation, moves: number): Ply[] {
  return replies
    .slice(0, moves)
    .filter(({ ply, rest }) => ply.after.inCheck && !recaptures(ply, rest.at(0)))
    .map(({ ply }) => ply);
}

/** `ply` is the first of two moves that check the target, take the f-pawn beside it or threaten mate. */
export function allowsAttack(line: Continuation): Claim<'allowsAttack'> | undefined {
  const blows = line.replies
    .slice(0, 3)
    .filter(
      ({ ply, rest }) =>
        (ply.after.inCheck && !recaptures(ply, rest.at(0))) ||
        attackOnF7({ ply }) ||
        threatsMadeBy(ply).at(0)?.kind === 'mate',
    )
    .map(({ ply }) => ply);
  return blows.length > 1 ? onKing('allowsAttack', line, blows[0], blows[1]) : undefined;
}

/** The f- or g-pawn has moved, and `ply` checks the target through the gap, or takes the diagonal that has opened. */
export function loosensKing(line: Continuation): Claim<'loosensKing'> | undefined {
  const { before, move } = line.first;
  const gap = origin(move);
  const isShelter = ['f2', 'g2'].some((name) => squareFor(before.turn, name) === gap);
  if (!isPawnMove(line.first) || !isShelter || fileOf(before.kingOf(before.turn)) < 4) return undefined;
  const bearsThrough = ({ move: reply, after }: Ply): boolean => {
    const aim = after.inCheck ? after.kingOf(after.turn) : squareFor(before.turn, 'g1');
    const ray = raysFrom(QUEEN, target(reply)).find((each) => each.includes(aim)) ?? [];
    return attacks(after, target(reply), aim) && ray.slice(0, ray.indexOf(aim)).includes(gap);
  };
  const blow = [...line.plies.slice(1, 2), ...checksIn(line, 4)].find(bearsThrough);
  return blow && onKing('loosensKing', line, blow);
}

/** `ply` is the king's move. */
export function losesCastling(line: Continuation): Claim<'losesCastling'> | undefined {
  const kingMove = line.own
    .slice(0, 2)
    .find(
      ({ ply }) =>
        mayCastle(ply.before, ply.before.turn) && movedPiece(ply).role === KING && !isCastling(ply),
    );
  return kingMove && claim('losesCastling', kingMove.ply, [], upTo(line, kingMove.ply));
}
