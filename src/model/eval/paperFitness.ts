import { sum } from '../../stats/describe.js';
import { countEach } from '../../stats/group.js';
import type { GameTable } from '../corpus/table.js';
import { type Filter, mapFiltered } from '../filters.js';
import type { FixedPoint } from '../fitness/maps.js';
import type { Outing } from '../outing.js';

export type PlayerScorer = (outings: readonly Outing[]) => number;

type FitnessMap = (rows: readonly ReadonlyMap<number, number>[], openingCount: number) => FixedPoint;

export function byEco({ node }: Outing): number {
  return node;
}

/** The paper's control: an opening is the game's first six plies. */
export function bySixPlies({ colour, moves }: Outing): string {
  return `${colour} ${Array.from(moves).slice(0, 6)}`;
}

/** Fitness exactly as the paper has it: the mean complexity of a player's games, 1 for the average player. */
export function fitPaperFitness(
  table: GameTable,
  filter: Filter,
  map: FitnessMap,
  openingOf: (outing: Outing) => unknown,
): PlayerScorer {
  const numbers = new Map<unknown, number>();
  const numberOf = (outing: Outing): number => {
    const opening = openingOf(outing);
    if (!numbers.has(opening)) numbers.set(opening, numbers.size);
    return numbers.get(opening) ?? 0;
  };
  const rows = mapFiltered(table, filter, (outings) => countEach(outings.map(numberOf)));
  const { complexity } = map(rows, numbers.size);
  const meanComplexity = (row: ReadonlyMap<number, number>): number =>
    sum(Array.from(row, ([opening, games]) => games * complexity[opening])) / sum(row.values());
  const average = sum(rows.map(meanComplexity)) / rows.length;
  // Openings that the map has not seen are left out.
  return (outings: readonly Outing[]): number =>
    meanComplexity(countEach(outings.flatMap((outing) => numbers.get(openingOf(outing)) ?? []))) / average;
}
