import { pieceOn } from '../../../chess/attacks.js';
import { target } from '../../../chess/move.js';
import { type Claim, claim } from '../claim.js';
import { threatsMadeBy } from '../threats.js';
import { type WinningMove, winsPieceOn } from './combination.js';
import { hitBy } from './fork.js';

/** The move threatens mate on the first target, and wins the second, if there is one, since both cannot be met. */
export function mateThreat(move: WinningMove): Claim<'mateThreat'> | undefined {
  const { ply, rest } = move;
  const mate = rest.length > 0 ? threatsMadeBy(ply).find(({ kind }) => kind === 'mate') : undefined;
  if (!mate) return undefined;
  const won = hitBy(ply).filter(
    ({ square }) => square !== target(mate.ply.move) && winsPieceOn(move, square),
  );
  if (won.length === 0 && !move.isFirst) return undefined;
  return claim('mateThreat', ply, [pieceOn(ply.after, target(mate.ply.move)), ...won.slice(0, 1)]);
}
