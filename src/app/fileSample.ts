import { type Sample, sampleOf, type Window } from '../coach/sample.js';
import { colourAmong, type Extract, extractPlayer } from '../games/extract.js';
import { readGameFile } from '../games/files.js';
import type { GameBatches } from '../games/read.js';

/** Nameless games are probably this player's, so they are counted. */
export function extractSample({ names, games, nameless, doubtful = [] }: Extract, window: Window): Sample {
  const own = sampleOf(names[0], games, window, (game) => colourAmong(names, game));
  const sample = {
    ...own,
    faults: [...own.faults, ...doubtful.map((name) => `the games of "${name}", which are not counted`)],
  };
  if (nameless.length === 0) return sample;
  const unreadable = nameless.length + (sample.skipped.unreadable ?? 0);
  return { ...sample, skipped: { ...sample.skipped, unreadable }, faults: [...sample.faults, ...nameless] };
}

export async function fileSample(paths: readonly string[], typed: string, window: Window): Promise<Sample> {
  async function* readAll(): GameBatches {
    for (const path of paths) yield* readGameFile(path);
  }
  return extractSample(await extractPlayer(readAll, typed), window);
}
