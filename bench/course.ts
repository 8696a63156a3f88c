// How long a member waits for a course, with nothing searched before. STOCKFISH_PATH picks the engine.
import { coach } from '../src/app/reports/analysis.js';
import { outlineFor } from '../src/app/training/course.js';
import { parseLine } from '../src/chess/line.js';
import { NO_GAMES } from '../src/coach/player/sample.js';
import { toLearn } from '../src/coach/repertoire/lineToLearn.js';
import { openAnalysis } from '../test/real/engine.js';

const analysis = openAnalysis();
for (const sans of ['e4 e6', 'e4 e5 Nf3 Nc6 Bc4', 'd4 d5 c4 e6']) {
  const line = parseLine(sans);
  const startMs = performance.now();
  const { steps, engine } = await outlineFor(
    analysis,
    coach(analysis, NO_GAMES),
    toLearn(line, line[line.length - 1]),
  );
  const seconds = ((performance.now() - startMs) / 1000).toFixed(1);
  console.log(`${sans}: ${steps.length} steps in ${seconds} s${engine ? ` (engine ${engine})` : ''}`);
}
analysis.close();
