import { readdirSync } from 'node:fs';
import { fileSample } from '../../src/app/player/fileSample.js';
import { coach, judged } from '../../src/app/reports/analysis.js';
import { comparePlayers } from '../../src/app/reports/prep.js';
import { MISTAKES, REPERTOIRE, runReport, SUGGEST, TIME_PROFILE } from '../../src/app/reports/reports.js';
import { review } from '../../src/app/reports/review.js';
import { isFailure } from '../../src/base/problem.js';
import { USUAL_WINDOW } from '../../src/coach/player/window.js';
import { Evaluator } from '../../src/engine/evaluator.js';
import { storeInMemory } from '../../src/engine/store.js';
import { groupBy } from '../../src/stats/group.js';
import { defaultModel } from '../support/games.js';
import { contradictions, namedMoves } from '../support/namedMoves.js';
import { cardsOf } from '../support/reports.js';
import { dataPath, playerOf } from './data.js';

const FILES = ['players', 'histories'].flatMap((folder) =>
  readdirSync(dataPath(folder)).map((file) => [folder, file]),
);

/** Each screen starts from an empty store, so that they cannot agree merely by sharing evals. */
async function screensOf(engine, sample, asWhite, opponent) {
  const fresh = () => ({
    model: defaultModel,
    evaluator: new Evaluator(engine ? [engine] : [], storeInMemory(), (failure) => {
      throw failure;
    }),
  });
  const suggestions = [];
  for (const style of [undefined, 'familiar', 'stretch'])
    suggestions.push(await runReport(SUGGEST, fresh(), sample, { style }));
  suggestions.push(await runReport(SUGGEST, fresh(), asWhite, {}));
  const forDrill = fresh();
  const drilled = coach(forDrill, sample);
  return {
    suggestions,
    repertoire: await runReport(REPERTOIRE, fresh(), sample, {}),
    mistakes: await runReport(MISTAKES, fresh(), sample, {}),
    cards: await judged(forDrill, drilled, () => cardsOf(drilled)),
    profile: await runReport(TIME_PROFILE, fresh(), sample, {}).catch((error) => {
      if (!isFailure(error, 'tooFewClocks')) throw error;
    }),
    comparison: await comparePlayers(fresh(), [
      async () => sample,
      async () => ({ ...opponent, name: 'Opponent' }),
    ]),
    reviews: [await review(fresh(), { side: sample.lastFinished, sample }, () => {})],
  };
}

/** Over every player's export and history. Without an engine, the model's evals alone judge. */
export async function compareScreens(engine) {
  const samples = [];
  for (const [folder, file] of FILES) {
    const read = (window) => fileSample([dataPath(folder, file)], playerOf(file), window);
    samples.push([await read(USUAL_WINDOW), await read({ ...USUAL_WINDOW, colour: 'white' })]);
  }
  const found = { players: samples.length, named: 0, onSeveralScreens: 0, contradictions: [] };
  for (const [i, [sample, asWhite]] of samples.entries()) {
    const screens = await screensOf(engine, sample, asWhite, samples.at(i - 1)[0]);
    const positions = groupBy(namedMoves(screens), ({ ply }) => ply.before.key());
    found.named += positions.size;
    found.onSeveralScreens += [...positions.values()].filter(
      (same) => new Set(same.map(({ screen }) => screen)).size > 1,
    ).length;
    found.contradictions.push(...contradictions(screens).map((each) => `${sample.name}: ${each.join('; ')}`));
  }
  console.log(found);
  return found;
}
