// Twenty exercises for each of three real players, with no eval stored. The program and its one engine take turns,
// so the time is that of one core.
import { makeExercises } from '../src/app/exercises/make.js';
import { fileSample } from '../src/app/player/fileSample.js';
import { coach } from '../src/app/reports/analysis.js';
import { USUAL_MIX } from '../src/coach/exercises/exercise.js';
import { seededRandom } from '../src/stats/random.js';
import { dataPath } from '../test/real/data.js';
import { openAnalysis } from '../test/real/engine.js';
import { report } from './report.js';

const COUNT = 20;
const BAR_SECONDS = 20;

for (const name of ['Chesscom_780_a', 'Lichess_1300_a', 'Lichess_1980_a']) {
  const analysis = openAnalysis();
  const sample = await fileSample([dataPath('histories', `${name}.pgn.zst`)], name, { maxGames: 300 });
  const player = coach(analysis, sample);
  const request = { count: COUNT, mix: USUAL_MIX, rating: player.peerGroup.rating, random: seededRandom(1) };
  const startMs = performance.now();
  const { length } = await makeExercises(analysis, player, request);
  const seconds = (performance.now() - startMs) / 1000;
  report(
    `${length} exercises for ${name}`,
    `${seconds.toFixed(1)} s`,
    `${COUNT} in ${BAR_SECONDS} s`,
    length === COUNT && seconds <= BAR_SECONDS,
  );
  analysis.close();
}
