import { forceCollide, forceLink, forceSimulation, forceX, forceY, type SimulationNodeDatum } from 'd3-force';
import { mean, round } from '../../stats/describe.js';
import type { OpeningNode } from '../openings/node.js';
import { edgesOf, type Network } from './projection.js';

const NODE_RADIUS = 10;
const TICKS = 300;

/**
 * Places a community's openings in the unit disc, linked ones near each other and none overlapping.
 * d3-force uses a fixed generator, so the same network always gives the same places.
 */
export function layOut(
  network: Network,
  nodes: readonly OpeningNode[],
): Map<OpeningNode, [x: number, y: number]> {
  // d3 spreads bodies that start without a place.
  const bodies = new Map(
    nodes.map((node) => [node, { x: Number.NaN, y: Number.NaN } satisfies SimulationNodeDatum]),
  );
  const links = edgesOf(network).flatMap(([a, b]) => {
    const source = bodies.get(a);
    const target = bodies.get(b);
    return source && target ? { source, target } : [];
  });
  const all = [...bodies.values()];
  forceSimulation(all)
    .force(
      'links',
      forceLink(links)
        .distance(4 * NODE_RADIUS)
        .strength(0.012),
    )
    .force('apart', forceCollide(NODE_RADIUS).iterations(4))
    .force('x', forceX().strength(0.07))
    .force('y', forceY().strength(0.07))
    .stop()
    .tick(TICKS);
  const centreX = mean(all.map(({ x }) => x));
  const centreY = mean(all.map(({ y }) => y));
  const radius = NODE_RADIUS + Math.max(...all.map(({ x, y }) => Math.hypot(x - centreX, y - centreY)));
  return new Map(
    [...bodies].map(([node, { x, y }]) => [
      node,
      [round((x - centreX) / radius, 3), round((y - centreY) / radius, 3)],
    ]),
  );
}
