import { opposite } from '../../chess/colour.js';
import { winningCaptures } from '../../chess/exchange.js';
import { type Line, makePly, openingNameOf, type Ply } from '../../chess/line.js';
import { numberedMove } from '../../chess/notation.js';
import type { Advice } from '../../coach/findings/advice.js';
import { type AnyTheme, type Counted, type MistakeFinding, plainSan } from '../../coach/findings/finding.js';
import type { Gambit } from '../../coach/findings/gambits.js';
import type { RepeatedMistake } from '../../coach/findings/positions.js';
import type { OpeningTheme } from '../../coach/findings/theme.js';
import type { Mistake } from '../../coach/repertoire/correction.js';
import { SHAPE_WORDS, sanBy } from '../briefWords.js';
import { mistakeParagraphs, mistakePicture, reasonParagraphs } from '../explain/mistakeView.js';
import { mistakeTitle } from '../explain/why.js';
import { gameSpan } from '../gameWords.js';
import { verdictText } from '../judgementWords.js';
import { briefName, joined, moveSpan, movesSpan, positionName, resultsText } from '../lineWords.js';
import { analysisUrl } from '../links.js';
import { boardPicture } from '../pictures/board.js';
import { type Embed, link, type RichText, rich, type Span, strong } from '../reply.js';
import { colourName, counted } from '../words.js';

/** A smaller cost would only say that the mistake is not worth fixing. */
const MOST_GAMES_A_WIN = 500;

/** An opening's mistake mostly costs a fraction of a point in a hundred games, so this counts games for one win. */
function costWords(cost: number): string {
  const games = Number((100 / cost).toPrecision(1));
  return cost > 0 && games <= MOST_GAMES_A_WIN
    ? `At this rate it costs about one win in ${counted(Math.max(1, games), 'game')}.`
    : '';
}

export function placeText(line: Line): RichText {
  return line.length > 0 ? [movesSpan(line)] : ['At the start'];
}

function lichessLink({ line, better }: Mistake): Span {
  return link('Open on Lichess', analysisUrl([...line, better], better.before.colourToMove));
}

function positionEmbed({ mistakes: [mistake], games, cost }: Advice<RepeatedMistake>): Embed {
  const { line, played, times, reached } = mistake;
  const links = games.map((game) => gameSpan(game, played.before.colourToMove, line.length));
  return {
    title: mistakeTitle(mistake),
    paragraphs: [
      rich`${placeText(line)}: you played ${numberedMove(played)} in ${times} of ${counted(reached, 'game')}.${mistake.isInBook ? ' Your book has it too.' : ''}`,
      ...mistakeParagraphs(mistake),
      rich`${costWords(cost)} Your games: ${joined(links, ', ')}. ${lichessLink(mistake)}`,
    ],
    picture: mistakePicture('mistake', mistake),
  };
}

/** A beginner may play a gambit without knowing that it is one. */
export function offerText({ after, index }: Ply): RichText {
  const capture = winningCaptures(after).at(0);
  return capture === undefined
    ? []
    : rich` It gives up material to ${moveSpan(makePly(after, index + 1, capture))}.`;
}

/** It names no other move, since the gambit is the player's to choose. */
function gambitEmbed({ name, colour, line, judgement, mistakes, results, games }: Advice<Gambit>): Embed {
  const played = line[line.length - 1];
  const mistake = mistakes.at(0);
  const links = games.map((game) => gameSpan(game, colour, played.index));
  return {
    title: `Your gambit as ${colourName(colour)}: the ${name}`,
    paragraphs: [
      rich`${movesSpan(line)}: you score ${resultsText(results)}.`,
      rich`Stockfish's view: ${mistake ? rich`${joined(reasonParagraphs(mistake), ' ')} That is your choice to make.` : rich`${verdictText(played, judgement)}${offerText(played)}`}`,
      rich`Your games: ${joined(links, ', ')}.`,
    ],
    picture: boardPicture('mistake', line, colour),
  };
}

export function sanFor({ colour }: Counted, san: string, isOwn: boolean = true): string {
  return sanBy(isOwn ? colour : opposite(colour), san);
}

