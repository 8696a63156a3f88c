import { afterAll, expect, test } from 'vitest';
import { coach, judged, scanOpenings } from '../../src/app/reports/analysis.js';
import { atOnce } from '../../src/base/steps.js';
import { pliesBy } from '../../src/chess/line.js';
import { ofKind, positionOfLast } from '../../src/coach/findings/finding.js';
import { historySteps } from '../../src/coach/findings/history.js';
import { mendedMistakes } from '../../src/coach/findings/mended.js';
import { mean } from '../../src/stats/describe.js';
import { findingsOf } from '../support/reports.js';
import { openAnalysis } from './engine.js';
import { LATER_DEPTH, lossAt, splitHistories } from './laterGames.js';

const analysis = openAnalysis();
afterAll(() => analysis.close());

test('a mistake that counts as mended comes back less in later games than one that does not', async () => {
  const relapses = { mended: [], open: [] };
  for (const { sample, later } of await splitHistories()) {
    const player = coach(analysis, sample);
    await scanOpenings(analysis, player, sample.games, () => {});
    const budget = { budgetMs: Number.POSITIVE_INFINITY };
    const mended = (
      await judged(analysis, player, () => mendedMistakes(atOnce(historySteps(player))), budget)
    ).map(({ position }) => position);
    const { findings, repeated } = await judged(analysis, player, () => findingsOf(player), budget);
    const open = ofKind([...findings, ...repeated], 'position').map(({ moves }) => positionOfLast(moves));
    for (const ply of later.flatMap(({ colour, line }) => pliesBy(colour, line))) {
      const list = mended.includes(ply.before.key())
        ? relapses.mended
        : open.includes(ply.before.key()) && relapses.open;
      if (list) list.push(Number((await lossAt(analysis, ply, LATER_DEPTH)) >= 0.05));
    }
  }
  console.info(Object.entries(relapses).map(([kind, visits]) => [kind, visits.length, mean(visits)]));
  expect(mean(relapses.mended)).toBeLessThan(mean(relapses.open) / 2);
});
