import { type ByColour, byColour, COLOURS } from '../../chess/colour.js';
import { type Line, movesOf } from '../../chess/line.js';
import { nodeEco, nodeOf } from '../../model/openings/node.js';
import { round, sum } from '../../stats/describe.js';
import { groupBy, rankBy } from '../../stats/group.js';
import type { CoachedPlayer } from '../player/coachedPlayer.js';
import { familiarName } from './familiarNames.js';
import { linkFinderFor, linksAmong, type NetworkLink, playedOpenings } from './neighbourhood.js';

export interface FacingOpening {
  readonly name: string;
  /** Of one player's games as White, and of the other's as Black. */
  readonly shares: ByColour<number>;
  /** That the likeliest lines of a game between them lead to it. */
  readonly chance: number;
}

/** Where one player's White meets the other's Black. */
export interface CommonGround {
  /** The likeliest come first, and then those that both get most. */
  readonly openings: readonly FacingOpening[];
  readonly links: readonly NetworkLink[];
}

const MOST_SHARED = 6;
const MOST_OF_EACH = 2;

export function sharedShare({ shares }: FacingOpening): number {
  return Math.min(shares.white, shares.black);
}

export function commonGroundOf(
  players: ByColour<CoachedPlayer>,
  meetings: readonly { readonly line: Line; readonly name: string; readonly chance: number }[],
): CommonGround {
  const ownOpenings = byColour((colour) => playedOpenings(players[colour].sample.games, colour));
  const games = byColour((colour) => sum(ownOpenings[colour].map((each) => each.games.length)));
  const all = Array.from(
    groupBy([...ownOpenings.white, ...ownOpenings.black], ({ name }) => name),
    ([name, [{ node }]]) => ({
      name,
      chance: sum(
        meetings
          .filter((each) => familiarName(each.name, movesOf(each.line)) === name)
          .map(({ chance }) => chance),
      ),
      // The links are White's.
      node: nodeOf(nodeEco(node), 'white'),
      shares: byColour((colour) => {
        const own = ownOpenings[colour].find((each) => each.name === name);
        return own ? round(own.games.length / games[colour], 3) : 0;
      }),
    }),
  );
  const shared = rankBy(
    all.filter((each) => sharedShare(each) > 0),
    sharedShare,
  ).slice(0, MOST_SHARED);
  const favourites = COLOURS.flatMap((colour) =>
    rankBy(
      all.filter(({ shares }) => shares[colour] > 0),
      ({ shares }) => shares[colour],
    ).slice(0, MOST_OF_EACH),
  );
  const openings = [...new Set([...all.filter(({ chance }) => chance > 0), ...shared, ...favourites])];
  return { openings, links: linksAmong(linkFinderFor(players.white), openings) };
}
