import { coach, judged } from '../src/app/reports/analysis.js';
import { lineOf } from '../src/chess/line.js';
import { NO_GAMES } from '../src/coach/player/sample.js';
import { explainLast } from '../src/coach/review/lastMove.js';
import { mean, quantile } from '../src/stats/describe.js';
import { explainedText } from '../src/view/explain/why.js';
import { openAnalysis } from '../test/real/engine.js';
import { amateurMistakes } from '../test/real/explainedMoves.js';
import { report } from './report.js';

const analysis = openAnalysis();
const player = coach(analysis, NO_GAMES);
const mistakes = await amateurMistakes('test', 300);
for (const { plies } of mistakes)
  await judged(analysis, player, () => explainedText(explainLast(player, plies)));

// Fresh boards, since threats are remembered by board. The time includes reading the evals from SQLite, and the words.
const times = mistakes.map(({ moves }) => {
  const plies = lineOf(moves);
  const startMs = performance.now();
  explainedText(explainLast(player, plies));
  return performance.now() - startMs;
});
const figures = {
  mean: mean(times),
  median: quantile(times, 0.5),
  '95th percentile': quantile(times, 0.95),
  slowest: Math.max(...times),
};
for (const [name, ms] of Object.entries(figures))
  report(
    `An explanation, ${name}`,
    `${ms.toFixed(1)} ms`,
    ...(name === 'mean' ? ['under 5 ms', ms < 5] : []),
  );
analysis.close();
