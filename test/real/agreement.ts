import { readdirSync, statSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { isFailure } from '../../src/base/problem.js';
import { readGameFile } from '../../src/games/files.js';
import { isGameFile } from '../../src/games/zip.js';
import { dataPath } from './data.js';

const LARGE_BYTES = 10_000_000;

export function gameFiles(size: 'small' | 'large'): string[] {
  return readdirSync(dataPath(), { recursive: true, encoding: 'utf8' })
    .filter((name) => isGameFile(name) && !name.includes('.csv'))
    .filter((name) => statSync(dataPath(name)).size > LARGE_BYTES === (size === 'large'));
}

async function* factsIn(file: string, mayOmitAnnotations: boolean): AsyncGenerator<object> {
  try {
    for await (const games of readGameFile(dataPath(file), { mayOmitAnnotations }))
      yield* games.map(({ clocks, elapsed, evals, ...facts }) => facts);
  } catch (error) {
    if (!isFailure(error, 'unreadableFile')) throw error;
    yield error.problem;
  }
}

/** The first game that `players` reads otherwise than `games`, in both readings. All but clocks and evals is compared. */
export async function disagreementsIn(file: string): Promise<object[]> {
  const quick = factsIn(file, true);
  for await (const full of factsIn(file, false)) {
    const { value } = await quick.next();
    if (!isDeepStrictEqual(full, value)) return [full, value];
  }
  const { done, value } = await quick.next();
  return done ? [] : [value];
}
