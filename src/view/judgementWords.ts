import { winningChance } from '../chess/evaluation.js';
import type { Ply } from '../chess/line.js';
import type { Judgement } from '../coach/judge.js';
import type { StrongChoice } from '../coach/player/popularMoves.js';
import type { Correction } from '../coach/repertoire/correction.js';
import { answerSpan, moveSpan } from './lineWords.js';
import { type RichText, rich } from './reply.js';
import { counted, percent } from './words.js';

const HARDLY_EVER = 0.01;
const NOTABLE_SHARE = 0.2;

/** What follows a move's name: `is a mistake: it cuts your winning chances from 52% to 21%`. */
export function verdictWords(judgement: Judgement): string {
  if (judgement.verdict === 'unknown') return 'has not been judged by an engine';
  if (judgement.verdict === 'sound') return 'is sound';
  const [before, after] = [judgement.before, judgement.after].map((score) => percent(winningChance(score)));
  return `is ${judgement.verdict === 'mistake' ? 'a mistake' : 'dubious'}: it cuts your winning chances from ${before} to ${after}`;
}

export function verdictText(ply: Ply, judgement: Judgement): RichText {
  return rich`${moveSpan(ply)} ${verdictWords(judgement)}.`;
}

export function correctionText({ played, judgement, better }: Correction): RichText {
  return rich`${verdictText(played, judgement)} Play ${answerSpan(better)}.`;
}

function shareWords({ share, games }: StrongChoice): string {
  // The model leaves out the rarest moves, so it cannot tell 100%.
  return `${share > 1 - HARDLY_EVER ? 'nearly all' : percent(share)} of ${counted(games, 'game')}`;
}

/** `strong players choose it in 86% of 1,204 games`. */
export function strongWords(choice: StrongChoice): string {
  return `strong players ${choice.share < HARDLY_EVER ? 'hardly ever choose it' : `choose it in ${shareWords(choice)}`}`;
}

/** Only where that is support for the move. */
export function strongSentence(choice: StrongChoice | undefined): string {
  return choice && choice.share >= NOTABLE_SHARE ? ` Strong players choose it in ${shareWords(choice)}.` : '';
}
