import type { Line } from '../../chess/line.js';
import type { Correction } from '../../coach/judge.js';
import type { LineResults } from '../../coach/openings/lines.js';
import type { PeerGroup } from '../../coach/player/peerGroup.js';
import type { Results } from '../../coach/player/results.js';
import type { GameCounts } from '../../coach/player/sample.js';
import type { ScaleReadings } from '../../coach/player/scales.js';
import type { Peers } from '../../model/tree/peers.js';

// Scripts depend on the keys in this folder. Add to them, and rename none.

export function sansOf(line: Line): string[] {
  return line.map(({ san }) => san);
}

export function peersJson({ from, to, speedGroup }: Peers): object {
  return { from, to, pace: speedGroup };
}

export function footingJson({ rating, speedGroup, basis }: PeerGroup): object {
  return { rating, pace: speedGroup, basis };
}

export function countsJson({ used, skipped, faults, shortfall, shortfallSite }: GameCounts): object {
  return { used, skipped, faults, shortfall, shortfallSite };
}

export function scalesJson({ fitness, fitnessInterval, level, levelInterval }: ScaleReadings): object {
  return { fitness, fitnessInterval, level, levelInterval };
}

export function resultsJson({ games, score, expected }: Results): object {
  return { games, score, expected };
}

export function lineResultsJson(results: LineResults): object {
  return { colour: results.colour, moves: sansOf(results.line), name: results.name, ...resultsJson(results) };
}

export function correctionJson({ played, judgement, instead }: Correction): object {
  return { ply: played.index, played: played.san, verdict: judgement.verdict, better: instead.san };
}
