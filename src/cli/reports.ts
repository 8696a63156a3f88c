import { type Command, Option } from 'commander';
import { type Choices, REPORTS } from '../app/reports.js';
import { compare } from '../coach/compare.js';
import { resolveOpening } from '../coach/lookup.js';
import { openingReport } from '../coach/opening.js';
import { STYLES } from '../coach/suggest/merit.js';
import { compareReply } from '../view/replies/compare.js';
import { openingReply } from '../view/replies/opening.js';
import { chosenModel } from './options.js';
import { deliver } from './output.js';
import { type SampleOptions, sampleFor, withSampleOptions } from './samples.js';

export function addReportCommands(program: Command): void {
  for (const report of REPORTS) {
    const command = withSampleOptions(
      program.command(report.name).description(report.description).argument('<name>', 'the player'),
    );
    if (report.hasStyle)
      command.addOption(
        new Option('--style <style>', 'close to what the player knows, or a stretch').choices(STYLES),
      );
    command.action(async (name: string, options: SampleOptions & Choices) => {
      const model = chosenModel(command);
      const { values, pages } = report.run(model, await sampleFor(name, options, model), options);
      await deliver(values, () => pages.map((page) => page.reply()), options);
    });
  }

  withSampleOptions(
    program
      .command('opening')
      .description('Who plays an opening, how it scores, and how narrow its theory is'),
  )
    .argument('<opening...>', 'a name, an ECO code or moves')
    .option('--player <name>', "add this player's own record")
    .action(async (words: string[], options: SampleOptions & { player?: string }, command: Command) => {
      const model = chosenModel(command);
      const moves = resolveOpening(model, words.join(' '));
      const report = openingReport(
        model,
        moves,
        options.player === undefined ? undefined : await sampleFor(options.player, options, model),
      );
      await deliver(report, () => [openingReply(report)], options);
    });

  withSampleOptions(
    program
      .command('compare')
      .description('Two repertoires on one map, and preparation for a game between them'),
  )
    .argument('<name>', 'who is preparing')
    .argument('<opponent>', 'against whom')
    .action(async (name: string, opponent: string, options: SampleOptions, command: Command) => {
      const model = chosenModel(command);
      const comparison = compare(
        model,
        await sampleFor(name, options, model),
        await sampleFor(opponent, options, model),
      );
      await deliver(comparison, () => [compareReply(comparison, model)], options);
    });
}
