import { basename } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { loadSettings } from '../app/settings.js';
import { withVetting } from '../app/vet.js';
import { readGameFile } from '../games/read.js';
import { Corpus } from '../model/corpus/corpus.js';
import { crossValidate, evaluateModel, FOLDS, testGamesOf } from '../model/eval/evaluate.js';
import type { Evaluation } from '../model/eval/evaluation.js';
import { writeModel } from '../model/file.js';
import { type Filters, PRESETS } from '../model/filters.js';
import { evaluationLines } from '../view/modelText.js';
import { counted } from '../view/words.js';
import { chosenModel, FILE_HELP, positiveInteger } from './options.js';
import { note, print, showProgress } from './output.js';

interface FitOptions {
  readonly games: string[];
  readonly preset: keyof typeof PRESETS;
  readonly maxGames?: number;
  readonly folds?: number;
  readonly json?: boolean;
}

async function readCorpus({ games: paths, preset, maxGames }: FitOptions): Promise<Corpus> {
  const corpus = new Corpus(maxGames ?? PRESETS[preset].maxGames, PRESETS[preset].games);
  for (const path of paths) {
    // Only the file's own name goes into the model, not the folders above it.
    await corpus.read(basename(path), readGameFile(path), (games) =>
      showProgress(`Reading ${path}: ${counted(games, 'game')}`),
    );
  }
  return corpus;
}

function validate(corpus: Corpus, filters: Filters, folds: number): Evaluation {
  return crossValidate(testGamesOf(corpus), filters, folds, (fold) =>
    note(`Scoring fold ${fold + 1} of ${folds}…`),
  );
}

export function showVetting(done: number, all: number): void {
  showProgress(`Stockfish has judged ${done} of ${counted(all, 'new position')}`);
}

async function build(options: FitOptions & { out: string }, command: Command): Promise<void> {
  const { out, preset, folds = 1, json } = options;
  const { fitModel } = await import('../model/fit.js');
  // A verdict on a position holds for any model, so those already made are kept.
  const { vetting, bookVetting } = chosenModel(command);
  const corpus = await readCorpus(options);
  note('Fitting the model…');
  const model = fitModel(corpus, PRESETS[preset]);
  const evaluation = folds > 0 ? validate(corpus, model.filters, folds) : undefined;
  writeModel(
    out,
    await withVetting(loadSettings(), { ...model, vetting, bookVetting, evaluation }, showVetting),
  );
  const { counts, sources } = model;
  const summary = `Wrote ${out}, from ${counted(counts.games, 'game')} of ${counted(counts.players, 'player')}.`;
  await print([json ? JSON.stringify({ out, counts, sources, scores: evaluation?.scores }) : summary]);
}

async function evaluate(options: FitOptions, command: Command): Promise<void> {
  const model = chosenModel(command);
  const corpus = await readCorpus(options);
  const filters = PRESETS[options.preset];
  const hasSeen = [...model.sources, ...Object.values(model.refreshed ?? {}).flat()].some((source) =>
    corpus.overlaps(source),
  );
  if (hasSeen)
    note(
      'The model was fitted on some of these games, so it is refitted without each group of players that it is scored on.',
    );
  const folds = options.folds ?? (hasSeen || !filters.holdsOutPlayers ? FOLDS : 0);
  const evaluation =
    folds > 0 || hasSeen
      ? validate(corpus, filters, Math.max(1, folds))
      : evaluateModel(model, testGamesOf(corpus), filters);
  await print(options.json ? [JSON.stringify(evaluation)] : evaluationLines(evaluation));
}

function foldCount(text: string): number {
  if (!/^\d$/.test(text) || Number(text) > FOLDS)
    throw new InvalidArgumentError(`Give a number from 0 to ${FOLDS}.`);
  return Number(text);
}

function withFitOptions(command: Command, foldsHelp: string): Command {
  return command
    .requiredOption('--games <file...>', FILE_HELP)
    .addOption(
      new Option('--preset <name>', 'the filters and windows to use')
        .choices(Object.keys(PRESETS))
        .default('default'),
    )
    .option('--folds <n>', foldsHelp, foldCount)
    .option('--max-games <n>', 'past this many games, follow a sample of the players', positiveInteger)
    .option('--json', 'print JSON');
}

export function addFitCommands(model: Command): void {
  withFitOptions(
    model.command('build').description('Fit a model from game files'),
    'how many fifths of the players to score it on (default: 1)',
  )
    .requiredOption('--out <file>', 'the model file, gzipped if its name ends in .gz')
    .action(build);
  withFitOptions(
    model.command('eval').description('Score a model on players that it has not seen, beside the baselines'),
    'cross-validate on this many fifths of the players, even if the games are new to the model',
  ).action(evaluate);
}
