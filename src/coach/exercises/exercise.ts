import type { Colour } from '../../chess/colour.js';
import type { Move } from '../../chess/move.js';
import { sum } from '../../stats/describe.js';
import type { Skill } from '../explain/skill.js';
import type { Skills } from '../findings/skills.js';

/** `safety` and `natural` ask alike, whether a tempting move is safe. In a `natural` one it is. */
const EXERCISE_KINDS = ['punish', 'defend', 'safety', 'plan', 'natural'] as const;

export type ExerciseKind = (typeof EXERCISE_KINDS)[number];

/** A position with a clear answer. The database stores it, so its fields keep their names. */
export interface Exercise {
  readonly kind: ExerciseKind;
  /** From the first move of the game. */
  readonly moves: readonly Move[];
  /** The engine's. Any other sound move passes too. */
  readonly answer: Move;
  /** The likeliest wrong move, where there is a trick. */
  readonly tempting: Move | undefined;
  /** What the tempting move lacks. */
  readonly skill: Skill | undefined;
  /** On the scale of Lichess's puzzles. */
  readonly rating: number;
  /** The position is from one of the player's games, so nobody else gets it. */
  readonly isFromGame: boolean;
}

export interface StoredExercise extends Exercise {
  readonly id: number;
}

/** The share of each kind. */
export type Mix = Readonly<Record<ExerciseKind, number>>;

export const USUAL_MIX: Mix = { punish: 0.25, defend: 0.2, safety: 0.2, plan: 0.2, natural: 0.15 };

const TRAINED_BY: Record<ExerciseKind, readonly Skill[]> = {
  punish: ['punishing'],
  defend: ['threats'],
  safety: ['hanging', 'tactics'],
  plan: ['time', 'development', 'centre', 'king', 'trades', 'initiative'],
  natural: [],
};
/** The rest of the mix is the same for everybody, so that no kind dies out. */
const SHARE_BY_SKILL = 0.6;

export function mixFor(skills: Skills | undefined): Mix {
  const costOf = (wanted: (skill: Skill) => boolean): number =>
    sum(skills?.measures.flatMap(({ skill, cost }) => (wanted(skill) ? cost : [])) ?? []);
  const total = costOf(() => true);
  if (total === 0) return USUAL_MIX;
  const shareOf = (kind: ExerciseKind): number =>
    (1 - SHARE_BY_SKILL) * USUAL_MIX[kind] +
    (SHARE_BY_SKILL * (1 - USUAL_MIX.natural) * costOf((skill) => TRAINED_BY[kind].includes(skill))) / total;
  return {
    ...USUAL_MIX,
    punish: shareOf('punish'),
    defend: shareOf('defend'),
    safety: shareOf('safety'),
    plan: shareOf('plan'),
  };
}

/** As far as that colour's second move. */
export function openingMoves(colour: Colour, moves: readonly Move[]): Move[] {
  return moves.slice(0, colour === 'white' ? 3 : 4);
}
