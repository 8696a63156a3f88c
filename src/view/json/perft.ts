import type { PerftCounts } from '../../chess/perft.js';
import type { PerftEstimate } from '../../chess/perftEstimate.js';

export function countsJson(counts: PerftCounts): object {
  return {
    nodes: counts.nodes,
    captures: counts.captures,
    enPassant: counts.enPassant,
    castles: counts.castles,
    promotions: counts.promotions,
    checks: counts.checks,
    directChecks: counts.directChecks,
    discoveredChecks: counts.discoveredChecks,
    doubleChecks: counts.doubleChecks,
    directAndDiscoveredChecks: counts.directAndDiscoveredChecks,
    doubleDiscoveredChecks: counts.doubleDiscoveredChecks,
    checkmates: counts.checkmates,
  };
}

export function estimatesJson(estimates: readonly PerftEstimate[]): object {
  const last = estimates.at(-1);
  return {
    nodes: last?.nodes ?? 1,
    standardError: last?.standardError ?? 0,
    ratio: last?.ratio ?? null,
    plies: estimates.map(({ ply, nodes, standardError, ratio }) => ({ ply, nodes, standardError, ratio })),
  };
}
