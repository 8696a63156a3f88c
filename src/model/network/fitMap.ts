import { COLOURS, type Colour } from '../../chess/colour.js';
import { round } from '../../stats/describe.js';
import { byFrequency, range, rankBy } from '../../stats/group.js';
import { type Codes, sharedPlies } from '../openings/codes.js';
import { ECO_COUNT, NODE_COUNT, nodeColour, type OpeningNode } from '../openings/node.js';
import { agreement, findCommunities } from './communities.js';
import { layOut } from './layout.js';
import type { Community, OpeningMap } from './map.js';
import { nameCommunity } from './names.js';
import type { Network } from './projection.js';

const MIN_COMMUNITY = 10;
const SEED = 1;
const OTHER_SEEDS = [2, 3, 4];

function namedCommunities(groups: readonly (readonly OpeningNode[])[], codes: Codes): Community[] {
  return groups
    .filter(({ length }) => length >= MIN_COMMUNITY)
    .map((members) => {
      const [colour] = byFrequency(members.map(nodeColour));
      const own = members.flatMap((node) =>
        nodeColour(node) === colour ? (codes[node % ECO_COUNT] ?? []) : [],
      );
      return { colour, name: nameCommunity(colour, own, codes), members: [...members] };
    });
}

/** Every opening of a colour gets a region: its community, or else that of the line most like its own. */
function regionsOf(colour: Colour, communities: readonly Community[], codes: Codes): OpeningNode[][] {
  const regions = communities.map((community) =>
    community.colour === colour ? community.members.filter((node) => nodeColour(node) === colour) : [],
  );
  const settled = new Map(regions.flatMap((nodes, region) => nodes.map((node) => [node, region] as const)));
  for (const node of range(NODE_COUNT)) {
    const code = codes[node % ECO_COUNT];
    if (nodeColour(node) !== colour || settled.has(node) || !code) continue;
    const nearest = rankBy(settled, ([other]) => sharedPlies(code, codes[other % ECO_COUNT])).slice(0, 5);
    const region = byFrequency(nearest.map(([, region]) => region)).at(0);
    regions[region ?? communities.findIndex((community) => community.colour === colour)].push(node);
  }
  return regions;
}

export function fitMap(pool: OpeningMap['pool'], network: Network, codes: Codes): OpeningMap {
  const partition = findCommunities(network, SEED);
  const communities = namedCommunities(partition.communities, codes);
  for (const colour of COLOURS) {
    if (!communities.some((community) => community.colour === colour))
      communities.push({ colour, name: 'All openings', members: [] });
  }
  const places: OpeningMap['places'] = new Array(NODE_COUNT).fill(null);
  for (const colour of COLOURS) {
    for (const [community, nodes] of regionsOf(colour, communities, codes).entries()) {
      for (const [node, [x, y]] of layOut(network, nodes)) places[node] = [x, y, community];
    }
  }
  const stability = Math.min(
    ...OTHER_SEEDS.map((seed) => agreement(partition, findCommunities(network, seed))),
  );
  return {
    pool,
    modularity: round(partition.modularity, 3),
    stability: round(stability, 3),
    communities,
    places,
  };
}
