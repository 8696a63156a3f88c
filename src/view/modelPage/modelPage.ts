import { POOLS, type Pool } from '../../model/corpus/table.js';
import { PAPER_FITNESS } from '../../model/eval/ratings.js';
import { findScore, MODEL } from '../../model/eval/scorecard.js';
import type { Model } from '../../model/model.js';
import { edgesOf } from '../../model/network/projection.js';
import type { Relatedness } from '../../model/network/relatedness.js';
import { median } from '../../stats/describe.js';
import { estimateText, sourceText } from '../modelText.js';
import { counted } from '../words.js';
import { clockSections } from './clockSections.js';
import { page, paragraph, type Row, section, table } from './html.js';
import { openingFigures, POOL_NAMES } from './openingFigures.js';

const NOT_MEASURED = 'not measured';

function comparisonRows(model: Model): Row[] {
  const { map, evaluation } = model;
  const score = (id: string, by: string): string => {
    const entry = findScore(evaluation?.scores ?? [], id, by);
    return entry ? estimateText(entry) : NOT_MEASURED;
  };
  const byPool = (text: (pool: Pool, network: Relatedness) => string | number): string =>
    POOLS.flatMap((pool) =>
      model[pool] ? `${POOL_NAMES[pool]}: ${text(pool, model[pool].network).toLocaleString('en')}` : [],
    ).join('; ');
  const best = (pool: Pool): string => {
    const at = evaluation?.adoption[pool]?.best;
    return at ? `${at.threshold}, ${at.precision}, ${at.recall}` : NOT_MEASURED;
  };
  return [
    ['Players in the network', '2,513', byPool((_, { players }) => players)],
    ['Openings played', '982', byPool((_, { ubiquities }) => ubiquities.filter((count) => count > 0).length)],
    ['Median diversification', '', byPool((_, { medianDiversification }) => medianDiversification)],
    ['Median ubiquity', '', byPool((_, { ubiquities }) => median(ubiquities.filter((count) => count > 0)))],
    ["Largest error in the BiCM's degrees", '', byPool((_, { degreeError }) => degreeError.toExponential(0))],
    ['Validated links', '', byPool((_, { neighbours }) => edgesOf(neighbours).length)],
    [
      'Communities',
      '10',
      `${map.communities.filter(({ members }) => members.length > 0).length}, modularity ${map.modularity}`,
    ],
    ['Agreement between seeds', 'two variants', `adjusted Rand index ${map.stability} at worst`],
    ['Best F1 of density', '0.16', byPool((pool) => score(`forecast.${pool}.f1`, 'density'))],
    ['Its threshold, precision and recall', '0.2, 0.10, 0.47', byPool(best)],
    ['Best F1 at random', '0.04', byPool((pool) => score(`forecast.${pool}.f1`, 'random'))],
    ['Best F1 of our forecast', '', byPool((pool) => score(`forecast.${pool}.f1`, MODEL))],
    ['Fitness against blitz rating', '0.64', score('fitness.blitz', PAPER_FITNESS)],
    ['Fitness against bullet rating', '0.30', score('fitness.bullet', PAPER_FITNESS)],
    ['Fitness against rapid and classical rating', '0.55', score('fitness.rapid', PAPER_FITNESS)],
    ['The same in blitz, by the original map', '"almost the same"', score('fitness.blitz', 'original map')],
    [
      'The same in blitz, with six plies for ECO codes',
      'no correlation',
      score('fitness.blitz', 'six plies'),
    ],
    ['Opening level against blitz rating', '', score('level.blitz', MODEL)],
  ];
}

/** One HTML page that needs no other file. */
export function modelPage(model: Model): string {
  const { evaluation } = model;
  const sources = [...model.sources, ...Object.values(model.refreshed ?? {}).flat()].map(sourceText);
  const scoreRows = (evaluation?.scores ?? []).flatMap(({ what, players, unit, entries }) =>
    entries.map((entry, i) => [
      i === 0 ? `${what} (${counted(players, unit ?? 'player')})` : '',
      entry.by,
      estimateText(entry),
    ]),
  );
  return page("Tabiya's model", [
    paragraph(`Fitted with the ${model.filters.preset} filters on ${[...new Set(sources)].join('; ')}.`),
    section(
      'Beside De Marzo and Servedio (2023)',
      paragraph(
        `${evaluation?.method ?? 'Built without scores'}. Brackets hold 95% bootstrap intervals over players. The paper's players had 200 games or more each, and F1 depends on the base rate, so compare each F1 with its own random figure.`,
      ),
      table(['Figure', 'The paper', 'This model'], comparisonRows(model)),
    ),
    ...openingFigures(model),
    ...clockSections(model),
    section('All scores, beside their baselines', table(['Score', 'By', 'Value'], scoreRows)),
  ]);
}
