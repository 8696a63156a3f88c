import { flatMapSteps, type Steps } from '../../steps.js';
import { hasShape, SHAPES, type Shape } from '../explain/shapes.js';
import { costOf, type History } from './history.js';
import { type Candidate, gamesWith, isWidespread, lossPerGame, type Theme } from './theme.js';

/** A shape of mistake, in any opening, that the player makes more often than their opponents. */
export interface Pattern extends Theme {
  readonly kind: 'pattern';
  readonly shape: Shape;
  readonly opponentTimes: number;
}

/** One-sided 5%, by Bonferroni's rule for six shapes. */
const MIN_Z = 2.4;

/** Everybody makes mistakes of every shape, so the cost is only that beyond the opponents'. */
export function patterns(history: History): Steps<Candidate<Pattern>[]> {
  return flatMapSteps(SHAPES, (shape): Candidate<Pattern> | [] => {
    const suspects = history.own.filter((each) => hasShape(each, shape));
    const ofOpponents = history.opponents.filter((each) => hasShape(each, shape));
    const times = gamesWith(suspects);
    const opponentTimes = gamesWith(ofOpponents);
    const excess = lossPerGame(history, suspects) - lossPerGame(history, ofOpponents);
    if (
      !isWidespread(suspects) ||
      excess <= 0 ||
      times - opponentTimes < MIN_Z * Math.sqrt(times + opponentTimes)
    )
      return [];
    return {
      theme: { kind: 'pattern', shape, suspects, times, opponentTimes, cost: costOf(excess) },
      fits: ({ engineLines }) =>
        hasShape({ best: engineLines.better, reply: engineLines.played.at(1) }, shape),
    };
  });
}
