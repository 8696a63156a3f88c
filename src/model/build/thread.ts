import { BuildWorker } from './buildWorker.js';

const worker = new BuildWorker();

export function call([method, given]: [keyof BuildWorker, unknown[]]): unknown {
  return Reflect.apply(worker[method], worker, given);
}
