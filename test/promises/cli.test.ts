import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { flagsIn } from './help.js';
import { recordedReleases, unpack } from './releases.js';
import { jsonLines, shapeBreaks, shapeOf } from './shape.js';
import { openStage, readPacked } from './stage.js';

/** No token, address, size, switch or program. */
const UNUSABLE = 'né ant';

const outputs = new Map();

/** For a run that depends on no release's files, and so is the same for all of them. */
function once(key, run) {
  if (!outputs.has(key)) outputs.set(key, run());
  return outputs.get(key);
}

// The time of a test that runs beside others includes its wait for them.
describe.each(recordedReleases())('since $name', { timeout: 180_000 }, ({ files, training, read }) => {
  const { settings, flags, runs } = read('cli');
  let stage = null;
  let turn = Promise.resolve();

  /** The sites allow one request at a time, so the commands that may ask them take turns. */
  function inTurn(line, run) {
    if (/--file|^(model|games|players|perft|backup) /.test(line)) return run();
    const result = turn.then(run);
    turn = result.catch(() => {});
    return result;
  }

  beforeAll(async () => {
    stage = await openStage();
    stage.restoreSites(files);
    stage.offerDump(readPacked(files, 'population.pgn.gz'));
  });
  afterAll(() => stage.close());

  test.concurrent.each(runs.map((run) => [run.line, run]))('tabiya %s', async (line, recorded) => {
    const { options, writes, facts, shape } = recorded;
    const cwd = unpack(recorded.isTraining ? training : files, stage.scratch);
    const { status, stdout, stderr } = await inTurn(line, () =>
      stage.run(line.split(' '), { cwd, ...options }),
    );
    // A check that `doctor` has gained may fail here.
    expect(line.startsWith('doctor') ? [0, 1] : [0], stderr).toContain(status);
    const values = line.includes('--json') ? jsonLines(stdout) : [];
    expect(shapeBreaks(shape, shapeOf(values))).toEqual([]);
    for (const [path, value] of Object.entries(facts)) {
      const printed = path.split('.').reduce((inner, key) => inner?.[key], values[0]);
      expect({ [path]: printed }).toMatchObject({ [path]: value });
    }
    if (writes) expect(existsSync(join(cwd, writes)), writes).toBe(true);
  });

  test.concurrent.each(Object.entries(flags))(
    'tabiya %s has its flags and choices',
    async (command, released) => {
      const { stdout } = await once(`${command} --help`, () =>
        stage.run(`${command} --help`.trim().split(' '), { cwd: stage.scratch }),
      );
      // An unknown command gets the help of the one above it.
      expect(stdout.replace(/\|\S+/, '')).toContain(`Usage: tabiya ${command}`);
      expect(flagsIn(stdout)).toEqual(expect.arrayContaining(released));
    },
  );

  test.concurrent.each(settings)('%s is read', async (name) => {
    // Neither asks any site, whatever has become of the setting.
    const args =
      name === 'STOCKFISH_PATH' ? ['timeprofile', 'Nobody', '--file', 'none.pgn'] : ['backup', 'copy'];
    const { stderr } = await once(name, () =>
      stage.run(args, { cwd: stage.scratch, env: { [name]: UNUSABLE } }),
    );
    expect(stderr).toContain(name === 'TABIYA_DATA_DIR' ? UNUSABLE : name);
  });
});
