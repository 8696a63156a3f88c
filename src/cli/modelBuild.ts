import { availableParallelism } from 'node:os';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { BUDGET_HELP } from '../app/runtime/settings.js';
import { FOLDS, PRESETS } from '../model/corpus/filters.js';
import { budgetOption, FILE_HELP, positiveInteger } from './options.js';

/** The thread that unpacks can feed about this many. */
const MOST_USEFUL_WORKERS = 4;
const MAX_WORKERS = 64;
/** About half a minute of one core. */
const MOVE_POSITIONS = 300_000;

function foldCount(text: string): number {
  if (!/^\d$/.test(text) || Number(text) > FOLDS)
    throw new InvalidArgumentError(`Give a number from 0 to ${FOLDS}.`);
  return Number(text);
}

function workerCount(text: string): number {
  if (positiveInteger(text) > MAX_WORKERS)
    throw new InvalidArgumentError(`Give a number from 1 to ${MAX_WORKERS}.`);
  return Number(text);
}

/** The work is loaded late, since no report needs the code that fits a model. */
function addFitCommand(model: Command, name: 'build' | 'evaluate' | 'tally', description: string): Command {
  return model
    .command(name === 'evaluate' ? 'eval' : name)
    .description(description)
    .option('--games <file...>', FILE_HELP)
    .option('--tallies <file...>', 'saved by "model tally"; they count as read before the games')
    .option('--dump <size>', `download so much of the newest Lichess dump: ${BUDGET_HELP}`, budgetOption)
    .addOption(
      new Option('--preset <name>', 'the filters and windows to use')
        .choices(Object.keys(PRESETS))
        .default('default'),
    )
    .option('--max-games <n>', 'past this many games, follow a sample of the players', positiveInteger)
    .option(
      '--workers <n>',
      'how many threads to work in',
      workerCount,
      Math.min(MOST_USEFUL_WORKERS, availableParallelism()),
    )
    .option('--json', 'print JSON')
    .action(async (options, command: Command) => {
      if (!options.games && !options.tallies && !options.dump)
        command.error("error: give '--games <file...>', '--tallies <file...>' or '--dump <size>'");
      await (await import('./modelFit.js'))[name](options, command);
    });
}

export function addFitCommands(model: Command): void {
  addFitCommand(model, 'build', 'Fit a model from game files or a Lichess dump')
    .option('--folds <n>', 'how many fifths of the players to score it on (default: 1)', foldCount)
    .option(
      '--move-positions <n>',
      'how many positions the model of human moves learns from',
      positiveInteger,
      MOVE_POSITIONS,
    )
    .option('--new-moves', "fit that model from nothing, instead of carrying on from the active one's")
    .option('--only-moves', 'fit that model alone, and keep every other part of the active one')
    .requiredOption('--out <file>', 'the model file, gzipped if its name ends in .gz');
  addFitCommand(
    model,
    'evaluate',
    'Score a model on players that it has not seen, beside the baselines',
  ).option(
    '--folds <n>',
    'cross-validate on this many fifths of the players, even if the games are new to the model',
    foldCount,
  );
  addFitCommand(
    model,
    'tally',
    'Read games, or merge tallies, and save what a build needs of them',
  ).requiredOption('--out <file>', 'the tallies file');
}
