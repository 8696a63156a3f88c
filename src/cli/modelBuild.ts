import { basename } from 'node:path';
import type { Command } from 'commander';
import { readGameFile } from '../games/read.js';
import { Corpus, DEFAULT_MAX_GAMES } from '../model/corpus/corpus.js';
import { writeModel } from '../model/file.js';
import { counted } from '../view/words.js';
import { positiveInteger } from './options.js';
import { note, print, showProgress } from './output.js';

interface BuildOptions {
  readonly games: string[];
  readonly out: string;
  readonly maxGames: number;
  readonly json?: boolean;
}

async function readCorpus(paths: readonly string[], maxGames: number): Promise<Corpus> {
  const corpus = new Corpus(maxGames);
  for (const path of paths) {
    // Only the file's own name goes into the model, not the folders above it.
    await corpus.read(basename(path), readGameFile(path), (games) =>
      showProgress(`Reading ${path}: ${counted(games, 'game')}`),
    );
  }
  return corpus;
}

async function build({ games, out, maxGames, json }: BuildOptions): Promise<void> {
  const { fitModel } = await import('../model/fit.js');
  const corpus = await readCorpus(games, maxGames);
  note('Fitting the model…');
  const model = fitModel(corpus);
  writeModel(out, model);
  const { counts, sources } = model;
  await print([
    json
      ? JSON.stringify({ out, counts, sources })
      : `Wrote ${out}, from ${counted(counts.games, 'game')} of ${counted(counts.players, 'player')}.`,
  ]);
}

export function addModelCommands(program: Command): void {
  const model = program.command('model').description('Fit and inspect the model behind the reports');
  model
    .command('build')
    .description('Fit a model from game files')
    .requiredOption('--games <file...>', 'PGN or Lichess JSON; plain, gzip or zstd')
    .requiredOption('--out <file>', 'the model file, gzipped if its name ends in .gz')
    .option(
      '--max-games <n>',
      'past this many games, follow a sample of the players',
      positiveInteger,
      DEFAULT_MAX_GAMES,
    )
    .option('--json', 'print the summary as JSON')
    .action(build);
}
