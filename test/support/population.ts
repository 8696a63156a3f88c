import { simulateGames } from '../../src/app/model/simulate.js';
import { Corpus } from '../../src/model/corpus/corpus.js';
import { modelWithoutMoves } from './games.js';

/** Simulated players, whose ratings run from 900 to 2400. */
export function simulatedPopulation(players, gamesEach, prefix = 'Member') {
  return Array.from({ length: players }, (_, i) =>
    simulateGames(
      modelWithoutMoves(),
      { name: `${prefix}_${i}`, rating: 900 + Math.round((1500 * i) / players) },
      gamesEach,
    ),
  ).flat();
}

export async function corpusOf(games, maxGames = undefined) {
  const corpus = new Corpus(maxGames);
  await corpus.read('simulated', [games]);
  return corpus;
}
