import { beforeAll, expect, onTestFinished, test } from 'vitest';
import {
  madePlanScores,
  PLAN_BASELINE,
  PLANNED_GAME_PLIES,
  planOutcomes,
  shareOfLikeliest,
} from '../../src/app/score/plans.js';
import { COLOURS } from '../../src/chess/colour.js';
import { JUDGING_DEPTH, scoreFor } from '../../src/chess/evaluation.js';
import { boardAfter } from '../../src/chess/fen.js';
import { makeMove } from '../../src/chess/move.js';
import { Judge, lossOf } from '../../src/coach/judge.js';
import { checkedPlans, turnOf } from '../../src/coach/plans/checked.js';
import { readGameFile } from '../../src/games/files.js';
import { Corpus } from '../../src/model/corpus/corpus.js';
import { findScore, MODEL } from '../../src/model/eval/scorecard.js';
import { fitPlans } from '../../src/model/plans/fit.js';
import { mean } from '../../src/stats/describe.js';
import { distinctBy, groupBy } from '../../src/stats/group.js';
import { Z_95 } from '../../src/stats/normal.js';
import { hashText } from '../../src/stats/random.js';
import { DAY_FILES, dataPath } from './data.js';
import { openAnalysis } from './engine.js';

const SEARCHED_POSITIONS = 40;

const masters = [];
const amateurs = [];
const model = {};

const isHeldOut = ({ players }) =>
  [players.white, players.black].some(({ name }) => hashText(name ?? '') % 50 === 0);
const isAmateurs = ({ players }) => players.white.rating < 2000 && players.black.rating < 2000;

// One master in fifty is held out, with every game. No amateur's game is ever fitted on.
beforeAll(async () => {
  const corpus = new Corpus();
  for await (const games of readGameFile(dataPath('masters.pgn.zst'))) {
    corpus.add(
      'masters',
      games.filter((game) => !isHeldOut(game)),
    );
    masters.push(...games.filter((game) => isHeldOut(game) && game.moves.length >= PLANNED_GAME_PLIES));
  }
  for (const file of DAY_FILES) {
    for await (const games of readGameFile(file)) {
      corpus.add(
        file,
        games.filter((game) => !isAmateurs(game)),
      );
      const long = games.filter((game) => isAmateurs(game) && game.moves.length > 16);
      for (const { moves } of long)
        if (hashText(`${moves}`) % 100 === 0) amateurs.push(boardAfter(moves.slice(0, 16)));
    }
  }
  model.plans = fitPlans(corpus.games.table());
}, 900_000);

test('after move 10, masters make a side’s three likeliest plan moves, as often as their shares say', () => {
  const games = masters.map(({ moves }) => moves);
  const offered = games.flatMap((moves) => planOutcomes(model.plans, moves));
  const scores = madePlanScores(model.plans, games);
  const [made, baseline] = [MODEL, PLAN_BASELINE].map((by) => findScore(scores, 'plans.made', by).value);
  const bins = Array.from(
    groupBy(offered.flat(), ({ share }) => Math.floor(5 * share)).values(),
    (moves) => ({
      said: mean(moves.map(({ share }) => share)),
      made: mean(moves.map(({ isMade }) => Number(isMade))),
    }),
  );
  console.log(scores[0], { byThatPiece: shareOfLikeliest(offered, 'isByThatPiece'), bins });
  // The aim is 0.55.
  expect(made).toBeGreaterThan(0.45);
  expect(made).toBeGreaterThan(baseline + 0.1);
  // The shares run high by up to 0.07. This guards that figure.
  for (const { said, made } of bins) expect(Math.abs(said - made)).toBeLessThan(0.075);
});

const judgeBy = (engineEvals) =>
  new Judge({ modelEvals: () => undefined, engineEvals, strongMoves: () => [] });

test('after move 8, nine amateurs’ positions in ten get a plan for both sides', () => {
  const sizes = amateurs.map((board) => {
    const { white, black } = checkedPlans({ model, judge: judgeBy(() => undefined) }, board);
    return Math.min(white.length, black.length);
  });
  const withAtLeast = (moves) => mean(sizes.map((size) => Number(size >= moves)));
  console.log({ positions: sizes.length, oneEach: withAtLeast(1), threeEach: withAtLeast(3) });
  expect(withAtLeast(1)).toBeGreaterThan(0.9);
});

test('of the moves offered for now, 95% lose under 5 in 100 at depth 16', async () => {
  const analysis = openAnalysis();
  onTestFinished(() => analysis.close());
  const losses = [];
  const searches = [];
  let offered = 0;
  const stride = Math.floor(amateurs.length / SEARCHED_POSITIONS);
  for (const board of amateurs.filter((_, index) => index % stride === 0)) {
    const evals = new Map();
    const judge = judgeBy((key) => evals.get(key));
    let plans = checkedPlans({ model, judge }, board);
    while (judge.lacking.length > 0) {
      for (const each of distinctBy(judge.lacking, (lacking) => lacking.key()))
        evals.set(each.key(), await analysis.evalOf(each, JUDGING_DEPTH));
      judge.forgetLacking();
      plans = checkedPlans({ model, judge }, board);
    }
    searches.push(evals.size);
    for (const colour of COLOURS) {
      offered += plans[colour].length;
      const before = turnOf(judge, board, colour);
      const score = async (position) => scoreFor(colour, (await analysis.evalOf(position, 16)).centipawns);
      for (const { from, to } of plans[colour].filter(({ when }) => when === 'now'))
        losses.push(
          lossOf({ before: await score(before), after: await score(before.after(makeMove(from, to))) }),
        );
    }
  }
  const sound = mean(losses.map((loss) => Number(loss < 0.05)));
  // Wilson's interval, which holds near 100% too.
  const spread = Z_95 ** 2 / losses.length;
  const atLeast =
    (sound + spread / 2 - Math.sqrt(spread * sound * (1 - sound) + spread ** 2 / 4)) / (1 + spread);
  console.log({
    positions: searches.length,
    offered,
    now: losses.length,
    sound,
    atLeast,
    searches: mean(searches),
  });
  expect(losses.length).toBeGreaterThan(SEARCHED_POSITIONS);
  expect(sound).toBeGreaterThanOrEqual(0.95);
  expect(Math.max(...searches)).toBeLessThanOrEqual(9);
}, 1_800_000);
