import { nextPly } from '../../chess/line.js';
import type { Solution } from '../../coach/exercises/solution.js';
import type { Skills } from '../../coach/findings/skills.js';
import { exerciseHint, exercisePrompt, exerciseWhy } from '../exerciseWords.js';
import { plainText } from '../plain.js';
import { sansOf } from './shared.js';

export function skillsJson(skills: Skills | undefined): object[] {
  return (skills?.measures ?? []).map(({ skill, rate, opponentRate, excess, cost }) => ({
    skill,
    rate,
    opponentRate,
    excess,
    cost,
  }));
}

export function exerciseJson(solution: Solution): object {
  const { exercise, line, answer } = solution;
  const { kind, tempting, rating, skill, isFromGame } = exercise;
  return {
    kind,
    moves: sansOf(line),
    answers: [answer.san],
    tempting: tempting === undefined ? null : nextPly(line, tempting).san,
    rating,
    why: plainText(exerciseWhy(solution)),
    question: plainText(exercisePrompt(solution)),
    hint: exerciseHint(solution),
    skill: skill ?? null,
    isFromGame,
  };
}
