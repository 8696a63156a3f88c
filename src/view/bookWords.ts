import type { Ply } from '../chess/line.js';
import { numberedMove } from '../chess/notation.js';
import type { EngineState } from '../coach/player/sample.js';
import type { Built } from '../coach/repertoire/book/build.js';
import type { ImportProblem } from '../coach/repertoire/book/chapters.js';
import type { Deviation } from '../coach/repertoire/book/coverage.js';
import type { ImportSummary } from '../coach/repertoire/book/importBook.js';
import { MAX_COMMENT_CHARACTERS } from '../coach/repertoire/book/limits.js';
import type { Correction, Mistake } from '../coach/repertoire/correction.js';
import { withoutMarkup } from './commentMarkup.js';
import { mistakeWords } from './explain/why.js';
import { answerSpan, joined, moveSpan, movesSpan } from './lineWords.js';
import { type RichText, rich } from './reply.js';
import { colourName, counted, shortened } from './words.js';

const NAME_LENGTH = 60;
const COMMENT_LENGTH = 350;

export function importProblemWords(problem: ImportProblem): string {
  const chapter = 'chapter' in problem ? `"${shortened(problem.chapter, NAME_LENGTH)}"` : '';
  switch (problem.kind) {
    case 'slip':
      return `In ${chapter}, ${problem.detail}, so that line stops before it.`;
    case 'doubt':
      return `In ${chapter}, ${problem.detail}.`;
    case 'loneMistake':
      return `The author marks the last move of ${problem.line} as a mistake and gives no other, so it is switched off.`;
    case 'variant':
      return `${chapter} is a variant of chess, and is left out.`;
    case 'noMoves':
      return `${chapter} has no moves.`;
    case 'modelGame':
      return `${chapter} is a whole game, and is left out.`;
    case 'otherSide':
      return `${chapter} faces the other colour, and is left out.`;
    case 'unattached':
      return `${chapter} starts from a position that no other line reaches, and is left out.`;
    case 'engineLines':
      return `Switched off: ${counted(problem.count, 'variation')} of a game's analysis.`;
    case 'wrongAnswers':
      return `Switched off: ${counted(problem.count, 'wrong answer')} of an interactive lesson.`;
    case 'longComments':
      return `Shortened: the comments on ${counted(problem.count, 'move')}, to ${counted(MAX_COMMENT_CHARACTERS, 'character')} each.`;
    case 'unlisted':
      return `${problem.count.toLocaleString('en')} more of the same kinds are not listed.`;
    case 'markedBad':
      return `Switched off: ${counted(problem.count, 'move')} that the author marks as bad or dubious.`;
    case 'otherColour':
      return `Switched off: ${counted(problem.count, 'move')} that the file has for its other colour.`;
  }
}

export function importedWords({ colour, chapters, lines, positions, positionsOn }: ImportSummary): string {
  const off = positionsOn < positions ? `, ${positionsOn.toLocaleString('en')} of them switched on` : '';
  return `${counted(chapters, 'chapter')} and ${counted(lines, 'line')}, with a move for ${colourName(colour)} in ${counted(positions, 'position')}${off}.`;
}

function changeText(change: Correction | Mistake): RichText {
  const { line, played, times, better } = change;
  const place = line.length > 0 ? rich`After ${movesSpan(line)}` : rich`At the start`;
  const ofOther =
    change.judgement.verdict === 'sound' ? 'is sound, but you have chosen otherwise' : 'gives up a little';
  return rich`• ${place}, ${answerSpan(better)}: your ${numberedMove(played)} (${counted(times, 'game')}) ${'explanation' in change ? mistakeWords(change) : ofOther}.`;
}

export function changesText({ changes, gambits }: Built, count: number, engine: EngineState): RichText[] {
  const more = changes.length - count;
  const unchanged = engine ? [] : [rich`It keeps all of your usual moves.`];
  const why = engine === 'failed' ? 'Stockfish has stopped answering' : "The bot's engine is off";
  return [
    ...(engine
      ? [
          rich`${why}, so it has only the positions whose moves were judged already, and may lack some of your usual ones.`,
        ]
      : []),
    ...(changes.length > 0 ? [rich`It differs from your usual moves here:`] : unchanged),
    ...changes.slice(0, count).map(changeText),
    ...(more > 0 ? [rich`And ${more} more.`] : []),
    ...(gambits.length > 0
      ? [
          rich`It also keeps your gambit with ${joined(gambits.map(moveSpan), ' and ')}, which Stockfish would not play.`,
        ]
      : []),
  ];
}

/** Moves that were typed or imported, each with what to play in its place. */
export function mistakeBullets(mistakes: readonly Mistake[]): RichText[] {
  return mistakes.map(
    (mistake) =>
      rich`• ${movesSpan([...mistake.line, mistake.played])} ${mistakeWords(mistake)}. Play ${answerSpan(mistake.better)}.`,
  );
}

export function deviationText({ outcome, isUncovered, line, played, bookPlies }: Deviation): RichText {
  if (!played) return rich`The game ended inside your book.`;
  if (isUncovered) return rich`Your book has nothing against ${moveSpan(played)}.`;
  if (outcome === 'ran out')
    return rich`Your book ran out after ${line.length > 0 ? moveSpan(line[line.length - 1]) : 'no move'}.`;
  return outcome === 'left'
    ? rich`You left your book with ${moveSpan(played)}; it has ${joined(bookPlies.map(answerSpan), ' or ')}.`
    : rich`Your opponent left your book with ${moveSpan(played)}; it has ${joined(bookPlies.slice(0, 3).map(moveSpan), ', ')}.`;
}

/** An author's comment without its markup, if that leaves any. `on` is its move, where a reply speaks of two. */
export function commentParagraphs(comment: string = '', on?: Ply): RichText[] {
  const prose = withoutMarkup(comment.slice(0, MAX_COMMENT_CHARACTERS));
  const lead = on ? rich`Of ${moveSpan(on)}, your book says` : rich`Your book says`;
  return prose ? [rich`${lead}: "${shortened(prose, COMMENT_LENGTH)}"`] : [];
}
