import { type Command, Option } from 'commander';
import { fileSample } from '../app/fileSample.js';
import { loadSettings } from '../app/settings.js';
import { COLOURS } from '../chess/colour.js';
import { DEFAULT_WINDOW, PERIOD_NAMES, type Sample, type Window } from '../coach/sample.js';
import { SPEEDS } from '../games/timeControl.js';
import type { Model } from '../model/model.js';
import { parseUsername } from '../sites/username.js';
import { plainLine } from '../view/plain.js';
import { progressLine } from '../view/replies/progress.js';
import { positiveInteger } from './options.js';
import { type Output, showProgress } from './output.js';

export interface SampleOptions extends Window, Output {
  readonly file?: string[];
}

export function withSampleOptions(command: Command): Command {
  return command
    .option(
      '--file <file>',
      'read the games from a file instead of a site; may be repeated',
      (path, paths: string[] = []) => [...paths, path],
    )
    .addOption(new Option('--site <site>', 'where the player plays').choices(['lichess']).default('lichess'))
    .addOption(new Option('--speed <speed>', 'only games of this speed').choices(SPEEDS))
    .addOption(new Option('--colour <colour>', 'only games with this colour').choices(COLOURS))
    .addOption(new Option('--period <period>', 'only this much before the newest game').choices(PERIOD_NAMES))
    .option('--max-games <n>', 'how many of the latest games to cover', positiveInteger, DEFAULT_WINDOW)
    .option('--out <dir>', 'save the pictures and PGN files there')
    .option('--json', 'print the figures as JSON');
}

async function sampleFromSite(typed: string, window: Window, model: Model): Promise<Sample> {
  const name = parseUsername(typed);
  // Loaded late, so that a report on a file does not wait for SQLite and HTTP.
  const { closeServices, openServices } = await import('../app/services.js');
  const { syncedSample } = await import('../app/siteSample.js');
  const services = openServices(loadSettings(), () => model);
  try {
    return await syncedSample(services, name, window, (progress) =>
      showProgress(plainLine(progressLine(name, progress))),
    );
  } finally {
    await closeServices(services);
  }
}

export function sampleFor(name: string, options: SampleOptions, model: Model): Promise<Sample> {
  return options.file ? fileSample(options.file, name, options) : sampleFromSite(name, options, model);
}
