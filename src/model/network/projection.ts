import { upperTail } from '../../stats/poissonBinomial.js';
import { NODE_COUNT, type OpeningNode } from '../openings/node.js';
import type { OpeningCounts } from '../players/playerGame.js';
import { type Bicm, fitBicm } from './bicm.js';

/** Each opening's neighbours in ascending order: the paper's matrix W. */
export type Network = readonly (readonly OpeningNode[])[];

const SIGNIFICANCE = 0.01;

/** Eq. 1, as a flat upper triangle. The diagonal holds the ubiquities. */
function coOccurrences(repertoires: readonly OpeningCounts[]): Int32Array {
  const together = new Int32Array(NODE_COUNT * NODE_COUNT);
  for (const openingCounts of repertoires) {
    const nodes = Int32Array.from(openingCounts.keys()).sort();
    for (let i = 0; i < nodes.length; i++) {
      for (let j = i; j < nodes.length; j++) together[nodes[i] * NODE_COUNT + nodes[j]]++;
    }
  }
  return together;
}

function beatsChance(
  players: readonly number[],
  a: Float64Array,
  b: Float64Array,
  observed: number,
): boolean {
  let expected = 0;
  let variance = 0;
  for (let i = 0; i < players.length; i++) {
    expected += players[i] * a[i] * b[i];
    variance += players[i] * a[i] * b[i] * (1 - a[i] * b[i]);
  }
  // The exact tail is costly, so it is kept for the close cases: within 1.5 deviations a sum of
  // trials is far above 1%, and Bernstein's bound shows when it is below.
  const excess = observed - expected;
  if (excess <= 1.5 * Math.sqrt(variance)) return false;
  if (Math.exp(-(excess ** 2) / (2 * (variance + excess / 3))) <= SIGNIFICANCE) return true;
  const groups = players.map((count, i) => ({ count, chance: a[i] * b[i] }));
  return upperTail(groups, observed) <= SIGNIFICANCE;
}

interface Projection {
  readonly network: Network;
  readonly ubiquities: readonly number[];
  readonly bicm: Bicm;
}

/** Eq. 2: links the openings that share more players than the BiCM gives them 99 times in 100. */
export function validatedProjection(repertoires: readonly OpeningCounts[]): Projection {
  const together = coOccurrences(repertoires);
  const ubiquities = Array.from({ length: NODE_COUNT }, (_, node) => together[node * NODE_COUNT + node]);
  const bicm = fitBicm(
    repertoires.map(({ size }) => size),
    ubiquities.filter((ubiquity) => ubiquity > 0),
  );
  const players = [...bicm.playersByDegree.values()];
  const chances = ubiquities.map((ubiquity) => bicm.chancesByUbiquity.get(ubiquity));
  const network: OpeningNode[][] = ubiquities.map(() => []);
  for (const [a, chancesOfA] of chances.entries()) {
    for (let b = a + 1; b < NODE_COUNT; b++) {
      const observed = together[a * NODE_COUNT + b];
      const chancesOfB = chances[b];
      if (
        observed > 0 &&
        chancesOfA &&
        chancesOfB &&
        beatsChance(players, chancesOfA, chancesOfB, observed)
      ) {
        network[a].push(b);
        network[b].push(a);
      }
    }
  }
  return { network, ubiquities, bicm };
}

export function edgesOf(network: Network): [OpeningNode, OpeningNode][] {
  return network.flatMap((neighbours, a) =>
    neighbours.filter((b) => b > a).map((b): [number, number] => [a, b]),
  );
}

/** For each opening, the share of its neighbours that the player uses; 0 for one without neighbours. */
export function densities(network: Network, openingCounts: OpeningCounts): Float64Array {
  const shares = new Float64Array(network.length);
  for (const node of openingCounts.keys()) for (const neighbour of network[node]) shares[neighbour]++;
  for (let node = 0; node < shares.length; node++) if (shares[node] > 0) shares[node] /= network[node].length;
  return shares;
}
