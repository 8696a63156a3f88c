import { type Command, InvalidArgumentError } from 'commander';
import { BUDGET_HELP, loadSettings, parseBudget } from '../app/runtime/settings.js';
import { readModel } from '../model/file.js';
import type { Model } from '../model/model.js';
import { ModelStore } from '../model/refresh/store.js';

export const FILE_HELP = "PGN or either site's JSON; plain, zip, gzip or zstd; or a folder of them";

export function positiveInteger(text: string): number {
  if (!/^[1-9]\d{0,14}$/.test(text)) throw new InvalidArgumentError('Give a whole number of 1 or more.');
  return Number(text);
}

export function namedModelPath(command: Command): string | undefined {
  return command.optsWithGlobals<{ model?: string }>().model;
}

/** The model that `--model` names, or else the active one. */
export function chosenModel(command: Command): Model {
  return readModel(namedModelPath(command) ?? new ModelStore(loadSettings().TABIYA_DATA_DIR).activePath());
}

export function budgetOption(text: string): number {
  const bytes = parseBudget(text);
  if (bytes === undefined) throw new InvalidArgumentError(`Give ${BUDGET_HELP}.`);
  return bytes;
}
