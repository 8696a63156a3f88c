// Records what a release has promised: npx tsx test/promises/record/main.ts BUILT_CHECKOUT NAME
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { migrationsIn } from '../migrations.js';
import { PROMISES, ROOT, readJson, recordedReleases } from '../releases.js';
import { openStage } from '../stage.js';
import { recordFlags, recordModels, recordRuns, recordTrainingRuns } from './cli.js';
import { recordClub } from './club.js';
import { recordGames } from './games.js';
import { withoutRepeats } from './repeats.js';
import { recordTraining } from './training.js';

const [checkout, name] = process.argv.slice(2);
if (!name) throw new Error('Give the folder of a built checkout of the release, and a name for its record.');
const folder = join(PROMISES, name);
if (existsSync(folder)) throw new Error(`${folder} exists, and a release is recorded only once.`);

const earlier = recordedReleases();
const [files, trainingFiles] = [join(folder, 'files'), join(folder, 'training')];
const { bin, exports } = readJson(checkout, 'package.json');
const save = (part, json) => writeFileSync(join(folder, `${part}.json`), JSON.stringify(json));

const main = resolve(checkout, bin.tabiya);
const [stage, school] = [await openStage(main), await openStage(main)];
try {
  const [cwd, enginePath] = [join(stage.scratch, 'club'), join(stage.scratch, 'engine.mjs')];
  const engine = readFileSync(join(ROOT, 'test', 'support', 'fakeEngine.mjs'), 'utf8');
  writeFileSync(enginePath, engine.replace('/usr/bin/env node', process.execPath), { mode: 0o755 });
  mkdirSync(cwd);

  const training = await recordTraining(school, trainingFiles);
  save('training', training);
  recordGames(files);
  const club = await recordClub(stage, files, cwd, enginePath);
  save('discord', club);
  stage.restoreSites(files);
  stage.lichess.games = [];
  await recordModels(stage, files);
  save('cli', {
    settings: readFileSync(join(checkout, '.env.example'), 'utf8').match(/(?<=^(# )?)[A-Z_]+(?==)/gm),
    flags: await recordFlags(stage),
    runs: [
      ...withoutRepeats(await recordRuns(stage, files, club.nowMs), files, earlier),
      ...(await recordTrainingRuns(school, trainingFiles, training.nowMs)),
    ],
  });
  save('manifest', {
    bin: Object.keys(bin),
    exports: Object.keys(exports),
    migrations: migrationsIn(checkout),
  });
  const violations = [...stage.violations(), ...school.violations()];
  if (violations.length > 0) throw new Error(`the release broke rules: ${violations}`);
} catch (error) {
  rmSync(folder, { recursive: true, force: true });
  throw error;
} finally {
  await Promise.all([stage.close(), school.close()]);
}
execFileSync('npx', ['biome', 'format', '--write', folder], { cwd: ROOT, stdio: 'inherit' });
