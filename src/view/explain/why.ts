import { winningChance } from '../../chess/evaluation.js';
import { isMate } from '../../chess/legalMoves.js';
import type { Ply } from '../../chess/line.js';
import { capturedRole } from '../../chess/material.js';
import { numberedMove } from '../../chess/notation.js';
import { isCapture, recaptures } from '../../chess/ply.js';
import type { Fault, Merit } from '../../coach/explain/explain.js';
import type { ExplainedMistake } from '../../coach/explain/judged.js';
import { mainTactics } from '../../coach/explain/tactics/index.js';
import type { Threat } from '../../coach/explain/threats.js';
import { netOf, type Win } from '../../coach/explain/win.js';
import type { ExplainedMove } from '../../coach/review/lastMove.js';
import { verdictText } from '../judgementWords.js';
import { answerSpan, moveSpan } from '../lineWords.js';
import { plainText } from '../plain.js';
import { type RichText, rich } from '../reply.js';
import { colourName, percent } from '../words.js';
import { evidenceText, faultWords } from './faultWords.js';
import { meritsWords, meritWords, threatWords } from './meritWords.js';
import { narration, narrationAfter, type Remark } from './narration.js';
import { ROLE_NAMES, squareName, tradeWords } from './pieceWords.js';
import { NAMED_BY_REMARK, tacticRemark } from './tacticWords.js';

/** What a phone shows at a glance. */
const MAX_WORDS = 50;

/** How many of each are told. */
interface Detail {
  readonly faults: number;
  readonly tactics: number;
  readonly merits: number;
}

/** From the fullest down. */
const DETAILS: readonly Detail[] = [
  { faults: 2, tactics: 2, merits: 2 },
  { faults: 2, tactics: 2, merits: 1 },
  { faults: 1, tactics: 2, merits: 1 },
  { faults: 1, tactics: 1, merits: 1 },
  { faults: 1, tactics: 1, merits: 0 },
  { faults: 1, tactics: 0, merits: 0 },
];

/** Why a move is wrong, and what to play. */
interface Why {
  readonly reason: RichText;
  readonly advice: RichText;
}

/** The line from the winner's first move, and the names of its first tactics. */
export function toldWin(
  { ply, proof, tactics }: Win<string>,
  named: number,
): [line: Ply[], remarks: Remark[]] {
  const endsInMate = isMate(proof[proof.length - 1].after);
  return [
    proof.slice(proof.indexOf(ply)),
    mainTactics(tactics)
      .slice(0, endsInMate ? 0 : named)
      .map(tacticRemark),
  ];
}

function sidelineText({ sideline }: Win<string>, named: number): RichText {
  if (!sideline || named === 0) return [];
  const [, taking, blow] = sideline;
  const role = isMate(blow.after) ? undefined : capturedRole(blow.before, blow.move);
  return rich` If ${moveSpan(taking)}, then ${moveSpan(blow)}${role ? ` takes the ${ROLE_NAMES[role]}` : ''}.`;
}

/** What follows a good move's name as its subject: `develops the knight and attacks the pawn on e5`. */
export function meritsText(merits: readonly Merit[], named: number = 1): RichText {
  const [first] = merits;
  if (!('won' in first)) return [meritsWords(merits)];
  const [line, remarks] = toldWin(first, named);
  // The move has just been named: `wins a pawn, as nothing defends…`.
  if (remarks.length === 1 && remarks[0].ply === line[0] && remarks[0].words.startsWith(','))
    return rich`${meritWords(first)}${narrationAfter(line, remarks)}`;
  return line.length > 1 || remarks.length > 0
    ? rich`${meritWords(first)}: ${narration(line, remarks)}`
    : [meritWords(first)];
}

/** A sentence to follow the move's name, if it has merits: ` It develops the knight.` */
export function itText(merits: readonly Merit[]): RichText {
  return merits.length > 0 ? rich` It ${meritsText(merits)}.` : [];
}

/** `loses a knight`, or only the verdict. */
export function mistakeWords({ explanation, judgement }: ExplainedMistake): string {
  const fault = explanation().faults.at(0);
  if (fault) return faultWords(fault);
  return judgement.verdict === 'mistake' ? 'is a mistake' : 'is dubious';
}

/** `4. Ng5 loses a knight`. */
export function mistakeTitle(mistake: ExplainedMistake): string {
  return `${numberedMove(mistake.played)} ${mistakeWords(mistake)}`;
}

export function chancesWords({ played, judgement: { before, after } }: ExplainedMistake): string {
  const colour = colourName(played.before.colourToMove);
  return `${colour}'s winning chances fall from ${percent(winningChance(before))} to ${percent(winningChance(after))}`;
}

