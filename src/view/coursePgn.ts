import { moverAt } from '../chess/colour.js';
import type { Course, CourseStep } from '../coach/training/course/course.js';
import { type Variation, writeChapter } from '../games/pgn/writeChapter.js';
import { courseName, ideaText, replyWords, warningText } from './courseWords.js';
import { plainText } from './plain.js';
import { aimParagraphs } from './planWords.js';

const MISTAKE_NAG = 2;

/** The player's traps are in comments: as variations, a book that took the file might take them for moves to play. */
export function coursePgn(player: string, course: Course): string {
  const { colour } = course;
  const commentOn = (step: CourseStep, place: number): string | undefined => {
    const { ply, trap } = step.moves[place];
    const words = [
      place === 0 && step.reply ? `${replyWords(step.reply)}.` : '',
      plainText(ideaText(colour, step, place)),
      trap && moverAt(ply.index) === colour ? ` ${plainText(warningText(trap))}` : '',
      step.plan && place === step.moves.length - 1
        ? ` ${aimParagraphs(step.plan).map(plainText).join(' ')}`
        : '',
    ];
    return words.join('').trim() || undefined;
  };
  const variationsFrom = (at: number): readonly Variation[] => {
    const step = course.stepAt(at);
    const following = step.replies.length > 0 ? step.replies.map((reply) => reply.step) : [at + 1];
    return step.moves.reduceRight(
      (next: readonly Variation[], { ply, trap }, place) => {
        const nags = trap && moverAt(ply.index) !== colour ? [MISTAKE_NAG] : [];
        return [{ ply, nags, comment: commentOn(step, place), next }];
      },
      step.isEnd ? [] : following.flatMap(variationsFrom),
    );
  };
  const { line, moves } = course.stepAt(0);
  const variations = line
    .slice(0, -moves.length)
    .reduceRight((next: readonly Variation[], ply) => [{ ply, next }], variationsFrom(0));
  return writeChapter({ title: courseName(course), player, colour, variations });
}
