import JavaRandom from 'java-random';
import * as analysis from 'networkanalysis-ts';
import { adjustedRand } from '../../stats/correlation.js';
import { groupBy, range, rankBy } from '../../stats/group.js';
import type { OpeningNode } from '../openings/node.js';
import { edgesOf, type Network } from './projection.js';

interface Partition {
  /** Largest first. Openings without links belong to none. */
  readonly communities: readonly (readonly OpeningNode[])[];
  readonly modularity: number;
}

/** One run may stop at a local optimum; the best of several hardly depends on the seed. */
const RESTARTS = 20;
const ITERATIONS = 10;

/** Leiden communities by modularity. */
export function findCommunities(network: Network, seed: number): Partition {
  const links = edgesOf(network);
  if (links.length === 0) return { communities: [], modularity: 0 };
  const graph = new analysis.Network({
    nNodes: network.length,
    edges: [links.map(([a]) => a), links.map(([, b]) => b)],
    setNodeWeightsToTotalEdgeWeights: true,
  });
  const leiden = new analysis.LeidenAlgorithm();
  // The library's quality is CPM, which equals modularity with degrees as weights and this resolution.
  leiden.initializeBasedOnResolutionAndNIterationsAndRandomnessAndRandom(
    1 / (2 * links.length),
    ITERATIONS,
    analysis.LeidenAlgorithm.DEFAULT_RANDOMNESS,
    new JavaRandom(seed),
  );
  const runs = range(RESTARTS).map(() => leiden.findClustering(graph));
  const [best] = rankBy(runs, (run) => leiden.calcQuality(graph, run));
  const linked = range(network.length).filter((node) => network[node].length > 0);
  return {
    communities: rankBy(groupBy(linked, (node) => best.getCluster(node)).values(), ({ length }) => length),
    modularity: leiden.calcQuality(graph, best),
  };
}

/** For two partitions of one network: 1 if they are the same, 0 if they agree only by chance. */
export function agreement(a: Partition, b: Partition): number {
  const nodes = a.communities.flat();
  const labels = ({ communities }: Partition): number[] =>
    nodes.map((node) => communities.findIndex((members) => members.includes(node)));
  return nodes.length < 2 ? 1 : adjustedRand(labels(a), labels(b));
}
