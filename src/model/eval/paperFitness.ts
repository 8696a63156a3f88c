import { sum } from '../../stats/describe.js';
import { countEach } from '../../stats/group.js';
import { type Filter, mapFiltered } from '../corpus/filters.js';
import type { GameTable } from '../corpus/table.js';
import type { FixedPoint } from '../fitness/maps.js';
import type { PlayerGame } from '../players/playerGame.js';

export type PlayerScorer = (playerGames: readonly PlayerGame[]) => number;

type FitnessMap = (rows: readonly ReadonlyMap<number, number>[], openingCount: number) => FixedPoint;

export function byEco({ node }: PlayerGame): number {
  return node;
}

/** The paper's control: an opening is the game's first six plies. */
export function bySixPlies({ colour, moves }: PlayerGame): string {
  return `${colour} ${Array.from(moves).slice(0, 6)}`;
}

/** Fitness exactly as the paper has it: the mean complexity of a player's games, 1 for the average player. */
export function fitPaperFitness(
  table: GameTable,
  filter: Filter,
  map: FitnessMap,
  openingOf: (playerGame: PlayerGame) => unknown,
): PlayerScorer {
  const numbers = new Map<unknown, number>();
  const numberOf = (playerGame: PlayerGame): number => {
    const opening = openingOf(playerGame);
    if (!numbers.has(opening)) numbers.set(opening, numbers.size);
    return numbers.get(opening) ?? 0;
  };
  const rows = mapFiltered(table, filter, (playerGames) => countEach(playerGames.map(numberOf)));
  const { complexity } = map(rows, numbers.size);
  const meanComplexity = (row: ReadonlyMap<number, number>): number =>
    sum(Array.from(row, ([opening, games]) => games * complexity[opening])) / sum(row.values());
  const average = sum(rows.map(meanComplexity)) / rows.length;
  // Openings that the map has not seen are left out.
  return (playerGames: readonly PlayerGame[]): number =>
    meanComplexity(countEach(playerGames.flatMap((playerGame) => numbers.get(openingOf(playerGame)) ?? []))) /
    average;
}
