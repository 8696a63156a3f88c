import type { Colour } from '../../chess/colour.js';
import { movesOf, type Ply } from '../../chess/line.js';
import { populationFor } from '../../model/model.js';
import { densities } from '../../model/network/projection.js';
import { sharedPlies } from '../../model/openings/codes.js';
import { ECO_COUNT, NODE_COUNT, nodeColour, nodeOf, type OpeningNode } from '../../model/openings/node.js';
import { openingCountsOf } from '../../model/players/playerGame.js';
import { byFrequency, groupBy, range, rankBy } from '../../stats/group.js';
import { type ChanceAfterTen, chanceAfterTen } from '../player/accuracy.js';
import type { CoachedPlayer } from '../player/coachedPlayer.js';
import type { SampledGame } from '../player/sample.js';
import type { Suggestion } from '../suggest/suggestion.js';
import { familiarName, wellKnownName } from './familiarNames.js';

/** One colour's games in an opening, by the name that players have for it. */
interface PlayedOpening {
  readonly name: string;
  /** That of most of its games. */
  readonly node: OpeningNode;
  readonly games: readonly SampledGame[];
}

export interface Neighbour {
  readonly name: string;
  readonly node: OpeningNode;
  readonly games: number;
  readonly afterTen?: ChanceAfterTen;
  /** The new move of a suggestion that leads to it. */
  readonly suggested?: Ply;
}

/** Two indexes into a list of openings. */
export type NetworkLink = readonly [from: number, to: number];

/** A player's corner of the relatedness network. */
export interface Neighbourhood {
  readonly openings: readonly Neighbour[];
  /** To an unplayed opening, a link leads from a played one. */
  readonly links: readonly NetworkLink[];
}

const MOST_PLAYED = 8;
/** As many as have room for their names on a phone. */
const MOST_OPENINGS = 12;
const MOST_UNPLAYED = 4;
const LINKS_TO_UNPLAYED = 2;
/** An opening that hardly anybody plays has a few links, and so a high density by chance. */
const MIN_LINKS = 8;

/** Most played first. */
export function playedOpenings(games: readonly SampledGame[], colour: Colour): PlayedOpening[] {
  const byName = groupBy(
    games.filter((each) => each.colour === colour),
    ({ game }) => familiarName(game.opening.name, game.moves),
  );
  return rankBy(byName, ([, games]) => games.length).map(([name, games]) => ({
    name,
    node: byFrequency(games.map(({ node }) => node))[0],
    games,
  }));
}

/** The openings among `others` that are linked to `node` and start with the same move, as indexes. The most alike first. */
type LinkFinder = (node: OpeningNode, others: readonly { readonly node: OpeningNode }[]) => number[];

/** Many other links say only that both openings are common at one rating. */
export function linkFinderFor({ model, sample }: CoachedPlayer): LinkFinder {
  const { neighbours } = populationFor(model, sample.games).network;
  return (node, others) => {
    const likeness = others.map((other) =>
      neighbours[node].includes(other.node)
        ? sharedPlies(model.codes[node % ECO_COUNT], model.codes[other.node % ECO_COUNT])
        : 0,
    );
    return rankBy(
      range(others.length).filter((i) => likeness[i] > 0),
      (i) => likeness[i],
    );
  };
}

/** Each is joined to one before it: all of the links would be a blot. */
export function linksAmong(
  linkedTo: LinkFinder,
  openings: readonly { readonly node: OpeningNode }[],
): NetworkLink[] {
  return openings.flatMap(({ node }, to) =>
    linkedTo(node, openings.slice(0, to))
      .slice(0, 1)
      .map((from): NetworkLink => [from, to]),
  );
}

/** A line that the player has tried belongs to the opening that their games went on to, since its own may have no name yet. */
function openingOf({ name, line, branchPly }: Suggestion, all: readonly PlayedOpening[]): string {
  const own = familiarName(name, movesOf(line));
  const start = line.slice(0, branchPly + 1);
  const tried = all.find(({ games }) =>
    games.some(({ game }) => start.every(({ move }, ply) => game.moves[ply] === move)),
  );
  return all.some((each) => each.name === own) ? own : (tried?.name ?? own);
}

/** The well-known openings of that colour that the player has never had, by the paper's density. */
function unplayedByDensity(
  { model, sample }: CoachedPlayer,
  colour: Colour,
  ownOpenings: readonly PlayedOpening[],
): Neighbour[] {
  const { neighbours } = populationFor(model, sample.games).network;
  const counts = openingCountsOf(sample.games);
  const density = densities(neighbours, counts);
  // With Lichess's names too: whoever plays the Smith-Morra has had a Sicilian.
  const namesMet = ownOpenings.flatMap((each) => [
    each.name,
    ...each.games.map(({ game }) => game.opening.name),
  ]);
  const nodes = range(NODE_COUNT).filter(
    (node) => nodeColour(node) === colour && !counts.has(node) && neighbours[node].length >= MIN_LINKS,
  );
  return rankBy(nodes, (node) => density[node]).flatMap((node) => {
    const name = wellKnownName(model.codes[node % ECO_COUNT]?.name ?? '');
    return name && !namesMet.some((met) => met.startsWith(name)) ? { name, node, games: 0 } : [];
  });
}

export function neighbourhoodOf(
  player: CoachedPlayer,
  colour: Colour,
  suggestions: readonly Suggestion[],
): Neighbourhood {
  const linkedTo = linkFinderFor(player);
  const all = playedOpenings(player.sample.games, colour);
  const suggested = new Map(
    suggestions
      .filter((each) => each.colour === colour)
      .toReversed()
      .map((each) => [openingOf(each, all), each]),
  );
  const ownOpenings = all
    .filter(({ name }, rank) => rank < MOST_PLAYED || suggested.has(name))
    .map(
      ({ name, node, games }): Neighbour => ({
        name,
        node,
        games: games.length,
        afterTen: chanceAfterTen(player, games),
      }),
    );
  const wanted = [
    ...Array.from(suggested, ([name, { eco }]): Neighbour => ({ name, node: nodeOf(eco, colour), games: 0 })),
    ...unplayedByDensity(player, colour, all).filter(({ node }) => linkedTo(node, ownOpenings).length > 0),
  ].filter(({ name }) => !ownOpenings.some((each) => each.name === name));
  const unplayed = Array.from(groupBy(wanted, ({ name }) => name).values(), ([first]) => first).slice(
    0,
    Math.min(MOST_UNPLAYED, MOST_OPENINGS - ownOpenings.length),
  );
  const leadingLinks = unplayed.flatMap(({ node }, i) =>
    linkedTo(node, ownOpenings)
      .slice(0, LINKS_TO_UNPLAYED)
      .map((from): NetworkLink => [from, ownOpenings.length + i]),
  );
  return {
    openings: [...ownOpenings, ...unplayed].map((opening) => {
      const suggestion = suggested.get(opening.name);
      return { ...opening, suggested: suggestion?.line[suggestion.branchPly] };
    }),
    links: [...linksAmong(linkedTo, ownOpenings), ...leadingLinks],
  };
}
