import { type Sample, sampleOf } from '../../coach/player/sample.js';
import { coverableGames, coveredGames, type Window } from '../../coach/player/window.js';
import { colourAmong, type Extract, extractPlayer } from '../../games/extract.js';
import { readGameFile } from '../../games/files.js';
import type { GameBatches } from '../../games/read.js';

/** Nameless games are probably this player's, so they are counted. */
export function extractSample(extract: Extract, window: Window): Sample {
  const { names, games, nameless, namelessGames = nameless.length, doubtful = [] } = extract;
  const own = sampleOf(names[0], games, window, (game) => colourAmong(names, game));
  const sample = {
    ...own,
    faults: [...own.faults, ...doubtful.map((name) => `the games of "${name}", which are not counted`)],
  };
  if (namelessGames === 0) return sample;
  const unreadable = namelessGames + (sample.skipped.unreadable ?? 0);
  return { ...sample, skipped: { ...sample.skipped, unreadable }, faults: [...sample.faults, ...nameless] };
}

/** Only the games that the window covers, and little more is in memory on the way. */
export async function extractWindow(
  read: () => GameBatches,
  name: string | undefined,
  window: Window,
): Promise<Extract> {
  const extract = await extractPlayer(read, name, (games, colourIn) =>
    coverableGames(games, window, colourIn),
  );
  const {
    latest,
    earlier,
    unfiltered = [],
    lastFinished,
  } = coveredGames(extract.games, window, (game) => colourAmong(extract.names, game));
  const covered = new Set([...latest, ...earlier, ...unfiltered, lastFinished]);
  return { ...extract, games: extract.games.filter((game) => covered.has(game)) };
}

export async function fileSample(paths: readonly string[], typed: string, window: Window): Promise<Sample> {
  async function* readAll(): GameBatches {
    for (const path of paths) yield* readGameFile(path);
  }
  return extractSample(await extractWindow(readAll, typed, window), window);
}
