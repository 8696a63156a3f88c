import { COLOURS, type Colour } from '../../chess/colour.js';
import type { Comparison, Preparation, Side } from '../../coach/compare.js';
import type { Model } from '../../model/model.js';
import { shortFamily } from '../../model/network/names.js';
import { round } from '../../stats/describe.js';
import { briefName, movesSpan, resultsLine } from '../lineWords.js';
import { mapSvg } from '../pictures/map.js';
import { INK } from '../pictures/svg.js';
import { type Card, type Line, line, type Reply, strong } from '../reply.js';
import { colourName, gamesFooter, percent, shortened } from '../words.js';
import { playedLayer } from './repertoire.js';

const LABELS_EACH = 3;
const SHARED_SHOWN = 3;

function preparationLines({ meetings, targets }: Preparation, opponent: string): Line[] {
  const likely = meetings.map(
    ({ moves, name, chance, opponent: results }) =>
      line`• ${movesSpan(moves)} ${briefName(name)}, ${percent(chance)} likely${results ? line`; they score ${resultsLine(results)}` : ''}`,
  );
  const weak = targets.map((target) => {
    const notes = [
      target.isLeak ? 'a real weakness' : 'it may be chance',
      ...(target.isUsual ? [] : ['it needs a move that is new to you']),
    ];
    return line`• ${movesSpan(target.moves)} ${briefName(target.name)}: ${resultsLine(target)}; ${notes.join(', and ')}`;
  });
  return [
    ...(likely.length > 0
      ? [line`If you both keep to your habits:`, ...likely]
      : [line`There are too few games to say where a game would go.`]),
    ...(weak.length > 0
      ? [line`Where ${opponent} scores worst:`, ...weak]
      : [line`No line of theirs stands out as weak.`]),
  ];
}

function colourCard(
  model: Model,
  { players: [first, second], preparation, shared }: Comparison,
  colour: Colour,
): Card {
  const both = shared.filter((each) => each.colour === colour).slice(0, SHARED_SHOWN);
  const names = both.map(({ name, games }) => `${shortFamily(name)} (${games.join(' and ')} games)`);
  const layers = [
    { ...playedLayer(colour, first[colour].codes, LABELS_EACH), legend: shortened(first.player, 22) },
    {
      ...playedLayer(colour, second[colour].codes, LABELS_EACH),
      legend: shortened(second.player, 22),
      colour: INK.accent,
      shape: 'ring' as const,
    },
  ];
  return {
    title: `If ${first.player} has ${colourName(colour)}`,
    lines: [
      ...preparationLines(preparation[colour], second.player),
      names.length > 0
        ? line`As ${colourName(colour)} you both get: ${names.join(', ')}.`
        : line`As ${colourName(colour)} you share no regular opening.`,
    ],
    picture: {
      name: `compare-${colour}`,
      description: `The openings of both players as ${colourName(colour)}, on one map`,
      svg: mapSvg(model, colour, `Both players as ${colourName(colour)}`, layers),
    },
  };
}

function sideLine({ player, fitness, level, games }: Side): Line {
  return line`${strong(player)}: opening fitness ${Math.round(fitness)}${level === null ? '' : `, level ${round(level, -1)}`}. ${gamesFooter(games)}`;
}

export function compareReply(comparison: Comparison, model: Model): Reply {
  const [first, second] = comparison.players;
  const summary: Card = {
    title: `Preparing ${first.player} against ${second.player}`,
    lines: comparison.players.map(sideLine),
  };
  return { cards: [summary, ...COLOURS.map((colour) => colourCard(model, comparison, colour))] };
}
