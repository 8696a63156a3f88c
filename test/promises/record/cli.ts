import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { dumpText } from '../../support/dumps.js';
import { simulatedPopulation } from '../../support/population.js';
import { flagsIn, subcommandsIn } from '../help.js';
import { unpack } from '../releases.js';
import { jsonLines, shapeOf } from '../shape.js';
import { readPacked } from '../stage.js';

const FILE = '--file games.ndjson.gz';
const POPULATION = '--games population.pgn.gz --workers 1';
const REFRESHED = { TABIYA_DATA_DIR: 'refreshed' };
const USED = ['player', 'games.used'];

/** These run in the folder of the training, whose database has the evals that they need. */
export const ENGINE_RUNS = [
  { line: `mistakes Pupil ${FILE} --json`, facts: USED },
  { line: `repertoire Pupil ${FILE} --analyse --json`, facts: [...USED, 'accuracy.games'] },
  { line: `review Pupil ${FILE} --game 2 --json`, facts: ['colour'] },
  { line: `prep Rival ${FILE} --player Scholar --json` },
  {
    line: `book build Pupil ${FILE} --colour white --size 10 --out built.pgn --json`,
    facts: ['colour'],
    writes: 'built.pgn',
  },
];

const BOOK_RUNS = [
  { line: 'book read black.pgn --json', facts: ['colour', 'positions', 'positionsOn', 'chapters'] },
  { line: `book check black.pgn --player Pupil ${FILE} --json`, facts: ['outcome', 'ply', 'played', 'book'] },
];

/** `facts` are the keys whose values must stay too, and `writes` is what the command must leave behind. */
const RUNS = [
  { line: `repertoire Knight ${FILE} --max-games 200 --json`, facts: USED },
  { line: `suggest Knight ${FILE} --speed blitz --json`, facts: USED },
  { line: `suggest Novice ${FILE} --style familiar --out saved --json`, facts: USED, writes: 'saved' },
  { line: `timeprofile Knight ${FILE} --json`, facts: USED },
  { line: `opening Sicilian Defense --player Knight ${FILE} --json`, facts: ['eco', 'name', 'moves'] },
  { line: `compare Bishop Knight ${FILE} --json` },
  { line: `review Knight ${FILE} --json`, facts: ['colour'] },
  { line: 'repertoire Rook --site both --colour white --period year --json', facts: USED },
  { line: 'repertoire Bishop --json', isLichessDown: true, facts: USED },
  { line: 'games unusual.pgn --json', facts: ['eco', 'plies'] },
  { line: 'players games.ndjson.gz --min-games 30 --json', facts: ['player', 'games'] },
  { line: 'perft 3 --json', facts: ['nodes', 'captures', 'checks'] },
  { line: 'perft 3 --estimate --seed 2 --json' },
  { line: 'doctor --json' },
  { line: 'backup copy', writes: 'copy/tabiya.sqlite' },
  { line: 'model status --json' },
  { line: 'model status --model model.json.gz --json', facts: ['counts', 'sources', 'filters'] },
  { line: `--model model.json.gz repertoire Knight ${FILE} --json`, facts: USED, hasShape: false },
  { line: 'model report --model model.json.gz --out page.html', writes: 'page.html' },
  { line: `model eval ${POPULATION} --folds 0 --json` },
  { line: 'model tally --tallies games.tallies --workers 1 --out again --json', facts: ['sources'] },
  {
    line: 'model build --tallies games.tallies --preset default --workers 1 --out built.json --json',
    facts: ['counts', 'sources'],
    writes: 'built.json',
  },
  { line: 'model refresh --model model.json.gz --budget 20KB --if-new --json', facts: ['dump'] },
  { line: 'model status --json', env: REFRESHED, facts: ['counts', 'refreshed', 'lastRefresh'] },
  { line: 'model rollback --json', env: REFRESHED },
];

async function succeed(stage, line, options) {
  const { status, stdout, stderr } = await stage.run(line.split(' '), options);
  if (status !== 0) throw new Error(`tabiya ${line}: ${stderr}${stdout}`);
  return stdout;
}

/** A built model, its tallies, and a data folder in which a refresh has swapped a model in. */
export async function recordModels(stage, files) {
  const cwd = unpack(files, stage.scratch);
  await succeed(stage, `model tally ${POPULATION} --out games.tallies`, { cwd });
  await succeed(stage, `model build ${POPULATION} --out model.json.gz`, { cwd });
  // It takes this many players for a refresh to judge a part, too many to keep.
  stage.offerDump(dumpText(simulatedPopulation(300, 20), 10));
  await succeed(stage, 'model refresh --model model.json.gz', { cwd, env: REFRESHED });
  if (JSON.parse(readFileSync(join(cwd, 'refreshed/models/state.json'))).models.length === 0)
    throw new Error('the refresh swapped no model in');
  for (const path of ['games.tallies', 'model.json.gz', 'refreshed/models'])
    cpSync(join(cwd, path), join(files, path), { recursive: true });
}

/** The flags of each command, and of those under it. */
export async function recordFlags(stage, command = '') {
  const help = await succeed(stage, `${command} --help`.trim(), { cwd: stage.scratch });
  const flags = { [command]: flagsIn(help) };
  for (const name of subcommandsIn(help))
    Object.assign(flags, await recordFlags(stage, `${command} ${name}`.trim()));
  return flags;
}

export function recordRuns(stage, files, startMs) {
  stage.offerDump(readPacked(files, 'population.pgn.gz'));
  return recordEach(stage, files, startMs, RUNS);
}

export async function recordTrainingRuns(stage, files, startMs) {
  const runs = await recordEach(stage, files, startMs, [...ENGINE_RUNS, ...BOOK_RUNS]);
  return runs.map((run) => ({ ...run, isTraining: true }));
}

async function recordEach(stage, files, startMs, wanted) {
  const runs = [];
  for (const { line, env, facts = [], writes, isLichessDown, hasShape = line.includes('--json') } of wanted) {
    const [cwd, options] = [unpack(files, stage.scratch), { env, startMs, isLichessDown }];
    const stdout = await succeed(stage, line, { cwd, ...options });
    if (writes && !existsSync(join(cwd, writes))) throw new Error(`tabiya ${line} wrote no ${writes}`);
    const values = line.includes('--json') ? jsonLines(stdout) : [];
    const at = (path) => path.split('.').reduce((value, key) => value[key], values[0]);
    runs.push({
      ...{ line, options, writes },
      facts: Object.fromEntries(facts.map((path) => [path, at(path)])),
      shape: hasShape ? shapeOf(values) : {},
    });
  }
  return runs;
}
