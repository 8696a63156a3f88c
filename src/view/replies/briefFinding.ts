import { numberedMove } from '../../chess/notation.js';
import type { Advice } from '../../coach/findings/advice.js';
import type { AnyTheme, MistakeFinding } from '../../coach/findings/finding.js';
import type { Gambit } from '../../coach/findings/gambits.js';
import type { Mistake } from '../../coach/repertoire/correction.js';
import { commentParagraphs } from '../bookWords.js';
import { SHAPE_WORDS } from '../briefWords.js';
import { WHY_LENGTHS, whyOf } from '../explain/why.js';
import { verdictText } from '../judgementWords.js';
import { movesSpan, resultsText } from '../lineWords.js';
import { type Reply, type RichText, rich, strong } from '../reply.js';
import { firstWithin, WORD_LIMITS } from '../wordLimits.js';
import { counted } from '../words.js';
import { evidenceText, findingEmbed, offerText, placeText, sanFor } from './mistakeFindings.js';

/** What the theme's positions have in common. */
function commonText(theme: Advice<AnyTheme>): RichText {
  const lead = rich`It happened in ${counted(theme.times, 'game')} that began ${movesSpan(theme.line)}`;
  const often = (games: number): string => (games < theme.times ? 'Often' : 'Each time');
  if (theme.kind !== 'pattern' && theme.commonSkill) {
    const { fact, habit } = SHAPE_WORDS[theme.commonSkill.what];
    return rich`${lead}. ${often(theme.commonSkill.games)} ${fact('the best move')}. ${habit}`;
  }
  switch (theme.kind) {
    case 'missedMove': {
      const { commonShape: shape, cue } = theme;
      if (shape) return rich`${lead}. ${often(shape.games)} ${SHAPE_WORDS[shape.what].fact('the move')}.`;
      return rich`${lead}.${cue ? ` ${often(cue.games)} your opponent had just played ${sanFor(theme, cue.what, false)}.` : ''}`;
    }
    case 'wrongMove': {
      const { reply } = theme;
      return rich`${lead}.${reply ? ` ${often(reply.games)} it ran into ${sanFor(theme, reply.what, false)}, so look for that first.` : ''}`;
    }
    case 'unpunished':
      return rich`You let it pass in ${counted(theme.times, 'game')} that began ${movesSpan(theme.line)}.`;
    default:
      return evidenceText(theme);
  }
}

/** The book's own word comes first. */
function whyParagraphs(mistake: Mistake, length: number): RichText[] {
  const { reason, advice } = whyOf(mistake, length);
  return [
    ...commentParagraphs(mistake.commentOnPlayed, mistake.played),
    ...commentParagraphs(mistake.commentOnBetter, mistake.better),
    reason,
    advice,
  ];
}

function gambitParagraphs(
  { line, results, judgement, mistakes }: Advice<Gambit>,
  length: number,
): RichText[] {
  const mistake = mistakes.at(0);
  const view = mistake
    ? rich`${whyOf(mistake, length).reason} That is your choice to make.`
    : rich`${verdictText(line[line.length - 1], judgement)}${offerText(line[line.length - 1])}`;
  return [rich`${movesSpan(line)}: you score ${resultsText(results)}.`, rich`Stockfish's view: ${view}`];
}

function paragraphsOf(finding: Advice<MistakeFinding | Gambit>, length: number): RichText[] {
  if (finding.kind === 'gambit') return gambitParagraphs(finding, length);
  const [mistake] = finding.mistakes;
  const { line, played, times, reached, isInBook } = mistake;
  const lead =
    finding.kind === 'position'
      ? [
          rich`${placeText(line)}: you played ${numberedMove(played)} in ${times} of ${counted(reached, 'game')}.${isInBook ? ' Your book has it too.' : ''}`,
        ]
      : [commonText(finding), rich`${strong('On the board')}: ${placeText(line)}`];
  return [...lead, ...whyParagraphs(mistake, length)];
}

/** A finding's first screen: `around`, with the idea and its board. */
export function briefFindingReply(
  finding: Advice<MistakeFinding | Gambit>,
  around: Reply,
  footer?: string,
): Reply {
  const { title, picture } = findingEmbed(finding);
  return firstWithin(WORD_LIMITS.finding, WHY_LENGTHS, (length) => ({
    ...around,
    embeds: [{ title, paragraphs: paragraphsOf(finding, length), picture, footer }],
  }));
}
