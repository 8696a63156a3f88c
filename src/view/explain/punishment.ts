import type { Ply } from '../../chess/line.js';
import type { Merit } from '../../coach/explain/explain.js';
import type { ExplainedMistake } from '../../coach/explain/judged.js';
import { answerSpan } from '../lineWords.js';
import { type RichText, rich } from '../reply.js';
import { faultWords } from './faultWords.js';
import { meritsWords } from './meritWords.js';
import { narrationAfter } from './narration.js';
import { toldWin } from './why.js';

/** What follows a move's name in a list: `, which develops the knight`. */
export function whichWords(merits: readonly Merit[]): string {
  return merits.length > 0 ? `, which ${meritsWords(merits.slice(0, 1))}` : '';
}

/** What follows the name of an opponent's mistake: `loses a pawn: answer 3. Nxe5, as nothing defends the pawn on e5`. */
export function punishmentText(mistake: ExplainedMistake, answer: Ply, merits: readonly Merit[]): RichText {
  const reply = mistake.engineLines.played.at(1);
  // The engine's line proves the fault only if it starts with the move that this player is told.
  const fault = mistake
    .explanation()
    .faults.find(({ proof }) => reply?.move === answer.move && proof.includes(reply));
  const verdict = mistake.judgement.verdict === 'mistake' ? 'is a mistake' : 'is dubious';
  const sequel = fault && 'won' in fault ? narrationAfter(...toldWin(fault, 1)) : whichWords(merits);
  return rich`${fault ? faultWords(fault) : verdict}: answer ${answerSpan(answer)}${sequel}`;
}
