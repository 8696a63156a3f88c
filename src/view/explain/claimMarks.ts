import { attacks } from '../../chess/attacks.js';
import type { Ply } from '../../chess/line.js';
import { origin } from '../../chess/move.js';
import { EMPTY } from '../../chess/piece.js';
import { type Claim, partsOf } from '../../coach/explain/claim.js';
import type { Merit } from '../../coach/explain/explain.js';
import type { ExplainedMistake } from '../../coach/explain/judged.js';
import { drawingsIn, MARK_INK, type Mark, moveMark } from '../pictures/marks.js';

type Meaning = keyof typeof MARK_INK;

/** A ring on each target, and an arrow to those that the actor bears on. */
function marksOf({ ply, actor, targets }: Claim, meaning: Meaning): Mark[] {
  const ink = MARK_INK[meaning];
  return targets
    .filter(({ square }) => square !== origin(ply.move))
    .flatMap(({ square }): Mark[] => {
      const bears = ply.after.squares[actor.square] !== EMPTY && attacks(ply.after, actor.square, square);
      return [
        { from: square, to: square, ink },
        ...(bears ? [{ from: actor.square, to: square, ink, isThin: true }] : []),
      ];
    });
}

/** What those claims, and the claims within them, say of that move. */
export function marksAt(ply: Ply, claims: readonly Claim[], meaning: Meaning): Mark[] {
  return claims
    .flatMap(partsOf)
    .filter((claim) => claim.ply === ply)
    .flatMap((claim) => marksOf(claim, meaning));
}

/** A good move and what it does. An author's drawings take the place of ours. */
export function meritMarks(ply: Ply, merits: readonly Merit[], comment?: string): Mark[] {
  const drawings = drawingsIn(comment);
  const ofClaims = merits.flatMap((merit) => marksAt(merit.ply, [merit], 'good'));
  return [moveMark(ply, 'good'), ...(drawings.length > 0 ? drawings : ofClaims)];
}

/** The reply to a mistake and what it does, if that is the reason. They give no better move away. */
export function refutationMarks({ engineLines, explanation }: ExplainedMistake): Mark[] {
  const { faults } = explanation();
  const reply = engineLines.played.at(1);
  const isRefuted = reply && faults.some(({ proof }) => proof.includes(reply));
  return isRefuted ? [moveMark(reply, 'danger'), ...marksAt(reply, faults, 'danger')] : [];
}

/** For the board before the mistake: both moves, and what can be shown there of the reason. */
export function mistakeMarks(mistake: ExplainedMistake, comments: string = ''): Mark[] {
  const { played, better, explanation } = mistake;
  const { faults, merits } = explanation();
  const ofFaults = [...marksAt(played, faults, 'wrong'), ...marksAt(better, [...faults, ...merits], 'good')];
  const shown = [drawingsIn(comments), refutationMarks(mistake)].find(({ length }) => length > 0) ?? ofFaults;
  return [moveMark(played, 'wrong'), moveMark(better, 'good'), ...shown];
}
