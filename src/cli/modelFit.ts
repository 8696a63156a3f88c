import { basename } from 'node:path';
import type { Command } from 'commander';
import { dumpClientFor, dumpGames } from '../app/model/dumps.js';
import { withVetting } from '../app/model/vet.js';
import { loadSettings } from '../app/runtime/settings.js';
import { Failure } from '../base/problem.js';
import { fileBytes, filesIn } from '../games/files.js';
import { namedFailure } from '../games/read.js';
import { fitModel } from '../model/build/fit.js';
import { gatherClocks, readWith } from '../model/build/read.js';
import type { Runner } from '../model/build/tasks.js';
import { type PooledWorker, runnerOver, withWorkerPool } from '../model/build/workerPool.js';
import { Corpus } from '../model/corpus/corpus.js';
import { FOLDS, PRESETS } from '../model/corpus/filters.js';
import { mergeTallies, writeTallies } from '../model/corpus/talliesFile.js';
import { crossValidate, evaluateModel } from '../model/eval/evaluate.js';
import { moveScores } from '../model/eval/moves.js';
import { writeModel } from '../model/file.js';
import type { Model } from '../model/model.js';
import { fitMoves, MIN_MOVE_GAMES, type MoveRequest } from '../model/moves/fit.js';
import { sum } from '../stats/describe.js';
import { buildJson, tallyJson } from '../view/json/model.js';
import { scorecardRows } from '../view/modelText.js';
import { counted } from '../view/words.js';
import { chosenModel } from './options.js';
import { note, print, readingProgress, showDumpProgress, showProgress, showVetting } from './output.js';

interface Options {
  readonly games?: string[];
  readonly tallies?: string[];
  readonly dump?: number;
  readonly preset: keyof typeof PRESETS;
  readonly maxGames?: number;
  readonly workers: number;
  readonly folds?: number;
  readonly movePositions: number;
  readonly newMoves?: boolean;
  readonly onlyMoves?: boolean;
  readonly out: string;
  readonly json?: boolean;
}

async function readDump(corpus: Corpus, budgetBytes: number): Promise<void> {
  const dumps = dumpClientFor(loadSettings());
  try {
    const name = await dumps.newest();
    await corpus.read(name, dumpGames(dumps, name, budgetBytes, showDumpProgress));
  } finally {
    await dumps.close();
  }
}

async function readCorpus(
  workerPool: readonly PooledWorker[],
  { games = [], tallies = [], dump, preset, maxGames }: Options,
): Promise<Corpus> {
  const corpus = new Corpus(maxGames ?? PRESETS[preset].maxGames, PRESETS[preset].games);
  for (const path of tallies) await mergeTallies(corpus, path, preset);
  const onBytes = readingProgress(games);
  // Every path is looked at first, so that a slip in the last does not cost an hour of reading.
  for (const [path, files] of games.map((each) => [each, filesIn(each)] as const)) {
    // Only the file's own name goes into the model, not the folders above it.
    const name = basename(path);
    for (const file of files)
      await readWith(workerPool, corpus, name, fileBytes(file, onBytes)).catch((error: unknown) =>
        Promise.reject(namedFailure(file, error)),
      );
    const source = corpus.sources.findLast((each) => each.name === name);
    const { unreadable = 0, ...skipped } = source?.skipped ?? {};
    if (!source || source.games + source.repeated + source.filtered + sum(Object.values(skipped)) === 0)
      throw new Failure({
        kind: 'unreadableFile',
        path,
        cause: 'noGames',
        detail: unreadable > 0 ? `${unreadable} unreadable` : undefined,
      });
  }
  if (dump !== undefined) await readDump(corpus, dump);
  if (corpus.savedSources.some((source) => corpus.hasRead(source)))
    throw new Failure({ kind: 'badTallies', path: tallies.join(' or '), cause: 'overlap' });
  await gatherClocks(workerPool, corpus);
  return corpus;
}

function runnerFor(workerPool: readonly PooledWorker[], corpus: Corpus): Promise<Runner> {
  let steps = 0;
  return runnerOver(workerPool, corpus.games.table(), () =>
    showProgress(`Fitting: ${counted(++steps, 'step')} done`),
  );
}

