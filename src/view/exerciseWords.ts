import { opposite } from '../chess/colour.js';
import { isMate } from '../chess/legalMoves.js';
import { nextPly, type Ply } from '../chess/line.js';
import type { Solution } from '../coach/exercises/solution.js';
import { mainTactics, type Tactic } from '../coach/explain/tactics/index.js';
import { threatWords } from './explain/meritWords.js';
import { pieceWords, ROLE_NAMES } from './explain/pieceWords.js';
import { praiseText, whyText } from './explain/why.js';
import { moveSpan, movesSpan } from './lineWords.js';
import { type RichText, rich } from './reply.js';
import { colourName, percent } from './words.js';

const TACTIC_HINTS: Record<Tactic['kind'], string> = {
  loosePiece: 'Something of theirs is undefended.',
  cheaperAttacker: 'One of their pieces is attacked by a cheaper one.',
  tooFewDefenders: 'Count attackers and defenders.',
  fork: 'Look for a double attack.',
  pin: 'Look for a pin.',
  pinnedDefender: 'One of their defenders is pinned.',
  brokenPin: 'A pinned piece can sometimes move.',
  skewer: 'Two of their pieces stand on one line.',
  discoveredAttack: 'Moving one piece can uncover another.',
  discoveredCheck: 'Moving one piece can uncover another.',
  trappedPiece: 'One of their pieces is short of squares.',
  inBetweenMove: 'There is time for a forcing move first.',
  attraction: 'Lure a piece to a bad square.',
  deflection: 'One of their pieces has too much to guard.',
  removedDefender: 'Get rid of a defender.',
  chasedDefender: 'A defender can be chased away.',
  mateThreat: 'A threat of mate wins time.',
  attackOnF7: 'The square beside their king is weak.',
};

/** The move that "Is it safe?" asks about. */
export function offeredMove({ exercise: { tempting }, line, answer }: Solution): Ply {
  return tempting === undefined ? answer : nextPly(line, tempting);
}

/** It reads the same whether or not the tempting move is safe. */
export function exercisePrompt(solution: Solution): RichText {
  const { exercise, line, answer } = solution;
  const last = moveSpan(line[line.length - 1]);
  switch (exercise.kind) {
    case 'punish':
      return rich`${last} was a mistake. Punish it.`;
    case 'defend':
      return rich`After ${last}, ${colourName(answer.after.colourToMove)} has a threat. Meet it.`;
    case 'plan':
      return rich`After ${last}, which move belongs to your plan?`;
    case 'safety':
    case 'natural':
      return rich`Is ${moveSpan(offeredMove(solution))} safe? Play it, or find better.`;
  }
}

/** About the idea. It names no move of the player's. */
export function exerciseHint({ exercise, answer, merits, trick, plan }: Solution): string {
  const fault = trick?.explanation().faults.at(0);
  const other = colourName(opposite(answer.before.colourToMove));
  switch (exercise.kind) {
    case 'punish': {
      const win = fault && 'won' in fault ? fault : merits.find((merit) => 'won' in merit);
      if (win && isMate(win.proof[win.proof.length - 1].after)) return 'Their king is in trouble.';
      const tactic = win && mainTactics(win.tactics).at(0);
      return tactic ? TACTIC_HINTS[tactic.kind] : 'Look at every check and capture.';
    }
    case 'defend':
      if (fault && 'won' in fault && fault.threat) return `${other} threatens ${threatWords(fault.threat)}.`;
      return fault
        ? `Look at ${pieceWords(fault.targets[0] ?? fault.actor)}.`
        : 'Ask what their last move attacks.';
    case 'plan':
      if (plan?.kind === 'castling') return 'Think of your king.';
      if (plan?.kind === 'piece') return `A ${ROLE_NAMES[plan.role]} has a better square.`;
      return plan?.kind === 'break' ? 'A pawn should strike at theirs.' : 'A pawn wants to advance.';
    case 'safety':
      return `See what ${other} could do next: checks and captures first.`;
    case 'natural':
      return 'Count attackers and defenders: not every offer is a trap.';
  }
}

/** Of a pawn that looked like bait, to follow what the capture does. */
export function safetyText({ exercise, merits, sequel, chance }: Solution): RichText {
  if (exercise.kind !== 'natural' || sequel.length === 0 || chance === undefined) return [];
  const isTold = merits.some(
    (merit) => 'won' in merit && merit.proof.some(({ index }) => index === sequel[0].index),
  );
  return rich` It is safe: ${isTold ? '' : rich`after the best moves, ${movesSpan(sequel)}, `}your winning chances are ${percent(chance)}.`;
}

export function exerciseWhy(solution: Solution): RichText {
  const { trick, answer, merits } = solution;
  return trick ? whyText(trick) : rich`${praiseText(answer, merits)}${safetyText(solution)}`;
}
