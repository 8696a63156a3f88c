import { COLOURS, type Colour } from '../../chess/colour.js';
import { POOLS } from '../../model/corpus/table.js';
import type { Adoption } from '../../model/eval/scorecard.js';
import { type Model, mapPopulation } from '../../model/model.js';
import type { AverageRepertoire } from '../../model/openings/averageRepertoires.js';
import { mean, round } from '../../stats/describe.js';
import { range, rankBy } from '../../stats/group.js';
import { dot } from '../../stats/linear.js';
import { chartSvg, type Point } from '../pictures/chart.js';
import { INK, type Markup } from '../pictures/svg.js';
import { type Layer, wholeNetworkSvg } from '../pictures/wholeNetwork.js';
import { colourName, counted, percent } from '../words.js';
import { figure, paragraph, section } from './html.js';

export const POOL_NAMES = { online: 'online players', board: 'masters' } as const;

function networkFigure(model: Model): Markup {
  const { ubiquities, players } = mapPopulation(model).network;
  const marks = ubiquities.flatMap((count, node) =>
    count > 0 ? { node, share: (0.015 * count) / players } : [],
  );
  const layer: Layer = {
    legend: 'an opening (bigger = more players)',
    colour: INK.player,
    shape: 'disc',
    marks,
  };
  return figure(
    `The network of ${POOL_NAMES[model.map.pool]}, with each Leiden community in a disc. Links between the colours are not drawn.`,
    COLOURS.map((colour) => wholeNetworkSvg(model, colour, `Openings for ${colourName(colour)}`, [layer])),
  );
}

function exampleMap(model: Model, { example }: Adoption, colour: Colour): string {
  const marks = (nodes: readonly number[]): Layer['marks'] => nodes.map((node) => ({ node, share: 0.008 }));
  return wholeNetworkSvg(model, colour, `One player as ${colourName(colour)}`, [
    { legend: 'played before', colour: INK.player, shape: 'disc', marks: marks(example.played) },
    { legend: 'taken up next', colour: INK.accent, shape: 'ring', marks: marks(example.adopted) },
  ]);
}

function adoptionFigure(model: Model): Markup {
  const adoption = model.evaluation?.adoption ?? {};
  const shown = adoption[model.map.pool] ?? adoption.online;
  const series = POOLS.flatMap((pool, i) => {
    const points = adoption[pool]?.curve;
    return points
      ? {
          label: POOL_NAMES[pool],
          colour: [INK.player, INK.accent][i],
          style: i > 0 ? ('dashed' as const) : undefined,
          points,
        }
      : [];
  });
  return figure(
    'A typical held-out player takes up openings near their own; and P(ρ), the chance of taking up an opening, by the share of its neighbours already played.',
    shown
      ? [
          ...COLOURS.map((colour) => exampleMap(model, shown, colour)),
          chartSvg({
            title: 'Chance of taking up an opening',
            xLabel: 'density ρ',
            series,
            formatY: percent,
          }),
        ]
      : [],
  );
}

const SCATTER_BINS = 10;

function scatterChart(title: string, sample: readonly Point[]): string[] {
  if (sample.length < 2 * SCATTER_BINS) return [];
  const points = rankBy(sample, ([fitness]) => -fitness).map(
    ([fitness, rating]): Point => [Math.log10(fitness), rating],
  );
  const means = range(SCATTER_BINS).map((bin): Point => {
    const inside = points.slice(
      Math.floor((bin * points.length) / SCATTER_BINS),
      Math.floor(((bin + 1) * points.length) / SCATTER_BINS),
    );
    return [mean(inside.map(([x]) => x)), mean(inside.map(([, y]) => y))];
  });
  const series = [
    { colour: INK.player, style: 'dots', points },
    { label: 'mean of each tenth', colour: INK.accent, points: means },
  ] as const;
  return [chartSvg({ title, xLabel: "log₁₀ of the paper's fitness", series, fitY: true })];
}

function fitnessFigure({ evaluation }: Model): Markup {
  return figure(
    'Blitz rating against fitness, with ECO codes as openings, and with the first six plies in their place.',
    [
      ...scatterChart('Rating and fitness: ECO codes', evaluation?.scatter.eco ?? []),
      ...scatterChart('Rating and fitness: six plies', evaluation?.scatter.plies ?? []),
    ],
  );
}

function repertoireMap(model: Model, { from, to, players, shares }: AverageRepertoire): string {
  const { credit } = model.fitness;
  const layer = (legend: string, colour: string, shape: Layer['shape'], isComplex: boolean): Layer => ({
    legend,
    colour,
    shape,
    marks: shares.flatMap((share, node) =>
      share >= 0.001 && credit[node] > 1 === isComplex ? { node, share: 2 * share } : [],
    ),
  });
  const who = from === undefined ? 'Masters' : `Rated ${from}–${to}`;
  return wholeNetworkSvg(model, 'black', `${who}: ${counted(players, 'player')}`, [
    layer('less complex', INK.player, 'disc', false),
    layer('more complex', INK.accent, 'ring', true),
  ]);
}

function repertoireFigure(model: Model): Markup {
  const credits = model.repertoires.map(({ shares }) => round(dot(shares, model.fitness.credit), 2));
  return figure(
    `The average repertoire with Black, by rating; a mark's area grows with its use. Masters stand in for the paper's world champion. The mean credit of a game is ${credits.join(', ')}, in this order.`,
    model.repertoires.map((repertoire) => repertoireMap(model, repertoire)),
  );
}

export function openingFigures(model: Model): Markup[] {
  const names = model.map.communities.map(
    ({ colour, name, members }) => `${colourName(colour)}: ${name} (${members.length})`,
  );
  return [
    section('Figure 1: the network of openings', networkFigure(model), paragraph(`${names.join(' · ')}.`)),
    section('Figure 2: future openings', adoptionFigure(model)),
    section('Figure 3: fitness of players', fitnessFigure(model)),
    section('Figure 4: complexity of openings', repertoireFigure(model)),
  ];
}
