import { type Colour, moverAt, opposite } from '../../chess/colour.js';
import { mean } from '../../stats/describe.js';
import { meanWithMargin, type WithMargin } from '../../stats/margin.js';
import { lastMonthOf, MIN_PERIOD_GAMES, type Shift, shiftOf } from './change.js';
import type { CoachedPlayer } from './coachedPlayer.js';
import { MIN_REPORT_GAMES, type SampledGame } from './sample.js';
import type { Scan } from './scan.js';

/** The winning chance given up a move, over the first twelve. Each game counts once, however short. */
export interface Accuracy {
  readonly games: number;
  readonly loss: WithMargin;
  /** Of the opponents, in the same games and by the same search. */
  readonly peerLoss: WithMargin;
  /** The player's less the opponent's, game by game. */
  readonly excess: WithMargin;
  /** In the loss: the latest 30 days against the games before them. */
  readonly change:
    | (Shift & {
        readonly recentGames: number;
        readonly earlierGames: number /** The earlier games go back beyond the report's own. */;
        readonly hasOlderGames: boolean;
      })
    | undefined;
}

/** The player's mean winning chance after move 10, in some of their games. */
export interface ChanceAfterTen extends WithMargin {
  readonly games: number;
}

const DECIMALS = 4;

function lossPerMove({ losses }: Scan, colour: Colour): number {
  return mean(losses.filter((_, ply) => moverAt(ply) === colour));
}

export function ownLoss(scan: Scan): number {
  return lossPerMove(scan, scan.sampled.colour);
}

function opponentLoss(scan: Scan): number {
  return lossPerMove(scan, opposite(scan.sampled.colour));
}

function changeIn({ sample, scans }: CoachedPlayer): Accuracy['change'] {
  const now = scans(lastMonthOf(sample)).map(ownLoss);
  const inReport = new Set(sample.games.map(({ game }) => game));
  const earlier = scans(sample.earlier);
  // Where the report's own games are enough, the two counts add up to its count.
  const ofReport = earlier.filter(({ sampled }) => inReport.has(sampled.game));
  const before = (ofReport.length >= MIN_PERIOD_GAMES ? ofReport : earlier).map(ownLoss);
  if (now.length < MIN_PERIOD_GAMES || before.length < MIN_PERIOD_GAMES) return undefined;
  return {
    ...shiftOf(now, before, DECIMALS),
    recentGames: now.length,
    earlierGames: before.length,
    hasOlderGames: before.length > ofReport.length,
  };
}

export function accuracyOf(player: CoachedPlayer): Accuracy | undefined {
  const scanned = player.scans(player.sample.games);
  if (scanned.length < MIN_REPORT_GAMES) return undefined;
  return {
    games: scanned.length,
    loss: meanWithMargin(scanned.map(ownLoss), DECIMALS),
    peerLoss: meanWithMargin(scanned.map(opponentLoss), DECIMALS),
    excess: meanWithMargin(
      scanned.map((scan) => ownLoss(scan) - opponentLoss(scan)),
      DECIMALS,
    ),
    change: changeIn(player),
  };
}

export function chanceAfterTen(
  { scans }: CoachedPlayer,
  games: readonly SampledGame[],
): ChanceAfterTen | undefined {
  const chances = scans(games).map((scan) => scan.chanceAfterTen);
  return chances.length < MIN_REPORT_GAMES
    ? undefined
    : { ...meanWithMargin(chances, 3), games: chances.length };
}
