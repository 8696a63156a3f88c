import { type Colour, moverAt } from '../chess/colour.js';
import { type Line, openingNameOf } from '../chess/line.js';
import { isError } from '../coach/judge.js';
import type { Course, CourseMove, CourseStep } from '../coach/training/course/course.js';
import type { CourseReply } from '../coach/training/course/replies.js';
import { commentParagraphs } from './bookWords.js';
import { punishmentText } from './explain/punishment.js';
import { itText, whyOf } from './explain/why.js';
import { verdictWords } from './judgementWords.js';
import { answerSpan, briefName, moveSpan, nameEntered } from './lineWords.js';
import { heldText } from './replies/clash.js';
import { type RichText, rich } from './reply.js';
import { colourName, percent } from './words.js';

export function courseName({ opening, colour }: Pick<Course, 'opening' | 'colour'>): string {
  return `${briefName(openingNameOf(opening)) || 'An opening'} for ${colourName(colour)}`;
}

/** Why a branch has it: `31%, Stockfish's choice`. */
export function replyWords({ share, isBest }: CourseReply): string {
  return [...(share >= 0.005 ? [percent(share)] : []), ...(isBest ? ["Stockfish's choice"] : [])].join(', ');
}

/** Of a mistake that peers make in place of the player's move. */
export function warningText({ mistake, share }: NonNullable<CourseMove['trap']>): RichText {
  return rich`At your level ${percent(share)} go wrong here. ${whyOf(mistake).reason}`;
}

/** What follows the name of one of the step's moves. */
export function ideaText(colour: Colour, { moves }: CourseStep, place: number): RichText {
  const { ply, merits, judgement, trap, chosen } = moves[place];
  const answer = moves.at(place + 1);
  if (moverAt(ply.index) !== colour)
    return trap && answer
      ? rich` It ${punishmentText(trap.mistake, answer.ply, answer.merits)}.`
      : itText(merits.slice(0, 1));
  const verdict = isError(judgement) ? ` By Stockfish it ${verdictWords(judgement)}.` : '';
  return rich`${itText(merits)}${verdict}${chosen ? rich` Here ${heldText(chosen.source, [chosen.ply])}.` : ''}`;
}

function bracketOn(line: Line, { ply }: CourseMove, reply: CourseReply | undefined): string {
  const notes = [nameEntered(line.slice(0, ply.index), ply), reply && replyWords(reply)].filter(Boolean);
  return notes.length > 0 ? ` (${notes.join(', ')})` : '';
}

export function moveParagraphs(colour: Colour, step: CourseStep): RichText[] {
  const { line, moves, reply } = step;
  const isTrapped = (move: CourseMove | undefined): boolean =>
    move?.trap !== undefined && moverAt(move.ply.index) !== colour;
  return moves.flatMap((move, place) => {
    const { ply, comment, trap, chosen } = move;
    const note = bracketOn(line, move, place === 0 ? reply : undefined);
    const idea = ideaText(colour, step, place);
    if (moverAt(ply.index) !== colour)
      return [
        rich`${trap ? 'A trap: ' : ''}${colourName(moverAt(ply.index))} plays ${moveSpan(ply)}${note}.${idea}`,
      ];
    // The trap's paragraph has given the answer and its point.
    const isTold = isTrapped(moves[place - 1]) && !chosen;
    return [
      ...(isTold ? [] : [rich`Play ${answerSpan(ply)}${note}.${idea}`]),
      ...commentParagraphs(comment, ply),
      ...(trap ? [warningText(trap)] : []),
    ];
  });
}
