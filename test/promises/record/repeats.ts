import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';

const bytesOf = (path) => (existsSync(path) ? readFileSync(path, 'latin1') : undefined);

/**
 * Leaves out the runs that an earlier record makes with the same files and the same answer, and then
 * the model and tallies if no run reads them. Otherwise each release would double the time of the tests.
 */
export function withoutRepeats(runs, files, earlier) {
  const essence = ({ options: { startMs, ...options }, ...run }) => JSON.stringify({ ...run, options });
  const inputsOf = ({ line }) => line.split(' ').filter((word) => /\.(gz|pgn|tallies)$/.test(word));
  const readsDataFolder = ({ line, options }) => options.env || /^backup|^repertoire(?!.*--file)/.test(line);
  const repeats = (run, release) =>
    release.read('cli').runs.some((each) => essence(each) === essence(run)) &&
    inputsOf(run).every((name) => bytesOf(join(files, name)) === bytesOf(join(release.files, name)));

  const kept = runs.filter(
    (run) => readsDataFolder(run) || !earlier.some((release) => repeats(run, release)),
  );
  for (const name of ['model.json.gz', 'games.tallies'])
    if (!kept.flatMap(inputsOf).includes(name)) rmSync(join(files, name));
  return kept;
}
