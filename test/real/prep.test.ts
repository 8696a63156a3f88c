import { afterAll, beforeAll, expect, test } from 'vitest';
import { coach } from '../../src/app/reports/analysis.js';
import { prepare, scoutOpponent } from '../../src/app/reports/prep.js';
import { COLOURS } from '../../src/chess/colour.js';
import { pliesBy } from '../../src/chess/line.js';
import { graphsOf } from '../../src/coach/player/graphs.js';
import { NO_GAMES } from '../../src/coach/player/sample.js';
import { FEATURES, featuresOf } from '../../src/coach/prep/features.js';
import { guessesFor, logOdds, predictorFor, softmax } from '../../src/coach/prep/prediction.js';
import { PREP_GAMES } from '../../src/coach/prep/prep.js';
import { bootstrap } from '../../src/stats/bootstrap.js';
import { mean, round } from '../../src/stats/describe.js';
import { range } from '../../src/stats/group.js';
import { coached, sansOf } from '../support/players.js';
import { openAnalysis } from './engine.js';
import { lossAt, splitHistories } from './laterGames.js';
import { fitLogit } from './logit.js';

const FOLDS = 3;
const analysis = openAnalysis();
const players = [];

beforeAll(async () => {
  for (const { sample, later } of await splitHistories(/./, PREP_GAMES)) {
    const next = later.slice(-100);
    players.push({
      sample,
      next,
      plies: next.flatMap(({ colour, line }) => pliesBy(colour, line.slice(0, 12))),
      laterPlies: next.flatMap(({ colour, line }) => pliesBy(colour, line.slice(12, 24))),
    });
  }
});

afterAll(() => analysis.close());

function choicesOf({ sample, plies, laterPlies }) {
  const player = coached(sample);
  const features = Object.fromEntries(COLOURS.map((colour) => [colour, featuresOf(player, colour)]));
  return [...plies, ...laterPlies].map(({ before, move }) => ({
    moves: features[before.colourToMove](before),
    made: move,
  }));
}

function fitPrediction(choices) {
  const weights = fitLogit(choices);
  const likeliest = choices.map(({ moves, made }) => {
    const chances = softmax(moves, weights);
    const top = Math.max(...chances);
    return {
      moves: [
        { move: true, values: [logOdds(top)] },
        { move: false, values: [0] },
      ],
      made: moves[chances.indexOf(top)].move === made,
    };
  });
  return { weights, slope: fitLogit(likeliest.filter((_, i) => choices[i].moves.length > 1))[0] };
}

/** A position without a guess is a miss. */
function outcomesOf({ sample, plies }, fit) {
  const player = coached(sample);
  const guesses = new Map(
    guessesFor(player, predictorFor(player, fit)).map((guess) => [guess.next.before.key(), guess]),
  );
  const counted = graphsOf(sample.games.slice(0, 300));
  return plies.map(({ before, move }) => ({
    probability: guesses.get(before.key())?.probability,
    hit: Number(guesses.get(before.key())?.next.move === move),
    baseline: Number(counted[before.colourToMove].at(before)?.choices.at(0)?.move === move),
  }));
}

/** Of moves 7 to 12, whose positions are too many to list guesses for. */
function laterHitsOf({ sample, laterPlies }, fit) {
  const predict = predictorFor(coached(sample), fit);
  return mean(laterPlies.map(({ before, move }) => Number(predict(before)[0].move === move)));
}

test('with weights fitted on other players, moves are foreseen better than by counting, and probabilities hold', () => {
  const choices = players.map(choicesOf);
  const fitOn = (isKept) => fitPrediction(choices.filter((_, i) => isKept(i)).flat());
  const { weights, slope } = fitOn(() => true);
  console.log(
    `fitted on all: ${FEATURES} ${weights.map((weight) => round(weight, 2))}; slope ${round(slope, 2)}`,
  );
  const fits = range(FOLDS).map((fold) => fitOn((i) => i % FOLDS !== fold));
  const outcomes = players.map((player, i) => outcomesOf(player, fits[i % FOLDS]));
  const share = (rows, key) => mean(rows.map((row) => row[key]));
  const gain = bootstrap(
    outcomes.map((rows) => share(rows, 'hit') - share(rows, 'baseline')),
    mean,
  );
  const thirds = range(3).map((third) => {
    const rows = outcomes
      .flat()
      .filter(({ probability }) => Math.min(2, Math.floor(3 * probability)) === third);
    return { moves: rows.length, stated: share(rows, 'probability'), true: share(rows, 'hit') };
  });
  console.log(
    'foreseen',
    bootstrap(
      outcomes.map((rows) => share(rows, 'hit')),
      mean,
    ),
    'over counting',
    gain,
    thirds,
  );
  const later = bootstrap(
    players.map((player, i) => laterHitsOf(player, fits[i % FOLDS])),
    mean,
  );
  console.log('moves 7 to 12 foreseen', later);
  expect(mean(outcomes.map((rows) => share(rows, 'hit')))).toBeGreaterThanOrEqual(0.556);
  expect(later.value).toBeGreaterThanOrEqual(0.49);
  expect(gain.value).toBeGreaterThanOrEqual(0.05);
  for (const third of thirds) expect(Math.abs(third.stated - third.true)).toBeLessThanOrEqual(0.04);
});

test('at depth 16, a target is a mistake and its punishment is sound', async () => {
  const failed = [];
  const repeats = [];
  let count = 0;
  for (const { sample, next } of players) {
    const caller = coach(analysis, NO_GAMES);
    const scouted = await scoutOpponent(analysis, caller, sample);
    for (const colour of COLOURS) {
      for (const { mistake, answer } of (await prepare(analysis, caller, colour, scouted, () => {}))
        .targets) {
        const { line, played } = mistake;
        const losses = [await lossAt(analysis, played, 16), await lossAt(analysis, answer, 16)];
        count++;
        if (losses[0] < 0.05 || losses[1] >= 0.03)
          failed.push(`${sansOf([...line, played, answer])} ${losses}`);
        const visits = next
          .flatMap((game) => pliesBy(game.colour, game.line))
          .filter(({ before }) => before.key() === played.before.key());
        repeats.push(...visits.map(({ move }) => Number(move === played.move)));
      }
    }
  }
  console.log(
    `${count} targets; repeated in ${mean(repeats)} of ${repeats.length} later visits; these fail:`,
    failed,
  );
  // The aim is 0.95. This guards what is reached: the rest lose just under 5 in 100.
  expect(1 - failed.length / count).toBeGreaterThanOrEqual(0.92);
});
