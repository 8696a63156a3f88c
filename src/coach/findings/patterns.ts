import type { Steps } from '../../base/steps.js';
import type { Shape } from '../explain/shapes.js';
import { SKILLS, type Skill, skillOf, TACTICAL_SKILLS } from '../explain/skill.js';
import type { Mistake } from '../repertoire/correction.js';
import { costOf } from './finding.js';
import { type History, playerColourOf } from './history.js';
import { bySkill } from './skills.js';
import { gamesWith, isWidespread, lossPerGame, type Theme, type ThemeCandidate } from './theme.js';

/** A skill, in any opening, whose lack costs the player much. */
export interface Pattern extends Theme {
  readonly kind: 'pattern';
  /** A stored finding may have a shape. */
  readonly shape: Skill | Shape;
  readonly opponentTimes: number;
}

/** Fewer games show no habit. */
const MIN_GAMES = 8;
/** Against the opponents. Lost material is worth naming unless the player is ahead of them, and the rest only if they are clearly behind. */
const LEAST_Z = { tactical: -0.5, positional: 2 };

export function* patterns(history: History): Steps<ThemeCandidate[]> {
  const [own, theirs] = [yield* bySkill(history.own), yield* bySkill(history.opponents)];
  return SKILLS.flatMap((skill): ThemeCandidate[] => {
    const [suspects, ofOpponents] = [own.get(skill) ?? [], theirs.get(skill) ?? []];
    const [times, opponentTimes] = [gamesWith(suspects), gamesWith(ofOpponents)];
    const loss = lossPerGame(history, suspects);
    const z = (times - opponentTimes) / Math.sqrt(times + opponentTimes);
    const leastZ = TACTICAL_SKILLS.includes(skill) ? LEAST_Z.tactical : LEAST_Z.positional;
    if (times < MIN_GAMES || z < leastZ || !isWidespread(suspects)) return [];
    const counted = { colour: playerColourOf(suspects[0]), moves: [], times, cost: costOf(loss) };
    const fits = ({ explanation }: Mistake): boolean =>
      explanation()
        .faults.slice(0, 1)
        .some((fault) => skillOf(fault) === skill);
    return [
      { theme: { kind: 'pattern', ...counted, shape: skill, opponentTimes, examples: [] }, suspects, fits },
    ];
  });
}