function openingText({ line }: Advice): RichText {
  const name = briefName(openingNameOf(line));
  return rich`In games that began ${movesSpan(line)}${/'s Pawn/.test(name) ? '' : ` (${name})`}`;
}

function themeTitle(theme: AnyTheme): string {
  if (theme.kind === 'pattern') return `You keep ${SHAPE_WORDS[theme.shape].fault}`;
  const as = `As ${colourName(theme.colour)}`;
  // It need not give check in every position.
  const san = sanFor(theme, plainSan(theme));
  if (theme.kind === 'unpunished') return `${as}, punish ${sanFor(theme, theme.offer, false)} with ${san}`;
  return theme.kind === 'missedMove'
    ? `${as}, you keep missing ${san}`
    : `${as}, you often play ${san} at the wrong moment`;
}

function skillWords({ commonSkill: skill }: OpeningTheme): string {
  return skill ? ` In ${skill.games} of them ${SHAPE_WORDS[skill.what].fact('the best move')}.` : '';
}

export function evidenceText(theme: Advice<AnyTheme>): RichText {
  const { times } = theme;
  switch (theme.kind) {
    case 'missedMove': {
      const { commonShape: shape, cue, openingGames } = theme;
      const common = shape ? ` In ${shape.games} of them ${SHAPE_WORDS[shape.what].fact('that move')}.` : '';
      const before = cue
        ? ` In ${cue.games}, your opponent had just played ${sanFor(theme, cue.what, false)}.`
        : '';
      return rich`${openingText(theme)}, you missed it in ${times} of ${counted(openingGames, 'game')}, and played a clearly worse move.${common}${before}${skillWords(theme)}`;
    }
    case 'wrongMove': {
      const { reply, playedGames } = theme;
      const common = reply
        ? ` In ${reply.games} of those the best reply was ${sanFor(theme, reply.what, false)}.`
        : '';
      return rich`${openingText(theme)}, you played it in ${counted(playedGames, 'game')}, and in ${times} it was a mistake.${common}${skillWords(theme)}`;
    }
    case 'unpunished':
      return rich`${openingText(theme)}, your opponents made this mistake in ${counted(theme.offeredGames, 'game')}, and you let it pass in ${times}.`;
    case 'pattern': {
      const { fact, habit } = SHAPE_WORDS[theme.shape];
      return rich`You went wrong in ${counted(times, 'game')} where ${fact('the best move')}; your opponents did in ${theme.opponentTimes}. ${habit}`;
    }
  }
}

function exampleSpan({ game, line, played }: Advice['mistakes'][number]): Span {
  return gameSpan(game, played.before.colourToMove, line.length);
}

function themeEmbed(theme: Advice<AnyTheme>): Embed {
  const [mistake, ...others] = theme.mistakes;
  const more = others.length > 0 ? rich` More of your games: ${joined(others.map(exampleSpan), ', ')}.` : '';
  return {
    title: themeTitle(theme),
    paragraphs: [
      evidenceText(theme),
      rich`${strong('On the board')}, from ${exampleSpan(mistake)}: ${placeText(mistake.line)}`,
      ...mistakeParagraphs(mistake),
      rich`${costWords(theme.cost)}${more} ${lichessLink(mistake)}`,
    ],
    picture: mistakePicture('mistake', mistake),
  };
}

export function findingEmbed(finding: Advice<MistakeFinding | Gambit>): Embed {
  if (finding.kind === 'position') return positionEmbed(finding);
  return finding.kind === 'gambit' ? gambitEmbed(finding) : themeEmbed(finding);
}

/** For a list, where a theme's title needs its opening. */
export function findingText(finding: Advice<MistakeFinding | Gambit>): RichText {
  switch (finding.kind) {
    case 'position':
      return rich`${mistakeTitle(finding.mistakes[0])}, in the ${positionName(finding.line)} (${finding.mistakes[0].times})`;
    case 'gambit':
      return rich`Your ${finding.name} (${finding.results.games})`;
    case 'pattern':
      return rich`${themeTitle(finding)} (${finding.times})`;
    default:
      return rich`${themeTitle(finding)} after ${movesSpan(finding.line)} (${finding.times})`;
  }
}
