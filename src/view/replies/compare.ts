import { COLOURS, type Colour, opposite } from '../../chess/colour.js';
import { pliesBy } from '../../chess/line.js';
import type { Correction } from '../../coach/judge.js';
import type { ComparedPlayer, Comparison, Preparation } from '../../coach/openings/compare.js';
import type { Model } from '../../model/model.js';
import { round } from '../../stats/describe.js';
import { correctionText } from '../judgementWords.js';
import { briefName, moveSpan, movesSpan, resultsText } from '../lineWords.js';
import { mapSvg } from '../pictures/map.js';
import { drawableName } from '../pictures/names.js';
import { INK } from '../pictures/svg.js';
import { type Card, code, type Reply, type RichText, rich, strong } from '../reply.js';
import { colourName, gamesFooter, percent } from '../words.js';
import { lessonButtons } from './lineButtons.js';
import { playedLayer } from './repertoire.js';

const LABELS_EACH = 3;
const SHARED_SHOWN = 3;
const LEGEND_WIDTH = 380;

function preparationParagraphs(
  { meetings, targets }: Preparation,
  colour: Colour,
  opponent: string,
): RichText[] {
  const warningOf = (warning: Correction | undefined): RichText | string =>
    warning ? rich` ${strong('Careful')}: your ${correctionText(warning)}` : '';
  const likely = meetings.map(({ line, name, chance, opponent: results, warning }) => {
    const theirs = pliesBy(opposite(colour), line).at(-1);
    const record =
      results && theirs ? rich`. After ${moveSpan(theirs)} ${opponent} scores ${resultsText(results)}` : '';
    return rich`• ${movesSpan(line)} ${briefName(name)}, ${percent(chance)} likely${record}.${warningOf(warning)}`;
  });
  const weak = targets.map((target) => {
    const { line, name, isLeak, novelty, warning } = target;
    const news = novelty ? rich` You would need ${moveSpan(novelty)}, which is new to you.` : '';
    return rich`• ${movesSpan(line)} ${briefName(name)}: ${resultsText(target)}, ${isLeak ? 'a real weakness' : 'perhaps by chance'}.${news}${warningOf(warning)}`;
  });
  return [
    ...(likely.length > 0
      ? [rich`If you both keep to your habits:`, ...likely]
      : [rich`There are too few games to say where a game would go.`]),
    ...(weak.length > 0
      ? [rich`Where ${opponent} scores worst:`, ...weak]
      : [rich`No line of ${opponent} stands out as weak.`]),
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
    paragraphs: [
      ...preparationParagraphs(preparation[colour], colour, second.player),
      names.length > 0
        ? rich`As ${colourName(colour)} you both get: ${names.join(', ')}.`
        : rich`As ${colourName(colour)} you share no regular opening.`,
    ],
    picture: {
      name: `compare-${colour}`,
      description: `The openings of both players as ${colourName(colour)}, on one map`,
      svg: mapSvg(model, colour, `Both players as ${colourName(colour)}`, layers),
    },
  };
}

function playerText({ player, fitness, level, games }: ComparedPlayer): RichText {
  return rich`${strong(player)}: opening fitness ${Math.round(fitness)}${level === null ? '' : `, level ${round(level, -1)}`}. ${gamesFooter(games)}`;
}

export function compareReply(comparison: Comparison, model: Model): Reply {
  const [first, second] = comparison.players;
  const summary: Card = {
    title: `Preparing ${first.player} against ${second.player}`,
    paragraphs: [
      ...comparison.players.map(playerText),
      rich`For a game between you, ${code('/prep')} names the moves to play.`,
    ],
  };
  const lines = Object.values(comparison.preparation).flatMap(({ meetings, targets }) => [
    ...meetings,
    ...targets,
  ]);
  return {
    cards: [summary, ...COLOURS.map((colour) => colourCard(model, comparison, colour))],
    buttons: lines.flatMap(({ line, warning }) => lessonButtons(line, warning?.instead)),
  };
}
