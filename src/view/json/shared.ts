import type { Line } from '../../chess/line.js';
import type { LineResults } from '../../coach/openings/lines.js';
import type { Accuracy } from '../../coach/player/accuracy.js';
import type { GameRef } from '../../coach/player/gameRef.js';
import type { PeerGroup } from '../../coach/player/peerGroup.js';
import type { Results } from '../../coach/player/results.js';
import type { GameCounts } from '../../coach/player/sample.js';
import type { ScaleReadings } from '../../coach/player/scales.js';
import type { Correction } from '../../coach/repertoire/correction.js';
import type { Peers } from '../../model/tree/peers.js';

// Scripts depend on the keys in this folder. Add to them, and rename none.

export function sansOf(line: Line): string[] {
  return line.map(({ san }) => san);
}

export function peersJson({ from, to, speedGroup }: Peers): object {
  return { from, to, pace: speedGroup };
}

export function footingJson({ rating, speedGroup, basis }: PeerGroup): object {
  return {
    rating,
    pace: speedGroup,
    basis: basis === 'rating' ? basis : 'level',
    withAccuracy: basis === 'strength',
  };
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
  const { colour, line, name, afterTen } = results;
  return {
    colour,
    moves: sansOf(line),
    name,
    ...resultsJson(results),
    afterMove10: afterTen && { chance: afterTen.value, margin: afterTen.margin, games: afterTen.games },
  };
}

export function accuracyJson(accuracy: Accuracy | undefined): object | null {
  if (!accuracy) return null;
  const { games, loss, peerLoss, excess, change } = accuracy;
  return {
    games,
    loss: loss.value,
    margin: loss.margin,
    peerLoss: peerLoss.value,
    peerMargin: peerLoss.margin,
    excess: excess.value,
    excessMargin: excess.margin,
    change,
  };
}

export function gameRefJson({ id, site, opponent, day }: GameRef): object {
  return { id, site, opponent, day };
}

export function correctionJson({ played, judgement, better }: Correction): object {
  return { ply: played.index, played: played.san, verdict: judgement.verdict, better: better.san };
}
