import { Piscina } from 'piscina';

/** A thread that is ended may have answered just before. Piscina calls that an error, which would end the process. */
export function threadPool<Task = unknown, Result = unknown>(
  options: ConstructorParameters<typeof Piscina>[0],
): Piscina<Task, Result> {
  const pool = new Piscina<Task, Result>(options);
  pool.on('error', (error: Error) => {
    if (!error.message.startsWith('Unexpected message from Worker')) throw error;
  });
  return pool;
}
