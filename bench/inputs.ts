import { appendFileSync, existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { compress } from 'zstd-napi';
import { simulateGames } from '../src/app/model/simulate.js';
import { fileBytes } from '../src/games/files.js';
import { textOf } from '../src/games/read.js';
import { unpack } from '../src/games/unpack.js';
import { seededRandom } from '../src/stats/random.js';
import { DAY_FILES, dataPath } from '../test/real/data.js';
import { dumpText } from '../test/support/dumps.js';
import { defaultModel } from '../test/support/games.js';

const SIMULATED_PLAYERS = 3000;
const OTHER_FILES = [
  'lichess-day-evals.pgn.zst',
  'lichess-rapid-evals.ndjson.zst',
  'lichess-dump-evals.pgn.zst',
  'masters.pgn.zst',
];

const pack = (text) => compress(Buffer.from(text), { compressionLevel: 1 });
const simulated = (name, rating, games) =>
  dumpText(simulateGames(defaultModel(), { name, rating }, games), 999);

function simulatedInputs(folder) {
  const [day, own] = [join(folder, 'simulated.pgn.zst'), join(folder, 'own.pgn')];
  for (let n = 0; n < SIMULATED_PLAYERS; n++)
    appendFileSync(day, pack(simulated(`Member_${n}`, 900 + Math.round(n / 2), 20)));
  writeFileSync(own, simulated('Simulated_1250', 1250, 400));
  return { isReal: false, day: [day], all: [day], player: ['Simulated_1250', '--file', own] };
}

/** Real games if they are at hand, and else simulated ones. */
export function inputsIn(folder) {
  if (!existsSync(DAY_FILES[0])) return simulatedInputs(folder);
  const all = [...DAY_FILES, ...OTHER_FILES.map((name) => dataPath(name))];
  return {
    isReal: true,
    day: DAY_FILES,
    all,
    player: ['Blitz_1250', '--file', dataPath('players', 'Blitz_1250.pgn')],
  };
}

/** In pieces that end between two games. */
async function* wholeGames(files) {
  for (const file of files) {
    let held = '';
    for await (const { text } of textOf(unpack(fileBytes(file)))) {
      held += text;
      const cut = held.lastIndexOf('\n[Event ') + 1;
      yield held.slice(0, cut);
      held = held.slice(cut);
    }
    yield held;
  }
}

/** Writes up to about `limit` games as plain PGN, and returns how many. */
export async function writePlain(files, path, limit = Number.POSITIVE_INFINITY) {
  let games = 0;
  for await (const text of wholeGames(files)) {
    appendFileSync(path, text);
    games += text.split('[Event ').length - 1;
    if (games >= limit) break;
  }
  return games;
}

/** Each game so many times, dealt at random among so many clones of its players. */
export async function writeCloned(files, path, times) {
  const random = seededRandom(1);
  for (let copy = 0; copy < times; copy++) {
    const rename = (_, start, side) => `${start}~${side === 'White' ? copy : Math.floor(times * random())}"`;
    for await (const text of wholeGames(files))
      appendFileSync(path, pack(text.replace(/(\[(White|Black) "[^"]*)"/g, rename)));
  }
}
