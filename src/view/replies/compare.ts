import { COLOURS, type Colour, moverAt } from '../../chess/colour.js';
import { numberedMove } from '../../chess/notation.js';
import type { Comparison, Preparation, Side } from '../../coach/compare.js';
import type { Model } from '../../model/model.js';
import { round } from '../../stats/describe.js';
import { briefName, movesSpan, resultsLine } from '../lineWords.js';
import { mapSvg } from '../pictures/map.js';
import { drawableName } from '../pictures/names.js';
import { INK } from '../pictures/svg.js';
import { type Card, code, type Line, line, type Reply, strong } from '../reply.js';
import { colourName, gamesFooter, percent } from '../words.js';
import { playedLayer } from './repertoire.js';

const LABELS_EACH = 3;
const SHARED_SHOWN = 3;
const LEGEND_WIDTH = 380;

function preparationLines({ meetings, targets }: Preparation, colour: Colour, opponent: string): Line[] {
  const likely = meetings.map(({ moves, name, chance, opponent: results }) => {
    const theirs = moves.findLastIndex((_, ply) => moverAt(ply) !== colour);
    const record = results
      ? line`. After ${code(numberedMove(moves[theirs], theirs))} ${opponent} scores ${resultsLine(results)}`
      : '';
    return line`• ${movesSpan(moves)} ${briefName(name)}, ${percent(chance)} likely${record}.`;
  });
  const weak = targets.map((target) => {
    const { moves, name, isLeak, newPly } = target;
    const news =
      newPly === undefined
        ? ''
        : line` You would need ${code(numberedMove(moves[newPly], newPly))}, which is new to you.`;
    return line`• ${movesSpan(moves)} ${briefName(name)}: ${resultsLine(target)}, ${isLeak ? 'a real weakness' : 'perhaps by chance'}.${news}`;
  });
  return [
    ...(likely.length > 0
      ? [line`If you both keep to your habits:`, ...likely]
      : [line`There are too few games to say where a game would go.`]),
    ...(weak.length > 0
      ? [line`Where ${opponent} scores worst:`, ...weak]
      : [line`No line of ${opponent} stands out as weak.`]),
  ];
}

function legendsOf(player: string, opponent: string): [string, string] {
  const [own, other] = [player, opponent].map((name) => drawableName(name, LEGEND_WIDTH));
  return own === other ? ['you', 'your opponent'] : [own ?? 'you', other ?? 'your opponent'];
}

function colourCard(
  model: Model,
  { players: [first, second], preparation, shared }: Comparison,
  colour: Colour,
): Card {
  const both = shared.filter((each) => each.colour === colour).slice(0, SHARED_SHOWN);
  const names = both.map(({ name, games }) => `${name} (${games.join(' and ')} games)`);
  const [ownLegend, opponentLegend] = legendsOf(first.player, second.player);
  const layers = [
    { ...playedLayer(colour, first[colour].codes, LABELS_EACH), legend: ownLegend },
    {
      ...playedLayer(colour, second[colour].codes, LABELS_EACH),
      legend: opponentLegend,
      colour: INK.accent,
      shape: 'ring' as const,
    },
  ];
  return {
    title: `If ${first.player} has ${colourName(colour)}`,
    lines: [
      ...preparationLines(preparation[colour], colour, second.player),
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
