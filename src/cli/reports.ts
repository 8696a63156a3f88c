import { type Command, Option } from 'commander';
import { fileSample } from '../app/fileSample.js';
import { REPORTS } from '../app/reports.js';
import { loadSettings } from '../app/settings.js';
import { DEFAULT_WINDOW, type Sample, type Window } from '../coach/sample.js';
import { SPEEDS } from '../games/timeControl.js';
import type { Model } from '../model/model.js';
import { parseUsername } from '../sites/username.js';
import { plainLine } from '../view/plain.js';
import { progressLine } from '../view/replies/progress.js';
import { chosenModel, positiveInteger } from './options.js';
import { print, printReply, savePictures, showProgress } from './output.js';

interface ReportOptions extends Window {
  readonly file?: string;
  readonly out?: string;
  readonly json?: boolean;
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

export function addReportCommands(program: Command): void {
  for (const report of REPORTS) {
    program
      .command(report.name)
      .description(report.description)
      .argument('<name>', 'the player')
      .option('--file <file>', 'read the games from a file instead of a site')
      .addOption(
        new Option('--site <site>', 'where the player plays').choices(['lichess']).default('lichess'),
      )
      .addOption(new Option('--speed <speed>', 'only games of this speed').choices(SPEEDS))
      .option('--max-games <n>', 'how many of the latest games to cover', positiveInteger, DEFAULT_WINDOW)
      .option('--out <dir>', 'save the pictures there')
      .option('--json', 'print the figures as JSON')
      .action(async (name: string, options: ReportOptions, command: Command) => {
        const model = chosenModel(command);
        const sample = await (options.file === undefined
          ? sampleFromSite(name, options, model)
          : fileSample(options.file, name, options));
        const { values, reply } = report.run(model, sample);
        await (options.json ? print([JSON.stringify(values)]) : printReply(reply()));
        if (options.out !== undefined) await savePictures(reply(), options.out);
      });
  }
}
