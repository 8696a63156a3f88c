import { COLOURS } from '../chess/colour.js';
import { type Sample, sampleOf, type Window } from '../coach/sample.js';
import { colourOf, type Game } from '../games/game.js';
import { type GameBatches, readGameFile } from '../games/read.js';
import { Failure } from '../problem.js';
import { byFrequency } from '../stats/group.js';

/** Enough names to offer the likeliest, without holding those of a whole dump. */
const MAX_NAMES = 20_000;

async function* readAll(paths: readonly string[]): GameBatches {
  for (const path of paths) yield* readGameFile(path);
}

export async function fileSample(paths: readonly string[], name: string, window: Window): Promise<Sample> {
  // Keyed so that a game in two of the files counts once.
  const own = new Map<unknown, Game>();
  const others: string[] = [];
  // Games too broken to say whose they are: probably this player's, so they are counted.
  let nameless = 0;
  for await (const games of readAll(paths)) {
    for (const game of games) {
      const names = COLOURS.flatMap((colour) => game.players[colour].name ?? []);
      if (colourOf(game, name)) own.set(game.id === undefined ? game : `${game.site} ${game.id}`, game);
      else if (names.length === 0 && game.flaw === 'unreadable') nameless++;
      else if (others.length < MAX_NAMES) others.push(...names);
    }
  }
  if (own.size === 0)
    throw new Failure({ kind: 'notInFile', name, commonest: byFrequency(others).slice(0, 3) });
  const sample = sampleOf(name, [...own.values()], window);
  if (nameless === 0) return sample;
  return {
    ...sample,
    skipped: { ...sample.skipped, unreadable: nameless + (sample.skipped.unreadable ?? 0) },
  };
}
