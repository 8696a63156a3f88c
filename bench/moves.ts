// What the model of human moves costs on one core, on simulated games. It times the built files: tsx's are slower.

import { simulateGames } from '../dist/src/app/model/simulate.js';
import { boardAfter } from '../dist/src/chess/fen.js';
import { humanMoves } from '../dist/src/coach/player/humanMoves.js';
import { Corpus } from '../dist/src/model/corpus/corpus.js';
import { readDefaultParts } from '../dist/src/model/defaultParts.js';
import { drawSamples } from '../dist/src/model/moves/fit.js';
import { loadKernels } from '../dist/src/model/moves/kernels.js';
import { MoveLearner } from '../dist/src/model/moves/learner.js';
import { networkOf, unpackTables } from '../dist/src/model/moves/moves.js';
import { seededRandom } from '../dist/src/stats/random.js';
import { plainKernels } from '../test/support/plainLayers.js';
import { report } from './report.js';

const PLAYER = { name: 'Simulated', rating: 1500, speed: 'blitz' };
const POSITIONS = 10_000;

/** Of the processor's time, for each of so many calls. */
function millisecondsOf(times, work) {
  const start = process.cpuUsage();
  for (let done = 0; done < times; done++) work(done);
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000 / times;
}

const model = readDefaultParts();
const memory = process.memoryUsage().rss;
const loading = millisecondsOf(1, () => networkOf(model.moves));
report('loading', `${loading.toFixed(0)} ms, ${Math.round((process.memoryUsage().rss - memory) / 1e6)} MB`);

const games = simulateGames(model, PLAYER, 300).map((game) => ({ ...game, moves: game.moves.slice(0, 40) }));
const positions = games.flatMap(({ moves }) =>
  moves
    .map((_, ply) => moves.slice(0, ply))
    .map((lastMoves) => ({ board: boardAfter(lastMoves), lastMoves })),
);
const each = millisecondsOf(POSITIONS, (done) =>
  humanMoves(model, PLAYER, positions[done % positions.length]),
);
report('a position', `${each.toFixed(3)} ms`, 'under 0.5 ms', each < 0.5);

const corpus = new Corpus();
corpus.add('simulated', games);
const [fast, plain] = [loadKernels(), plainKernels()].map((kernels) => {
  const random = seededRandom(1);
  const learner = new MoveLearner(random, kernels);
  unpackTables(model.moves, learner);
  const samples = drawSamples(corpus.games.table(), random);
  const learn = () => {
    const { mover, position, played } = samples.next().value;
    learner.learn(mover, position, played, 0.01);
  };
  millisecondsOf(POSITIONS, learn);
  return millisecondsOf(POSITIONS, learn);
});
report('learning from a position', `${fast.toFixed(3)} ms`);
report(
  'the same with the layers in typed arrays',
  `${plain.toFixed(3)} ms, ${(plain / fast).toFixed(1)} times as long`,
);
