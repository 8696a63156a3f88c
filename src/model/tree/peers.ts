import { range, rankBy } from '../../stats/group.js';
import { BAND_COUNT, bandOf, bandRange, PACES, type Pace, type RatingRange } from '../bands.js';
import { BOARD_CELL, type Cell, type CellTallies, cellAt, type Tally, tallyIn } from './cells.js';
import type { Branch } from './tree.js';

/** Whom a figure is about. Without a pace, it is every speed. */
export interface Peers extends RatingRange {
  readonly pace?: Pace;
}

export interface Circle {
  readonly peers: Peers;
  readonly cells: readonly Cell[];
}

export function circleOf(firstBand: number, lastBand: number, pace: Pace | undefined): Circle {
  const [first, last] = [Math.max(0, firstBand), Math.min(BAND_COUNT - 1, lastBand)];
  const bands = range(last + 1).slice(first);
  return {
    peers: { ...bandRange(first, last), pace },
    cells: (pace ? [pace] : PACES).flatMap((each) => bands.map((band) => cellAt(each, band))),
  };
}

/** A player's peers, ever more loosely: the rating band widens first, then the speed. */
export function circlesAround(rating: number, pace: Pace | undefined): Circle[] {
  const band = bandOf(rating);
  return [
    circleOf(band, band, pace),
    circleOf(band - 1, band + 1, pace),
    circleOf(band - 1, band + 1, undefined),
    circleOf(0, BAND_COUNT, undefined),
  ];
}

export const ONLINE_CELLS: readonly Cell[] = range(BOARD_CELL);
export const EVERY_CELL: readonly Cell[] = range(BOARD_CELL + 1);
/** Masters over the board, and online players from 2000. */
export const STRONG_CELLS: readonly Cell[] = [
  BOARD_CELL,
  ...circleOf(bandOf(2000), BAND_COUNT, undefined).cells,
];

/** No score is shown on fewer games. */
export const MIN_SCORED_GAMES = 50;
/** True scores of opening moves differ by about four points, against fifty for one game: (50 / 4)². */
const PRIOR_GAMES = 150;

export interface PeerScore {
  readonly peers: Peers;
  readonly games: number;
  /** Against an equal opponent, shrunk towards one half. */
  readonly score: number;
}

export function shrunkScore({ games, surplus }: Tally): number {
  return 0.5 + surplus / (games + PRIOR_GAMES);
}

/** From the narrowest circle that has enough games. */
export function peerScore(tallies: CellTallies, circles: readonly Circle[]): PeerScore | undefined {
  for (const { peers, cells } of circles) {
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
