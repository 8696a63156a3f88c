import { sum } from '../../stats/describe.js';
import { range } from '../../stats/group.js';
import { type EvaluatedGame, expectedScore, fitOutcome, type OutcomeModel } from '../clock/outcome.js';
import { MODEL, type ModelScore, modelScoreOf } from './scorecard.js';

const LOW_CLOCK_SECONDS = 30;
const CALIBRATION_BINS = 10;

/** Sums over one game's positions. Games are the unit, since positions of one game share a result. */
interface Errors {
  readonly positions: number;
  readonly model: number;
  readonly formula: number;
  /** Result minus prediction, by tenth of the prediction. */
  readonly misses: readonly number[];
}

interface Tested {
  readonly hasSiteEvals: boolean;
  readonly all: Errors;
  readonly lowClock: Errors;
}

function test(model: OutcomeModel, { situations, whitePoints, hasSiteEvals }: EvaluatedGame): Tested {
  const errorsOf = (some: typeof situations): Errors => {
    const predictions = some.map((situation) => expectedScore(model, situation));
    const misses = new Array<number>(CALIBRATION_BINS).fill(0);
    for (const prediction of predictions)
      misses[Math.min(CALIBRATION_BINS - 1, Math.floor(prediction * CALIBRATION_BINS))] +=
        whitePoints - prediction;
    return {
      positions: some.length,
      model: sum(predictions.map((prediction) => (prediction - whitePoints) ** 2)),
      formula: sum(some.map((situation) => (expectedScore(undefined, situation) - whitePoints) ** 2)),
      misses,
    };
  };
  const isLow = ({ ownSeconds, otherSeconds }: (typeof situations)[number]): boolean =>
    Math.min(ownSeconds, otherSeconds) < LOW_CLOCK_SECONDS;
  return { hasSiteEvals, all: errorsOf(situations), lowClock: errorsOf(situations.filter(isLow)) };
}

function total(games: readonly Errors[], key: 'positions' | 'model' | 'formula'): number {
  return sum(games.map((game) => game[key]));
}

function brierScores(id: string, what: string, errors: readonly Errors[]): ModelScore[] {
  const games = errors.filter(({ positions }) => positions > 0);
  return modelScoreOf(id, what, games, {
    [MODEL]: (sample) => total(sample, 'model') / total(sample, 'positions'),
    "Lichess's formula": (sample) => total(sample, 'formula') / total(sample, 'positions'),
    ratio: (sample) => total(sample, 'model') / total(sample, 'formula'),
  });
}

function scoresOf(tested: readonly Tested[]): ModelScore[] {
  const site = tested.filter(({ hasSiteEvals }) => hasSiteEvals);
  const apart = site.length < tested.length ? site : [];
  return [
    ...brierScores(
      'outcome.brier',
      'Expected score, Brier score',
      tested.map(({ all }) => all),
    ),
    ...brierScores(
      'outcome.brier.lowClock',
      'The same with a clock under 30 s',
      tested.map(({ lowClock }) => lowClock),
    ),
    ...brierScores(
      'outcome.siteBrier',
      "Expected score from Lichess's own evals, Brier score",
      apart.map(({ all }) => all),
    ),
    ...brierScores(
      'outcome.siteBrier.lowClock',
      'The same with a clock under 30 s',
      apart.map(({ lowClock }) => lowClock),
    ),
    ...modelScoreOf(
      'outcome.calibration',
      'Expected score, mean gap to the results over ten bins',
      tested.map(({ all }) => all),
      {
        [MODEL]: (sample) =>
          sum(range(CALIBRATION_BINS).map((bin) => Math.abs(sum(sample.map(({ misses }) => misses[bin]))))) /
          total(sample, 'positions'),
      },
    ),
  ].map((score) => ({ ...score, unit: 'game' }));
}

export function outcomeScores(
  model: OutcomeModel | undefined,
  games: readonly EvaluatedGame[],
): ModelScore[] {
  return model ? scoresOf(games.map((game) => test(model, game))) : [];
}

/** Split by game, never by position. */
export function crossValidateOutcome(
  games: readonly EvaluatedGame[],
  folds: number,
  foldCount: number,
): ModelScore[] {
  return scoresOf(
    range(folds).flatMap((fold) => {
      const model = fitOutcome(games.filter(({ print }) => print % foldCount !== fold));
      return model
        ? games.filter(({ print }) => print % foldCount === fold).map((game) => test(model, game))
        : [];
    }),
  );
}
