import { byColour, COLOURS, type Colour, opposite } from '../../chess/colour.js';
import { pliesBy } from '../../chess/line.js';
import { sharedShare } from '../../coach/openings/commonGround.js';
import type { ComparedPlayer, Comparison, Outlook } from '../../coach/prep/compare.js';
import type { Correction } from '../../coach/repertoire/correction.js';
import { round } from '../../stats/describe.js';
import { correctionText } from '../judgementWords.js';
import { briefName, moveSpan, movesSpan, resultsText } from '../lineWords.js';
import { commonGroundPicture } from '../pictures/commonGround.js';
import { code, type Embed, type Reply, type RichText, rich, strong, withMain } from '../reply.js';
import { colourName, gamesFooter, percent } from '../words.js';
import { lessonButtons } from './lineButtons.js';

const SHARED_SHOWN = 3;
const MIN_SHARED_SHARE = 0.03;

function preparationParagraphs({ meetings, targets }: Outlook, colour: Colour, opponent: string): RichText[] {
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
      ? [rich`What to expect, and what to play:`, ...likely]
      : [rich`There are too few games to say where a game would go.`]),
    ...(weak.length > 0
      ? [rich`Where ${opponent} scores worst:`, ...weak]
      : [rich`No line of ${opponent} stands out as weak.`]),
  ];
}

function colourEmbed({ players: [first, second], preparation }: Comparison, own: Colour): Embed {
  const { ground } = preparation[own];
  const both = ground.openings
    .filter((opening) => sharedShare(opening) >= MIN_SHARED_SHARE)
    .slice(0, SHARED_SHOWN)
    .map(({ name, shares }) => `${name} (${percent(shares[own])} and ${percent(shares[opposite(own)])})`);
  const names = byColour((colour) => (colour === own ? first : second).player);
  return {
    title: `If ${first.player} has ${colourName(own)}`,
    paragraphs: [
      ...preparationParagraphs(preparation[own], own, second.player),
      ...(both.length > 0
        ? [rich`With these colours you both get, in your games and in theirs: ${both.join('; ')}.`]
        : []),
    ],
    picture: ground.openings.length > 0 ? commonGroundPicture(ground, names, own) : undefined,
  };
}

function playerText({ player, fitness, level, games }: ComparedPlayer): RichText {
  return rich`${strong(player)}: opening fitness ${Math.round(fitness)}${level === null ? '' : `, level ${round(level, -1)}`}. ${gamesFooter(games)}`;
}

export function compareReply(comparison: Comparison): Reply {
  const [first, second] = comparison.players;
  const summary: Embed = {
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
    embeds: [summary, ...COLOURS.map((colour) => colourEmbed(comparison, colour))],
    buttons: withMain(lines.flatMap(({ line, warning }) => lessonButtons(line, warning?.better))),
  };
}
