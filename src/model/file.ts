import { readFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import { z } from 'zod';
import { writeAtomically } from '../base/files.js';
import { packagePath } from '../base/package.js';
import { errorCode, Failure } from '../base/problem.js';
import { readDefaultParts } from './defaultParts.js';
import { MODEL_FORMAT, MODEL_VERSION, type Model, modelSchema } from './model.js';

export const DEFAULT_MODEL_PATH: string = packagePath('models', 'default.json.gz');

const newerSchema = z.object({ format: z.literal(MODEL_FORMAT), version: z.number().gt(MODEL_VERSION) });

export function readModelFile(path: string): Model {
  let json: unknown;
  try {
    const bytes = readFileSync(path);
    json = JSON.parse((bytes[0] === 0x1f ? gunzipSync(bytes) : bytes).toString());
  } catch (error) {
    throw new Failure(
      { kind: 'badModel', path, cause: errorCode(error) === 'ENOENT' ? 'missing' : 'invalid' },
      { cause: error },
    );
  }
  const parsed = modelSchema.safeParse(json);
  if (parsed.success) return parsed.data;
  const cause = newerSchema.safeParse(json).success ? 'newer' : 'invalid';
  throw new Failure({ kind: 'badModel', path, cause }, { cause: parsed.error });
}

/** A model without plans or moves takes the default's, which are read when they are first used. */
function withDefaultParts(model: Model): Model {
  for (const part of ['plans', 'moves'] as const) {
    if (model[part]) continue;
    const defaults = readDefaultParts();
    Object.defineProperty(model, part, { enumerable: true, get: () => defaults[part] });
  }
  return model;
}

export function readModel(path: string): Model {
  return path === DEFAULT_MODEL_PATH ? readDefaultParts() : withDefaultParts(readModelFile(path));
}

/** JSON, gzipped if the name ends in `.gz`. */
export function writeModel(path: string, model: Model): void {
  const json = JSON.stringify(modelSchema.parse(model));
  writeAtomically(path, path.endsWith('.gz') ? gzipSync(json) : json);
}
