import type { Colour } from '../../chess/colour.js';
import { wellKnownName } from '../../coach/openings/familiarNames.js';
import type { CodeUse } from '../../coach/openings/openingUse.js';
import { type Model, mapPopulation } from '../../model/model.js';
import type { Community } from '../../model/network/map.js';
import { edgesOf } from '../../model/network/projection.js';
import { nodeColour, nodeOf, type OpeningNode } from '../../model/openings/node.js';
import { sum } from '../../stats/describe.js';
import { groupBy, rankBy } from '../../stats/group.js';
import type { Picture } from '../reply.js';
import { colourName, shortened } from '../words.js';
import { type Disc, LabelPlacer } from './labels.js';
import type { Spot } from './lattice.js';
import { titleAs } from './neighbourhood.js';
import { arrangeRegions } from './regions.js';
import { element, INK, type Markup, svgDocument, TITLE, text, WIDTH } from './svg.js';

/** Openings to light up, all in one way. Layers differ in shape as well as in colour. */
export interface Layer {
  readonly legend: string;
  readonly colour: string;
  readonly shape: 'disc' | 'ring';
  /** A mark's area grows with its share, from 0 to 1. */
  readonly marks: readonly { readonly node: OpeningNode; readonly share: number; readonly label?: string }[];
}

const TITLE_HEIGHT = 56;
const DISCS_HEIGHT = 780;
const LEGEND_HEIGHT = 64;
/** No label covers a mark as large as this. */
const NOTABLE_SHARE = 0.04;

interface Ground {
  readonly regions: readonly { readonly name: string; readonly disc: Disc }[];
  readonly spots: ReadonlyMap<OpeningNode, Spot>;
  readonly bottom: number;
}

/** A region also holds the openings that belong to no community, so its name claims only a part. */
function regionName({ name }: Community): string {
  return `${name.split(', ')[0]}, and others`;
}

function groundOf({ map }: Model, colour: Colour): Ground {
  const places = map.places.flatMap((place, node) =>
    place && nodeColour(node) === colour ? { node, place } : [],
  );
  const groups = rankBy(
    groupBy(places, ({ place }) => place[2]),
    ([, members]) => members.length,
  );
  const { discs, bottom } = arrangeRegions(
    groups.map(([, members]) => members.length),
    TITLE_HEIGHT,
    DISCS_HEIGHT,
  );
  const spots = groups.flatMap(([, members], i) => {
    const { x, y, radius } = discs[i];
    return members.map(
      ({ node, place }) => [node, { x: x + radius * place[0], y: y + radius * place[1] }] as const,
    );
  });
  const regions = groups.map(([community], i) => ({
    name: regionName(map.communities[community]),
    disc: discs[i],
  }));
  return { regions, spots: new Map(spots), bottom };
}

function drawMark({ shape, colour }: Layer, { x, y, radius }: Disc): Markup {
  const paint =
    shape === 'ring'
      ? { fill: 'none', stroke: colour, 'stroke-width': 5 }
      : { fill: colour, 'fill-opacity': 0.85, stroke: INK.paper, 'stroke-width': 1.5 };
  return element('circle', { cx: x, cy: y, r: radius, ...paint });
}

function drawLinks(
  model: Model,
  spots: ReadonlyMap<OpeningNode, Spot>,
  lit: ReadonlySet<OpeningNode>,
): Markup {
  const segments = edgesOf(mapPopulation(model).network.neighbours).flatMap(([a, b]) => {
    const from = spots.get(a);
    const to = spots.get(b);
    // All of the links would be a grey blot; those between lit openings show the repertoire's shape.
    return from && to && lit.has(a) && lit.has(b)
      ? `M${from.x | 0} ${from.y | 0}L${to.x | 0} ${to.y | 0}`
      : [];
  });
  return element('path', {
    d: segments.join(''),
    fill: 'none',
    stroke: INK.muted,
    'stroke-width': 1,
    opacity: 0.22,
  });
}

function drawLegend(layers: readonly Layer[], y: number): Markup[] {
  return layers.flatMap((layer, i) => {
    const x = 36 + (i * (WIDTH - 36)) / layers.length;
    return [drawMark(layer, { x, y, radius: 12 }), text(x + 22, y + 10, layer.legend, { fill: INK.muted })];
  });
}

/** One colour's half of the network that the model has laid out. Where labels compete, a later layer's win. */
export function wholeNetworkSvg(
  model: Model,
  colour: Colour,
  title: string,
  layers: readonly Layer[],
): string {
  const { regions, spots, bottom } = groundOf(model, colour);
  const marks = layers.map((layer) =>
    rankBy(layer.marks, ({ share }) => share).flatMap((mark) => {
      const spot = spots.get(mark.node);
      const radius = 3 + 54 * Math.sqrt(Math.min(mark.share, 0.4));
      return spot ? { ...mark, layer, disc: { ...spot, radius } } : [];
    }),
  );

  const placer = new LabelPlacer({ left: 8, top: TITLE_HEIGHT, right: WIDTH - 8, bottom: bottom + 16 });
  const regionNames = regions.flatMap(({ name, disc }) =>
    name
      .split(/(?<=,) /)
      .reverse()
      .map((part, row) =>
        placer.write(disc.x, disc.y - disc.radius - 20 - 30 * row, part, { fill: INK.muted }),
      ),
  );
  const labelled = marks
    .toReversed()
    .flat()
    .filter(({ label }) => label);
  for (const { disc, share, label } of marks.flat())
    if (label || share >= NOTABLE_SHARE) placer.keepClear(disc);
  const labels = labelled.flatMap(({ disc, label = '', layer }) =>
    placer.place(disc, shortened(label, 22), { fill: layer.colour, bold: true }),
  );
  return svgDocument(WIDTH, Math.round(bottom + LEGEND_HEIGHT), [
    text(24, 44, title, TITLE),
    ...regions.map(({ disc }) =>
      element('circle', { cx: disc.x, cy: disc.y, r: disc.radius, fill: INK.grid, opacity: 0.45 }),
    ),
    drawLinks(model, spots, new Set(marks.flat().map(({ node }) => node))),
    ...Array.from(spots.values(), ({ x, y }) => element('circle', { cx: x, cy: y, r: 3.5, fill: INK.faint })),
    ...marks.flat().map(({ layer, disc }) => drawMark(layer, disc)),
    ...regionNames,
    ...labels,
    ...drawLegend(layers, bottom + LEGEND_HEIGHT - 26),
  ]);
}

const LABELLED_OPENINGS = 6;

/** The most played code of each well-known opening carries its name. */
function playedLayer(colour: Colour, codes: readonly CodeUse[]): Layer {
  const games = sum(codes.map((use) => use.games));
  const named = new Set<string>();
  const marks = codes.map((use) => {
    const name = wellKnownName(use.name)?.split(', ')[0];
    const label = name && !named.has(name) && named.size < LABELLED_OPENINGS ? name : undefined;
    if (label) named.add(label);
    return { node: nodeOf(use.eco, colour), share: use.games / games, label };
  });
  return { legend: 'played (bigger = more)', colour: INK.player, shape: 'disc', marks };
}

export function wholeNetworkPicture(
  model: Model,
  player: string,
  colour: Colour,
  codes: readonly CodeUse[],
): Picture {
  return {
    name: `network-${colour}`,
    description: `A map of all openings for ${colourName(colour)}, with those of ${player} lit`,
    get svg(): string {
      return wholeNetworkSvg(model, colour, titleAs(player, colour), [playedLayer(colour, codes)]);
    },
  };
}
