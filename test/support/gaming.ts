import { creditFunction, scoreOf } from '../../src/coach/club/leaderboard/score.js';
import { sampleOf } from '../../src/coach/player/sample.js';
import { gameFrom } from './games.js';

/** The Evans Gambit Declined: rare, and sound. */
export const RARE_GAMBIT = 'e4 e5 Nf3 Nc6 Bc4 Bc5 b4 Bb6';

/**
 * The percentiles that each player in the middle tenth gains by moving half their games to the gambit.
 * They score `surplus` beyond expectation there: exactly, or with `random` on average.
 */
export function gamingGains(model, population, surplus, random = undefined) {
  const credit = creditFunction(model);
  const gambit = credit(sampleOf('RookLift', [gameFrom({ moves: RARE_GAMBIT })], { maxGames: 1 }).games[0]);
  const result = () => (random ? Number(random() < 0.5 + surplus) - 0.5 : surplus);
  const credited = population.map((played) => played.map(credit));
  const scores = credited.map((games) => scoreOf(model, games).value);
  const percentile = (score) => (100 * scores.filter((other) => other < score).length) / scores.length;
  return credited.flatMap((games, i) => {
    if (Math.abs(percentile(scores[i]) - 50) > 5) return [];
    const gamed = games.map((game, n) => (n % 4 < 2 ? game : { ...gambit, surplus: result() }));
    return percentile(scoreOf(model, gamed).value) - percentile(scores[i]);
  });
}
