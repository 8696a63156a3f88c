import { bookOf } from '../../../db/books.js';
import type { LineToLearn } from '../../coach/training/goal.js';
import { type Lesson, lessonOn } from '../../coach/training/lesson.js';
import { judged } from '../reports/analysis.js';
import type { Services } from '../runtime/services.js';
import { coachMember } from './goal.js';

/** Made again for each step. The evals are stored, so it comes out the same. */
export function lessonFor(services: Services, userId: string, subject: LineToLearn): Promise<Lesson> {
  const player = coachMember(services, userId);
  const book = bookOf(services.db, userId, subject.colour);
  return judged(services, () => lessonOn(player, book, subject));
}
