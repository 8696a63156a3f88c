import { flatMapSteps, type Steps } from '../../base/steps.js';
import { hasShape, SHAPES, type Shape } from '../explain/shapes.js';
import type { Mistake } from '../repertoire/correction.js';
import { costOf } from './finding.js';
import { type History, playerColourOf } from './history.js';
import { gamesWith, isWidespread, lossPerGame, type Theme, type ThemeCandidate } from './theme.js';

/** A shape of mistake, in any opening, that the player makes more often than their opponents. */
export interface Pattern extends Theme {
  readonly kind: 'pattern';
  readonly shape: Shape;
  readonly opponentTimes: number;
}

/** One-sided 5%, by Bonferroni's rule for six shapes. */
const MIN_Z = 2.4;

/** Everybody makes mistakes of every shape, so the cost is only that beyond the opponents'. */
export function patterns(history: History): Steps<ThemeCandidate[]> {
  return flatMapSteps(SHAPES, (shape): ThemeCandidate[] => {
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
    const counted = { colour: playerColourOf(suspects[0]), moves: [], times, cost: costOf(excess) };
    const fits = ({ engineLines }: Mistake): boolean =>
      hasShape({ best: engineLines.better, reply: engineLines.played.at(1) }, shape);
    return [{ theme: { kind: 'pattern', ...counted, shape, opponentTimes, examples: [] }, suspects, fits }];
  });
}
