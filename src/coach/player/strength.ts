import { moverAt } from '../../chess/colour.js';
import { type LevelModel, levelOf } from '../../model/level/level.js';
import { type SpeedGroup, speedGroupOf } from '../../model/players/bands.js';
import { mean, round } from '../../stats/describe.js';
import { byFrequency } from '../../stats/group.js';
import { Z_95 } from '../../stats/normal.js';
import { MIN_REPORT_GAMES, type SampledGame } from './sample.js';
import type { Scan, Scans } from './scan.js';

/** The Lichess rating that a player's choice of openings and their accuracy in them suggest together. */
export interface Strength {
  readonly value: number;
  /** The ratings of 95% of players with this strength lie within it. */
  readonly margin: number;
  readonly games: number;
}

/** Least squares on Lichess players. `test/real/strength.test.ts` fits them again, and scores them on others. */
export const STRENGTH_WEIGHTS = { bullet: 1680, blitz: 1557, rapid: 1547, level: 0.58, logLoss: -576 };
const ERRORS: Record<SpeedGroup, number> = { bullet: 290, blitz: 205, rapid: 170 };

const USUAL_LEVEL = 1500;
const USUAL_LOSS = 0.039;
/** From so many games, half of a player's distance from the usual loss is chance. */
const HALF_TRUST_GAMES = 5;
/** The first four moves are a choice of opening, which the level has counted. */
const FIRST_PLY = 8;
/** A run of games without any loss would have no logarithm. */
const LEAST_LOSS = 0.005;
const LATEST_GAMES = 100;
/** So that the peers do not change while the engine is on its way through the games. */
const MIN_SCANNED_SHARE = 0.8;

/** What the weights multiply, beside the speed's own. */
export function strengthFeatures(
  level: number,
  scans: readonly Scan[],
): { level: number; logLoss: number } | undefined {
  const losses = scans.flatMap(({ sampled, losses }) =>
    losses.filter((_, ply) => ply >= FIRST_PLY && moverAt(ply) === sampled.colour),
  );
  if (scans.length < MIN_REPORT_GAMES || losses.length === 0) return undefined;
  const trust = scans.length / (scans.length + HALF_TRUST_GAMES);
  return {
    level: level - USUAL_LEVEL,
    logLoss: trust * Math.log(Math.max(LEAST_LOSS, mean(losses)) / USUAL_LOSS),
  };
}

/** Of most of the games. Nothing if none has a speed. */
export function usualSpeedGroup(games: readonly SampledGame[]): SpeedGroup | undefined {
  return byFrequency(games.map(({ speed }) => speed && speedGroupOf(speed))).at(0);
}

/** Nothing until the engine has been through the latest games. */
export function strengthOf(
  level: LevelModel | undefined,
  games: readonly SampledGame[],
  scans: Scans,
): Strength | undefined {
  const latest = games.slice(0, LATEST_GAMES);
  const scanned = scans(latest);
  if (!level || scanned.length < MIN_SCANNED_SHARE * latest.length) return undefined;
  const features = strengthFeatures(levelOf(level, games).value, scanned);
  if (!features) return undefined;
  const speedGroup = usualSpeedGroup(latest) ?? 'rapid';
  const weights = STRENGTH_WEIGHTS;
  return {
    value: round(weights[speedGroup] + weights.level * features.level + weights.logLoss * features.logLoss),
    margin: round(Z_95 * ERRORS[speedGroup]),
    games: scanned.length,
  };
}
