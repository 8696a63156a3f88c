import { createHash } from 'node:crypto';
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { writeAtomically } from '../../base/files.js';
import { Failure } from '../../base/problem.js';
import { HOUR_MS } from '../../base/time.js';
import { DEFAULT_MODEL_PATH, readModel, writeModel } from '../file.js';
import type { Model } from '../model.js';
import { verdictSchema } from './selectParts.js';

const MODEL_NAME = /^model-[0-9a-f]{12}\.json\.gz$/;

const refreshSchema = z.object({
  at: z.iso.datetime(),
  dump: z.string(),
  bytes: z.number(),
  verdicts: z.array(verdictSchema),
});

const stateSchema = z.object({
  version: z.literal(1),
  /** Oldest first; the last is active. With none, the model that ships with the program is. */
  models: z.array(z.string().regex(MODEL_NAME)),
  lastRefresh: refreshSchema.optional(),
});

export type Refresh = z.infer<typeof refreshSchema>;
type StoreState = z.infer<typeof stateSchema>;

const MODELS_KEPT = 4;
/** A stray file this old belongs to no refresh that is still running. */
const STRAY_AGE_MS = HOUR_MS;

/** Refreshed models. A swap is the one atomic write of `state.json`, after the model's file is whole. */
export class ModelStore {
  private readonly folder: string;
  private readonly statePath: string;

  constructor(dataDir: string) {
    this.folder = join(dataDir, 'models');
    this.statePath = join(this.folder, 'state.json');
  }

  state(): StoreState {
    if (!existsSync(this.statePath)) return { version: 1, models: [] };
    try {
      return stateSchema.parse(JSON.parse(readFileSync(this.statePath, 'utf8')));
    } catch (error) {
      throw new Failure({ kind: 'badModelState', path: this.statePath }, { cause: error });
    }
  }

  activePath(): string {
    const name = this.state().models.at(-1);
    return name === undefined ? DEFAULT_MODEL_PATH : join(this.folder, name);
  }

  /** Records a refresh, and makes `model` active if there is one. */
  record(lastRefresh: Refresh, model: Model | undefined): void {
    const state = this.state();
    if (model) {
      const name = `model-${createHash('sha256').update(JSON.stringify(model)).digest('hex').slice(0, 12)}.json.gz`;
      writeModel(join(this.folder, name), model);
      if (state.models.at(-1) !== name) state.models.push(name);
    }
    this.save({ ...state, models: state.models.slice(-MODELS_KEPT), lastRefresh });
  }

  rollBack(): void {
    const state = this.state();
    if (state.models.length === 0) throw new Failure({ kind: 'nothingToRollBack' });
    this.save({ ...state, models: state.models.slice(0, -1) });
  }

  /** The models that one reading of the state lists, so that a swap meanwhile does no harm. */
  copyTo(dataDir: string): void {
    const state = this.state();
    const copy = new ModelStore(dataDir);
    for (const name of state.models) cpSync(join(this.folder, name), join(copy.folder, name));
    copy.save(state);
  }

  /** A function that gives the active model, and notices a swap by another process. */
  follow(onError: (error: unknown) => void): () => Model {
    let path = this.activePath();
    // Every part is read now, since an upgrade may replace the files under a running bot.
    let model = { ...readModel(path) };
    return (): Model => {
      try {
        const latest = this.activePath();
        if (latest !== path) {
          path = latest;
          model = readModel(latest);
        }
      } catch (error) {
        onError(error);
      }
      return model;
    };
  }

  private save(state: StoreState): void {
    writeAtomically(this.statePath, JSON.stringify(state, null, 2));
    for (const name of readdirSync(this.folder)) {
      const path = join(this.folder, name);
      const isStray = name.endsWith('.draft') || (MODEL_NAME.test(name) && !state.models.includes(name));
      if (isStray && Date.now() - statSync(path).mtimeMs > STRAY_AGE_MS) rmSync(path, { force: true });
    }
  }
}
