import { type Command, InvalidArgumentError } from 'commander';
import { DEFAULT_MODEL_PATH, readModel } from '../model/file.js';
import type { Model } from '../model/model.js';

export function positiveInteger(text: string): number {
  if (!/^[1-9]\d{0,14}$/.test(text)) throw new InvalidArgumentError('Give a whole number of 1 or more.');
  return Number(text);
}

/** The model that `--model` names, or else the active one. */
export function chosenModel(command: Command): Model {
  return readModel(command.optsWithGlobals<{ model?: string }>().model ?? DEFAULT_MODEL_PATH);
}
