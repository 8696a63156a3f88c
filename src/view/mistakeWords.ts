import type { Colour } from '../chess/colour.js';
import { winningChance } from '../chess/evaluation.js';
import type { Ply } from '../chess/line.js';
import { numberedMove } from '../chess/notation.js';
import { BISHOP, KING, KNIGHT, ROOK, type Role } from '../chess/piece.js';
import { makeSquare } from '../chess/square.js';
import type { Reason } from '../coach/explain/reason.js';
import type { PlacedPiece, Tactic } from '../coach/explain/tactics.js';
import type { Mistake } from '../coach/repertoire/correction.js';
import { countEach } from '../stats/group.js';
import { strongWords } from './judgementWords.js';
import { answerSpan, moveSpan, movesSpan } from './lineWords.js';
import { boardPicture } from './pictures/board.js';
import { type Picture, type RichText, rich } from './reply.js';
import { colourName, listed, percent } from './words.js';

/** By role. */
export const ROLE_NAMES: readonly string[] = ['', 'pawn', 'knight', 'bishop', 'rook', 'queen', 'king'];
const SMALL_NUMBERS = ['', 'a', 'two', 'three', 'four'];
/** Of the engine's line, where it wins nothing. */
const QUIET_PLIES = 3;
const NOTABLE_STRONG_SHARE = 0.1;

export const ARROWS_LEGEND = 'Blue: the better move. Orange: the one played.';

function piecesWords(roles: readonly Role[]): string {
  return listed(
    Array.from(
      countEach(roles),
      ([role, count]) => `${SMALL_NUMBERS[count] ?? count} ${ROLE_NAMES[role]}${count > 1 ? 's' : ''}`,
    ),
  );
}

export function tradeWords({
  won,
  given,
}: {
  readonly won: readonly Role[];
  readonly given: readonly Role[];
}): string {
  const isExchange = `${won}` === `${ROOK}` && [`${KNIGHT}`, `${BISHOP}`].includes(`${given}`);
  if (isExchange) return 'the exchange';
  return given.length > 0 ? `${piecesWords(won)} for ${piecesWords(given)}` : piecesWords(won);
}

function pieceWords({ role, square }: PlacedPiece): string {
  return role === KING ? 'the king' : `the ${ROLE_NAMES[role]} on ${makeSquare(square)}`;
}

function tacticText(tactic: Tactic | undefined): RichText {
  switch (tactic?.kind) {
    case undefined:
      return [];
    case 'undefended':
      return rich` Nothing defends ${pieceWords(tactic.piece)}.`;
    case 'fork':
      return rich` ${moveSpan(tactic.by)} forks ${listed(tactic.pieces.map(pieceWords))}.`;
    case 'pin':
      return rich` After ${moveSpan(tactic.after)}, ${pieceWords(tactic.piece)} is pinned to the ${ROLE_NAMES[tactic.to.role]}.`;
  }
}

export function faultWords({ reason, judgement }: Mistake): string {
  switch (reason?.kind) {
    case undefined:
      return judgement.verdict === 'mistake' ? 'is a mistake' : 'is dubious';
    case 'allowsMate':
      return 'allows mate';
    case 'missesMate':
      return 'misses a mate';
    case 'losesMaterial':
      return `loses ${tradeWords(reason)}`;
    case 'missesMaterial':
      return `misses a chance to win ${tradeWords(reason)}`;
    case 'missesRecapture':
      return 'fails to take back';
    case 'losesCastling':
      return 'loses the right to castle';
  }
}

/** `4. Ng5 loses a knight`. */
export function mistakeTitle(mistake: Mistake): string {
  return `${numberedMove(mistake.played)} ${faultWords(mistake)}`;
}

function threatText(wasThreatened: boolean, reply: Ply): RichText {
  return wasThreatened ? rich` ${reply.san} was already threatened.` : [];
}

function proofText(mistake: Mistake, reason: Reason): RichText {
  const { played, better } = mistake;
  const { proof } = reason;
  const fault = rich`${moveSpan(played)} ${faultWords(mistake)}`;
  const sequel = proof.slice(proof.indexOf(played) + 1);
  switch (reason.kind) {
    case 'allowsMate':
      return rich`${fault}: ${movesSpan(sequel)}.${threatText(reason.wasThreatened, sequel[0])}`;
    case 'losesMaterial':
      return rich`${fault}: ${movesSpan(sequel)}.${tacticText(reason.tactic)}${threatText(reason.wasThreatened, sequel[0])}`;
    case 'missesMate':
      return rich`${fault}: ${movesSpan(proof)}.`;
    case 'missesMaterial':
      return rich`${fault}: ${movesSpan(proof.slice(proof.indexOf(better)))}.${tacticText(reason.tactic)}`;
    case 'missesRecapture':
      return rich`${fault} after ${moveSpan(proof[0])}.`;
    case 'losesCastling':
      return sequel.length > 0 ? rich`${fault}: ${movesSpan(sequel)}.` : rich`${fault}.`;
  }
}

export function chancesWords({ played, judgement: { before, after } }: Mistake): string {
  const colour = colourName(played.before.colourToMove);
  return `${colour}'s winning chances fall from ${percent(winningChance(before))} to ${percent(winningChance(after))}`;
}

/** Why the move is wrong. Without a reason, that is only how the position is judged. */
export function reasonText(mistake: Mistake): RichText {
  const { played, reason, engineLines } = mistake;
  if (reason) return rich`${proofText(mistake, reason)} ${chancesWords(mistake)}.`;
  const sequel = engineLines.played.slice(1, 1 + QUIET_PLIES);
  const answer = sequel.length > 0 ? rich` Stockfish answers ${movesSpan(sequel)}.` : '';
  return rich`After ${moveSpan(played)}, ${chancesWords(mistake)}.${answer}`;
}

export function betterText({
  better,
  hasPlayedBetter,
  strongOnBetter,
  reason,
  engineLines,
}: Mistake): RichText {
  const backing =
    strongOnBetter && strongOnBetter.share >= NOTABLE_STRONG_SHARE ? `: ${strongWords(strongOnBetter)}` : '';
  const sequel = engineLines.better.slice(1, QUIET_PLIES);
  const isShown = reason?.proof.includes(better) || sequel.length === 0;
  return rich`Play ${answerSpan(better)}${hasPlayedBetter ? ', as you have before' : ''}${backing}.${isShown ? '' : rich` It may go on ${movesSpan(sequel)}.`}`;
}

export function mistakePicture(
  name: string,
  { line, played, better }: Mistake,
  side: Colour = played.before.colourToMove,
): Picture {
  return boardPicture(name, line, side, better, played);
}