export async function tally(options: Options): Promise<void> {
  const { out, preset, workers, json } = options;
  const corpus = await withWorkerPool(workers, (workerPool) => readCorpus(workerPool, options));
  writeTallies(out, corpus, preset);
  const games = sum(corpus.sources.map((source) => source.games));
  await print([
    json ? JSON.stringify(tallyJson(out, corpus.sources)) : `Wrote ${out}, from ${counted(games, 'game')}.`,
  ]);
}

async function withMovesRefitted(active: Model, options: Options, moveFit: MoveRequest): Promise<Model> {
  const corpus = await withWorkerPool(options.workers, (workerPool) => readCorpus(workerPool, options));
  const table = corpus.games.table();
  if (table.size < MIN_MOVE_GAMES)
    throw new Failure({ kind: 'tooFewGamesForMoves', games: table.size, needed: MIN_MOVE_GAMES });
  note('Fitting the moves…');
  const { evaluation, refreshed: { moves: _, ...refreshed } = {} } = active;
  return {
    ...active,
    moves: fitMoves(table, { ...moveFit, sources: corpus.sources }),
    // What a refresh recorded of the former moves is not true of these.
    refreshed: active.refreshed && refreshed,
    evaluation: evaluation && {
      ...evaluation,
      scores: evaluation.scores.filter(({ id }) => !id.startsWith('moves.')),
    },
  };
}

async function withAllRefitted(active: Model, options: Options, moveFit: MoveRequest): Promise<Model> {
  const { preset, workers, folds = 1 } = options;
  const [evaluation, model] = await withWorkerPool(workers, async (workerPool) => {
    const corpus = await readCorpus(workerPool, options);
    note('Fitting the model…');
    const run = await runnerFor(workerPool, corpus);
    // The folds are the longest steps, so they go first.
    return Promise.all([
      folds > 0 ? crossValidate(corpus, PRESETS[preset], folds, run) : undefined,
      fitModel(corpus, PRESETS[preset], run, moveFit),
    ]);
  });
  // A verdict on a position holds for any model, so those already made are kept.
  const { vetting, bookVetting } = active;
  return withVetting(loadSettings(), { ...model, vetting, bookVetting, evaluation }, showVetting);
}

export async function build(options: Options, command: Command): Promise<void> {
  const { out, movePositions, newMoves, onlyMoves, json } = options;
  const active = chosenModel(command);
  const moveFit = { positions: movePositions, from: newMoves ? undefined : active.moves };
  const model = await (onlyMoves ? withMovesRefitted : withAllRefitted)(active, options, moveFit);
  writeModel(out, model);
  const { counts } = model;
  const summary = onlyMoves
    ? `Wrote ${out}, whose moves have learnt from ${counted(model.moves?.positions ?? 0, 'position')}.`
    : `Wrote ${out}, from ${counted(counts.games, 'game')} of ${counted(counts.players, 'player')}.`;
  await print([json ? JSON.stringify(buildJson(out, model)) : summary]);
}

export async function evaluate(options: Options, command: Command): Promise<void> {
  const model = chosenModel(command);
  const filters = PRESETS[options.preset];
  const evaluation = await withWorkerPool(options.workers, async (workerPool) => {
    const corpus = await readCorpus(workerPool, options);
    const hasSeen = [...model.sources, ...Object.values(model.refreshed ?? {}).flat()].some((source) =>
      corpus.overlaps(source),
    );
    if (hasSeen)
      note(
        'The model was fitted on some of these games, so it is refitted without each group of players that it is scored on.',
      );
    const folds = options.folds ?? (hasSeen || !filters.holdsOutPlayers ? FOLDS : 0);
    const scorecard =
      folds === 0 && !hasSeen
        ? evaluateModel(model, corpus, filters)
        : await crossValidate(corpus, filters, Math.max(1, folds), await runnerFor(workerPool, corpus));
    // The moves take too long to refit, so they are scored only on games that are new to them.
    const moves = model.moves?.sources.some((source) => corpus.overlaps(source)) ? undefined : model.moves;
    return { ...scorecard, scores: [...scorecard.scores, ...moveScores(moves, corpus.games.table())] };
  });
  await print(options.json ? [JSON.stringify(evaluation)] : scorecardRows(evaluation));
}
