import type { Colour } from '../chess/colour.js';
import { lineOf } from '../chess/line.js';
import type { Shape } from '../coach/explain/shapes.js';
import type { Skill } from '../coach/explain/skill.js';
import type { BriefFinding } from '../coach/findings/finding.js';
import { moveSpan, movesSpan, positionName } from './lineWords.js';
import { type RichText, rich } from './reply.js';

interface ShapeWords {
  /** Follows "You keep". */
  readonly fault: string;
  /** Follows "In 12 games", and is given its words for the best move. */
  readonly fact: (best: string) => string;
  readonly habit: string;
}

export const SHAPE_WORDS: Record<Shape | Skill, ShapeWords> = {
  threats: {
    fault: 'missing threats',
    fact: () => 'your opponent had a threat, and your move left it',
    habit: 'Before you move, ask what their last move threatens.',
  },
  tactics: {
    fault: 'walking into tactics',
    fact: () => 'your move allowed a fork, a pin or the like',
    habit: 'Before you move, look at each check and capture that they will have.',
  },
  punishing: {
    fault: 'letting mistakes pass',
    fact: (best) => `${best} won material or mated`,
    habit: 'After each of their moves, look at every check and capture that you have.',
  },
  time: {
    fault: 'losing time',
    fact: () => 'your move lost time',
    habit: 'Put a piece where no pawn can chase it, and move it once.',
  },
  development: {
    fault: 'neglecting development',
    fact: () => 'your move left pieces at home, or shut one in',
    habit: 'When nothing is threatened, bring out a new piece.',
  },
  centre: {
    fault: 'misplaying the centre',
    fact: () => 'a pawn move in the centre decided matters',
    habit: "Before a quiet move, look at both sides' pawn breaks.",
  },
  king: {
    fault: 'exposing your king',
    fact: () => 'your move left your king open, or in the centre',
    habit: 'Castle before the centre opens, and leave the pawns there at home.',
  },
  trades: {
    fault: 'making poor trades',
    fact: () => 'a trade helped your opponent',
    habit: 'Before you take, see which piece of theirs comes out to take back.',
  },
  initiative: {
    fault: 'handing over the initiative',
    fact: () => 'your move let them make threats',
    habit: 'Ask what their most active reply would be.',
  },
  forkTrick: {
    fault: 'missing the fork trick',
    fact: (best) => `${best} gave up a piece and won one back with a pawn fork`,
    habit: 'When a capture seems to lose a piece, look one move further for a pawn fork.',
  },
  freeCapture: {
    fault: 'leaving material on the board',
    fact: (best) => `${best} took something that was undefended, or worth more`,
    habit: "After each of your opponent's moves, look at every capture that you have.",
  },
  fork: {
    fault: 'missing double attacks',
    fact: (best) => `${best} attacked two things at once`,
    habit: 'Look for their undefended pieces, and for one move that hits two.',
  },
  pawnAttack: {
    fault: 'missing a pawn push that hits a piece',
    fact: (best) => `${best} hit a piece with a pawn`,
    habit: 'Before a quiet move, see whether a pawn can drive a piece away.',
  },
  pawnBreak: {
    fault: 'missing the break in the centre',
    fact: (best) => `${best} challenged a centre pawn with a pawn`,
    habit: 'Before a quiet move, see what happens if a pawn strikes at their centre.',
  },
  hanging: {
    fault: 'leaving things to be taken',
    fact: () => 'your move let them take something that was undefended, or worth more',
    habit: 'Before you move, look at every capture that your opponent will have.',
  },
};

/** With the dots of a move of Black's. */
export function sanBy(colour: Colour, san: string): string {
  return colour === 'black' ? `…${san}` : san;
}

/** For a list about anybody: `missing d4 after 1. e4 e5`. */
export function briefText({ kind, colour, moves, san = '', shape }: BriefFinding): RichText {
  const line = lineOf(moves);
  if (shape) return [SHAPE_WORDS[shape].fault];
  if (kind === 'position') return rich`${moveSpan(line[line.length - 1])} in the ${positionName(line)}`;
  const move = sanBy(colour, san);
  return rich`${kind === 'wrongMove' ? `${move} at the wrong moment` : `missing ${move}`} after ${movesSpan(line)}`;
}
