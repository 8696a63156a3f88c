import { sum } from '../../stats/describe.js';
import type { Relatedness } from '../network/relatedness.js';
import { NODE_COUNT, type OpeningNode } from '../openings/node.js';
import type { OpeningCounts } from '../players/playerGame.js';

export const FEATURE_COUNT = 6;
export const PULL_UNIT = 1e-4;

/** By played opening, flat pairs: another opening, and the pull towards it in `PULL_UNIT`s. */
export type Pulls = readonly (readonly number[])[];

const PULL_FLOOR = 0.02;
const LOG_PULL_FLOOR = Math.log(PULL_FLOOR);

/** What the forecast knows of each opening, for one repertoire at a time. */
export class Features {
  /** The openings that the repertoire pulls or neighbours. The rest differ in popularity alone. */
  readonly touched: OpeningNode[] = [];
  readonly isTouched: Uint8Array = new Uint8Array(NODE_COUNT);
  private readonly pull: Float64Array = new Float64Array(NODE_COUNT);
  private readonly playedNeighbours: Uint16Array = new Uint16Array(NODE_COUNT);
  private readonly popularity: Float64Array;
  private readonly row: Float64Array = Float64Array.of(1, 0, 0, 0, 0, 0);

  constructor(
    private readonly pulls: Pulls,
    private readonly network: Relatedness,
  ) {
    this.popularity = Float64Array.from(network.ubiquities, (players) =>
      Math.log((players + 0.5) / network.players),
    );
  }

  load(openingCounts: OpeningCounts): this {
    const { pull, playedNeighbours } = this;
    this.touched.length = 0;
    this.isTouched.fill(0);
    pull.fill(0);
    playedNeighbours.fill(0);
    for (const [node, games] of openingCounts) {
      const pairs = this.pulls[node];
      const strength = Math.log1p(games) * PULL_UNIT;
      for (let i = 0; i < pairs.length; i += 2) pull[this.touch(pairs[i])] += strength * pairs[i + 1];
      for (const neighbour of this.network.neighbours[node]) playedNeighbours[this.touch(neighbour)]++;
    }
    this.row[5] = Math.log(sum(openingCounts.values()));
    return this;
  }

  /** A constant, the pull and its log, log popularity, root density and log games. Valid until the next call. */
  of(node: OpeningNode): Float64Array {
    const { row } = this;
    const pull = this.pull[node];
    const neighboursPlayed = this.playedNeighbours[node];
    row[1] = pull;
    row[2] = pull > 0 ? Math.log(pull + PULL_FLOOR) : LOG_PULL_FLOOR;
    row[3] = this.popularity[node];
    row[4] = neighboursPlayed > 0 ? Math.sqrt(neighboursPlayed / this.network.neighbours[node].length) : 0;
    return row;
  }

  private touch(node: OpeningNode): OpeningNode {
    if (this.isTouched[node] === 0) this.touched.push(node);
    this.isTouched[node] = 1;
    return node;
  }
}
