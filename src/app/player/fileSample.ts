import { type GameSide, type Sample, sampleOf } from '../../coach/player/sample.js';
import { coverableGames, coveredGames, type Window } from '../../coach/player/window.js';
import { colourAmong, type Extract, extractPlayer } from '../../games/extract.js';
import { readGameFile } from '../../games/files.js';
import { detachedGame } from '../../games/game.js';
import type { GameBatches } from '../../games/read.js';

/** Nameless games are probably this player's, so they are counted. */
export function extractSample(extract: Extract, window: Window): Sample {
  const { names, games, nameless, namelessGames = nameless.length, doubtful = [], garbled } = extract;
  const own = sampleOf(names[0], games, window, (game) => colourAmong(names, game));
  const sample = {
    ...own,
    faults: [
      ...(garbled ? [garbled] : []),
      ...own.faults,
      ...doubtful.map((name) => `the games of "${name}", which are not counted`),
    ],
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

async function* readAll(paths: readonly string[]): GameBatches {
  for (const path of paths) yield* readGameFile(path);
}

export async function fileSample(paths: readonly string[], typed: string, window: Window): Promise<Sample> {
  return extractSample(await extractWindow(() => readAll(paths), typed, window), window);
}

/** The player's standard games in the files' order, rated or not and finished or not. */
export async function everyGameIn(paths: readonly string[], typed: string): Promise<GameSide[]> {
  const { names } = await extractWindow(() => readAll(paths), typed, { maxGames: 1 });
  const sides: GameSide[] = [];
  for await (const games of readAll(paths)) {
    for (const game of games) {
      const colour = colourAmong(names, game);
      if (colour && !game.flaw) sides.push({ game: detachedGame(game), colour });
    }
  }
  return sides;
}
