import { coursesOf, saveCourse, saveCourseStep } from '../../../db/courses.js';
import { unlessDiskIsFull } from '../../../db/fullDisk.js';
import { Failure } from '../../base/problem.js';
import { movesOf } from '../../chess/line.js';
import type { CoachedPlayer } from '../../coach/player/coachedPlayer.js';
import type { LineToLearn } from '../../coach/repertoire/lineToLearn.js';
import { isOutdated, type KeptCourse } from '../../coach/training/course/course.js';
import { type Outline, outlineOf } from '../../coach/training/course/outline.js';
import type { Member } from '../member.js';
import { type Analysis, engineState, isJudged, judged } from '../reports/analysis.js';
import type { Services } from '../runtime/services.js';

/** Each move of a line may take several rounds of searches. */
const COURSE_SEARCHES = { budgetMs: 60_000, maxRounds: 100 };

export async function outlineFor(
  analysis: Analysis,
  player: CoachedPlayer,
  subject: LineToLearn,
): Promise<Outline> {
  const outline = await judged(analysis, player, () => outlineOf(player, subject), COURSE_SEARCHES);
  return { ...outline, engine: isJudged(analysis, player) ? engineState(analysis) : 'working' };
}

/**
 * The member's course on that opening, where they left it. It is made anew if they have since chosen other moves,
 * or if it lacked an engine that is now there. One that is empty or still being searched is not kept.
 */
export async function openCourse(
  services: Services,
  member: Member,
  subject: LineToLearn,
): Promise<KeptCourse | Outline> {
  const { db } = services;
  const present = (): KeptCourse | undefined =>
    coursesOf(db, member.userId).find(
      ({ colour, opening }) => colour === subject.colour && `${opening}` === `${movesOf(subject.line)}`,
    );
  const kept = present();
  if (kept && !(kept.engine && !engineState(services)) && !isOutdated(member, kept)) return kept;
  const outline = await outlineFor(services, member, subject);
  if (outline.engine === 'working' || outline.steps.length === 0) return outline;
  // A second press may have stored it meanwhile.
  const latest = present();
  return latest && latest.id !== kept?.id
    ? latest
    : saveCourse(db, member.userId, outline, Date.now(), latest);
}

export function courseWithId({ db }: Services, userId: string, id: number): KeptCourse {
  const course = coursesOf(db, userId).find((each) => each.id === id);
  if (!course) throw new Failure({ kind: 'courseGone' });
  return course;
}

/** Returns the step, or the first if the course has none such. */
export function turnTo({ db }: Services, { id, steps }: KeptCourse, wanted: number): number {
  const step = steps[wanted] ? wanted : 0;
  unlessDiskIsFull(() => saveCourseStep(db, id, step, Date.now()));
  return step;
}
