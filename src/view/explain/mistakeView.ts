import type { Colour } from '../../chess/colour.js';
import type { ExplainedMistake } from '../../coach/explain/judged.js';
import type { Mistake } from '../../coach/repertoire/correction.js';
import { commentParagraphs } from '../bookWords.js';
import { strongSentence } from '../judgementWords.js';
import { boardPicture } from '../pictures/board.js';
import { type Picture, type RichText, rich } from '../reply.js';
import { mistakeMarks } from './claimMarks.js';
import { chancesWords, whyOf } from './why.js';

/** The figures, unless the reason is nothing else. */
export function chancesSentence(mistake: ExplainedMistake): string {
  return mistake.explanation().faults.length > 0 ? ` ${chancesWords(mistake)}.` : '';
}

/** Why the move is wrong. The book's own word comes first. */
export function reasonParagraphs(mistake: Mistake): RichText[] {
  return [
    ...commentParagraphs(mistake.commentOnPlayed, mistake.played),
    rich`${whyOf(mistake).reason}${chancesSentence(mistake)}`,
  ];
}

/** Why the move is wrong, and what to play. */
export function mistakeParagraphs(mistake: Mistake): RichText[] {
  const { hasPlayedBetter, strongOnBetter, commentOnPlayed, commentOnBetter } = mistake;
  const { reason, advice } = whyOf(mistake);
  const support = `${hasPlayedBetter ? ' You have played it here before.' : ''}${strongSentence(strongOnBetter)}`;
  return [
    ...commentParagraphs(commentOnPlayed, mistake.played),
    ...commentParagraphs(commentOnBetter, mistake.better),
    reason,
    advice,
    rich`${`${chancesSentence(mistake)}${support}`.trim()}`,
  ].filter(({ length }) => length > 0);
}

export function mistakePicture(
  name: string,
  mistake: Mistake,
  side: Colour = mistake.played.before.colourToMove,
): Picture {
  const comments = `${mistake.commentOnPlayed ?? ''}${mistake.commentOnBetter ?? ''}`;
  return boardPicture(name, mistake.line, side, mistakeMarks(mistake, comments));
}
