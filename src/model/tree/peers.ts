import { range, rankBy } from '../../stats/group.js';
import {
  BAND_COUNT,
  bandOf,
  bandRange,
  type RatingRange,
  SPEED_GROUPS,
  type SpeedGroup,
} from '../players/bands.js';
import { type Cell, type CellTallies, cellAt, OVER_THE_BOARD_CELL, type Tally, tallyIn } from './cells.js';
import type { Branch } from './tree.js';

/** Whom a figure is about. Without a speed group, it is every speed. */
export interface Peers extends RatingRange {
  readonly speedGroup?: SpeedGroup;
}

export interface Cohort {
  readonly peers: Peers;
  readonly cells: readonly Cell[];
}

export function cohortOf(firstBand: number, lastBand: number, speedGroup: SpeedGroup | undefined): Cohort {
  const first = Math.max(0, firstBand);
  const last = Math.min(BAND_COUNT - 1, lastBand);
  const bands = range(last + 1).slice(first);
  return {
    peers: { ...bandRange(first, last), speedGroup },
    cells: (speedGroup ? [speedGroup] : SPEED_GROUPS).flatMap((each) =>
      bands.map((band) => cellAt(each, band)),
    ),
  };
}

/** A player's peers, ever more loosely: the rating band widens first, then the speed. */
export function wideningCohorts(rating: number, speedGroup: SpeedGroup | undefined): Cohort[] {
  const band = bandOf(rating);
  return [
    cohortOf(band, band, speedGroup),
    cohortOf(band - 1, band + 1, speedGroup),
    cohortOf(band - 1, band + 1, undefined),
    cohortOf(0, BAND_COUNT, undefined),
  ];
}

export const ONLINE_CELLS: readonly Cell[] = range(OVER_THE_BOARD_CELL);
export const EVERY_CELL: readonly Cell[] = range(OVER_THE_BOARD_CELL + 1);
/** Strong players are the masters over the board, and online players from this rating. */
export const STRONG_FROM = 2000;
export const STRONG_CELLS: readonly Cell[] = [
  OVER_THE_BOARD_CELL,
  ...cohortOf(bandOf(STRONG_FROM), BAND_COUNT, undefined).cells,
];

/** Online players in the bands above that rating's. */
export function cellsAbove(rating: number): readonly Cell[] {
  return cohortOf(bandOf(rating) + 1, BAND_COUNT, undefined).cells;
}

/** No score is shown on fewer games. */
export const MIN_SCORED_GAMES = 50;
/** True scores of opening moves differ by about four points, against fifty for one game: (50 / 4)². */
const MOVE_PRIOR_GAMES = 150;

export interface PeerScore {
  readonly peers: Peers;
  readonly games: number;
  /** Against an equal opponent, shrunk towards one half. */
  readonly score: number;
}

export function shrunkScore({ games, surplus }: Tally): number {
  return 0.5 + surplus / (games + MOVE_PRIOR_GAMES);
}

/** From the narrowest cohort that has enough games. */
export function peerScore(tallies: CellTallies, cohorts: readonly Cohort[]): PeerScore | undefined {
  for (const { peers, cells } of cohorts) {
    const tally = tallyIn(tallies, cells);
    if (tally.games >= MIN_SCORED_GAMES) return { peers, games: tally.games, score: shrunkScore(tally) };
  }
  return undefined;
}

export interface Popular extends Branch {
  readonly games: number;
  /** Of the games in which a listed move was played. */
  readonly share: number;
}

/** The moves that these players choose, commonest first. */
export function popularAmong(branches: readonly Branch[], cells: readonly Cell[]): Popular[] {
  const counted = branches.map((branch) => ({ branch, games: tallyIn(branch.tallies, cells).games }));
  const total = counted.reduce((all, { games }) => all + games, 0);
  return rankBy(counted, ({ games }) => games)
    .filter(({ games }) => games > 0)
    .map(({ branch: { move, tallies }, games }) => ({ move, tallies, games, share: games / total }));
}
