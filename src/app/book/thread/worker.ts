import { joinDatabase } from '../../../../db/open.js';
import { type Problem, problemOf } from '../../../base/problem.js';
import { addBuilt, dropMove, empty, exportFile, undo, writeLines } from './edits.js';
import { colourIn, importSource, parseHomework, stopFollowing, updateStudy } from './imports.js';
import { BookStore } from './store.js';

/** Every task settles the member's books first, and this one does no more. */
function settle(_store: BookStore, _input: null): void {}

const TASKS = {
  ...{ addBuilt, writeLines, dropMove, empty, exportFile, settle, undo },
  ...{ colourIn, importSource, parseHomework, stopFollowing, updateStudy },
};

export type TaskName = keyof typeof TASKS;
export type TaskInput<Name extends TaskName> = Parameters<(typeof TASKS)[Name]>[1];
export type TaskOutput<Name extends TaskName> = Awaited<ReturnType<(typeof TASKS)[Name]>>;

export interface BookTask<Name extends TaskName> {
  readonly name: Name;
  readonly input: TaskInput<Name>;
  readonly databasePath: string;
  readonly userId: string;
  readonly nowMs: number;
  /** Shared memory, whose first byte the main thread sets to call the task off. */
  readonly cancelled: Uint8Array;
}

/** A `Failure` would lose its problem on the way between threads. */
export type TaskOutcome<Name extends TaskName> =
  { readonly output: TaskOutput<Name> } | { readonly problem: Problem };

export async function runTask<Name extends TaskName>(task: BookTask<Name>): Promise<TaskOutcome<Name>> {
  const { name, input, databasePath, userId, nowMs, cancelled } = task;
  const run = TASKS[name] as (store: BookStore, given: TaskInput<Name>) => Promise<TaskOutput<Name>>;
  try {
    const db = joinDatabase(databasePath);
    try {
      const store = new BookStore(db, userId, nowMs, () => Atomics.load(cancelled, 0) === 1);
      await store.settle();
      return { output: await run(store, input) };
    } finally {
      db.close();
    }
  } catch (error) {
    const problem = problemOf(error);
    if (!problem) throw error;
    return { problem };
  }
}