function ignoredWords(threat: Threat): string {
  return threat.kind === 'capture'
    ? `does not meet the attack on ${squareName(threat.targets[0])}`
    : `ignores the threat of ${threatWords(threat)}`;
}

/** What the better move would have done is left to the advice. */
function faultText(fault: Fault, { played, better }: ExplainedMistake, named: number): RichText {
  const words = faultWords(fault);
  if (fault.kind === 'missesRecapture') return rich`${words} after ${moveSpan(fault.proof[0])}.`;
  if (fault.ply === better) return rich`${words}.`;
  if ('won' in fault) {
    const ignored = fault.threat && ignoredWords(fault.threat);
    const tactic = fault.kind === 'allowsTactic' && named > 0 ? fault.tactics[0].kind : undefined;
    const verdict = tactic && NAMED_BY_REMARK.includes(tactic) ? 'runs into a tactic' : words;
    const told = ignored && fault.kind === 'allowsMate' ? [ignored] : [ignored, verdict].filter(Boolean);
    // That the piece hangs has just been said.
    const line = narration(...toldWin(fault, tactic === 'loosePiece' ? 0 : named));
    return rich`${told.join(', and ')}: ${line}.${sidelineText(fault, named)}`;
  }
  const evidence = evidenceText(fault, played);
  return evidence.length > 0 ? rich`${words}: ${evidence}.` : rich`${words}.`;
}

function costWords(cost: Win<string>, fault: Fault | undefined): string {
  if (fault?.kind !== 'losesMaterial') return `, although it costs ${tradeWords(cost)}`;
  return netOf(cost) < netOf(fault)
    ? `, which costs only ${tradeWords(cost)}`
    : `, after which Stockfish gives up ${tradeWords(cost)} too, but on better terms`;
}

function adviceText({ better, explanation }: ExplainedMistake, detail: Detail): RichText {
  const { faults, merits, cost } = explanation();
  const [fault] = faults;
  const play = rich`Play ${answerSpan(better)}`;
  if (fault?.ply === better && 'won' in fault)
    return rich`${play}${narrationAfter(...toldWin(fault, detail.tactics))}.${sidelineText(fault, detail.tactics)}`;
  // "It misses a chance to gain space" has said it all.
  const isSaid = fault?.ply === better && merits.length === 1 && merits[0].kind === 'gainsSpace';
  return rich`${play}${cost ? costWords(cost, fault) : ''}.${itText(isSaid ? [] : merits.slice(0, detail.merits))}`;
}

/** A reply that takes or checks is worth a look, although its line proves nothing. */
function preferenceText(mistake: ExplainedMistake): RichText {
  const reply = mistake.engineLines.played.at(1);
  const isForcing =
    reply && (reply.after.inCheck || (isCapture(reply) && !recaptures(mistake.played, reply)));
  return rich`I have no simple reason against ${moveSpan(mistake.played)}, only Stockfish's preference: ${isForcing ? rich`after ${moveSpan(reply)}, ` : ''}${chancesWords(mistake)}.`;
}

function whyIn(mistake: ExplainedMistake, detail: Detail): Why {
  const played = moveSpan(mistake.played);
  const [first, second] = mistake
    .explanation()
    .faults.slice(0, detail.faults)
    .map((fault) => faultText(fault, mistake, detail.tactics));
  return {
    reason: first
      ? rich`${played} ${first}${second ? rich` It also ${second}` : ''}`
      : preferenceText(mistake),
    advice: adviceText(mistake, detail),
  };
}

function isBrief({ reason, advice }: Why, maxWords: number): boolean {
  return plainText(rich`${reason} ${advice}`).split(' ').length <= maxWords;
}

/** For a screen that has other things to say, the lengths to try. */
export const WHY_LENGTHS: readonly number[] = [MAX_WORDS, 40, 30, 20];

/** As much as fits. */
export function whyOf(mistake: ExplainedMistake, maxWords: number = MAX_WORDS): Why {
  const detail =
    DETAILS.find((each) => isBrief(whyIn(mistake, each), maxWords)) ?? DETAILS[DETAILS.length - 1];
  return whyIn(mistake, detail);
}

export function whyText(mistake: ExplainedMistake): RichText {
  const { reason, advice } = whyOf(mistake);
  return rich`${reason} ${advice}`;
}

/** Of a sound move. */
export function praiseText(ply: Ply, merits: readonly Merit[]): RichText {
  return merits.length > 0
    ? rich`${answerSpan(ply)} ${meritsText(merits)}.`
    : rich`${answerSpan(ply)} is sound, but I have no simple reason for it, only Stockfish's word.`;
}

export function explainedText({ ply, judgement, mistake, merits }: ExplainedMove): RichText {
  if (mistake) return whyText(mistake);
  return judgement.verdict === 'sound' ? praiseText(ply, merits) : verdictText(ply, judgement);
}
