import type { Ply } from '../../chess/line.js';
import { numberedMove } from '../../chess/notation.js';
import { type Claim, partsOf } from '../../coach/explain/claim.js';
import type { ExplainedMistake } from '../../coach/explain/judged.js';
import { clamp } from '../../stats/describe.js';
import { marksAt } from '../explain/claimMarks.js';
import { mistakeTitle, whyOf } from '../explain/why.js';
import { movesSpan } from '../lineWords.js';
import { boardPicture } from '../pictures/board.js';
import { moveMark } from '../pictures/marks.js';
import { plainText } from '../plain.js';
import { type Button, type Reply, rich } from '../reply.js';
import { mistakeButton } from './attempt.js';

/** Of a line that proves nothing, to give an idea of it. */
const LEAST_PLIES = 2;

/** The start of the engine's line, as far as any of the claims needs it. */
function neededOf(line: readonly Ply[], claims: readonly Claim[]): readonly Ply[] {
  const proofs = claims.flatMap(partsOf).flatMap(({ proof }) => proof);
  return line.slice(0, Math.max(LEAST_PLIES, line.findLastIndex((ply) => proofs.includes(ply)) + 1));
}

/** A board for each move of the refutation, and then of the better line. */
export function playedOutReply(mistake: ExplainedMistake, wanted: number): Reply {
  const { played, better, engineLines } = mistake;
  const { faults, merits } = mistake.explanation();
  const claims = [...faults, ...merits];
  const [refutation, betterLine] = [engineLines.played, engineLines.better].map((line) =>
    neededOf(line, claims),
  );
  const steps = [...refutation, ...betterLine];
  const at = clamp(wanted, 0, steps.length - 1);
  const ply = steps[at];
  const isBetter = at >= refutation.length;
  const line = isBetter ? betterLine : refutation;
  const sofar = line.slice(0, line.indexOf(ply) + 1);
  const isOwn = ply.before.turn === played.before.turn;
  const ofOwn = isBetter ? 'good' : 'wrong';
  const meaning = isOwn ? ofOwn : 'danger';
  const isPoint = ply === line[0] || (!isBetter && !isOwn) || (isBetter && isOwn);
  const { reason, advice } = whyOf(mistake);
  const title = isBetter ? `Instead: ${numberedMove(better)}` : mistakeTitle(mistake);
  const words = isBetter ? advice : reason;
  const stepTo = (label: string, step: number): Button[] =>
    steps[step] ? [mistakeButton(label, 'playOut', mistake, String(step))] : [];
  return {
    isPrivate: true,
    embeds: [
      {
        title,
        paragraphs: [
          ...(plainText(words) === `${title}.` ? [] : [words]),
          rich`On the board: ${movesSpan(sofar)}`,
        ],
        picture: boardPicture('line', sofar, played.before.colourToMove, [
          ...(isPoint ? [moveMark(ply, meaning)] : []),
          ...marksAt(ply, claims, meaning),
        ]),
        footer: `Step ${at + 1} of ${steps.length}.`,
      },
    ],
    buttons: [
      ...stepTo(at + 1 === refutation.length ? 'The better move' : 'Next', at + 1),
      ...stepTo('Back', at - 1),
    ],
  };
}
