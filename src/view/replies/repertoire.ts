import { COLOURS, type Colour } from '../../chess/colour.js';
import type { CodeUse, FamilyResults, RepertoireReport } from '../../coach/repertoire.js';
import type { Model } from '../../model/model.js';
import { shortFamily } from '../../model/network/names.js';
import { nodeOf } from '../../model/node.js';
import { round, sum } from '../../stats/describe.js';
import { type Layer, mapSvg } from '../pictures/map.js';
import { INK } from '../pictures/svg.js';
import { type Card, code, type Line, line, type Reply, strong } from '../reply.js';
import { colourName, counted, gamesFooter, peersName, percent } from '../words.js';

const LISTED_OPENINGS = 5;
const LABELLED_OPENINGS = 6;
/** A score over fewer games is uncertain by 30 points or more. */
const MIN_SCORED_GAMES = 10;

/** The most played code of each family carries the family's name. */
export function playedLayer(colour: Colour, codes: readonly CodeUse[]): Layer {
  const games = sum(codes.map((use) => use.games));
  const named = new Set<string>();
  const marks = codes.map((use) => {
    const family = shortFamily(use.name);
    const label = named.has(family) || named.size >= LABELLED_OPENINGS ? undefined : family;
    if (label) named.add(label);
    return { node: nodeOf(use.eco, colour), share: use.games / games, label };
  });
  return { legend: 'played (bigger = more games)', colour: INK.player, shape: 'disc', marks };
}

function openingLine({ name, games, score, expected }: FamilyResults): Line {
  const result =
    games < MIN_SCORED_GAMES
      ? line`, score ${round(score * games, 1)}/${games}`
      : line`, score ${strong(percent(score))} (expected ${percent(expected)})`;
  return line`• ${name}: ${counted(games, 'game')}${result}`;
}

function colourCard(model: Model, report: RepertoireReport, colour: Colour): Card {
  const { games, openings, codes } = report[colour];
  return {
    title: `As ${colourName(colour)}: ${counted(games, 'game')}`,
    lines: openings.slice(0, LISTED_OPENINGS).map(openingLine),
    picture: {
      name: `repertoire-${colour}`,
      description: `A map of all openings for ${colourName(colour)}, with those of ${report.player} lit`,
      svg: mapSvg(model, colour, `${report.player} as ${colourName(colour)}`, [playedLayer(colour, codes)]),
    },
  };
}

function fitnessLines({ fitness, fitnessInterval, standing, footing }: RepertoireReport): Line[] {
  const [low, high] = fitnessInterval.map(Math.round);
  const lines = [
    line`${strong(`Opening fitness ${Math.round(fitness)}`)} (likely ${low}–${high}; the average player has 50).`,
  ];
  if (standing) {
    const basis = footing.basis === 'level' ? ' on Lichess, whose first moves look like yours' : '';
    lines.push(
      line`That is above ${strong(`${standing.percentile}%`)} of ${peersName(standing.peers)}${basis}.`,
    );
  }
  return [
    ...lines,
    line`Fitness rises as your games reach openings that fewer people play. It is not playing strength.`,
  ];
}

function levelLines({ level }: RepertoireReport): Line[] {
  return level === null
    ? []
    : [
        line`${strong(`Opening level ${round(level, -1)}`)}: the Lichess rating that your own first moves look like.`,
      ];
}

export function repertoireReply(report: RepertoireReport, model: Model): Reply {
  const summary: Card = {
    title: `The openings of ${report.player}`,
    lines: [
      ...fitnessLines(report),
      ...levelLines(report),
      line`For what to learn next, use ${code('/suggest')}.`,
    ],
    footer: gamesFooter(report.games),
  };
  const played = COLOURS.filter((colour) => report[colour].games > 0);
  return { cards: [summary, ...played.map((colour) => colourCard(model, report, colour))] };
}
