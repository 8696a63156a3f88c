import { homeworkIn } from '../../../db/assignments.js';
import { lessonsIn, markLesson, saveLesson } from '../../../db/classLessons.js';
import { unlessDiskIsFull } from '../../../db/fullDisk.js';
import { guildOf } from '../../../db/guilds.js';
import { storedSummary } from '../../../db/summaries.js';
import { dayIn } from '../../base/calendar.js';
import { Failure } from '../../base/problem.js';
import { WEEK_DAYS, WEEK_MS } from '../../base/time.js';
import { type Line, lineOf } from '../../chess/line.js';
import {
  type Audience,
  hasHalves,
  pairsOf,
  profilesIn,
  type StudentProfile,
} from '../../coach/club/class/audience.js';
import {
  answerLine,
  type ClassLesson,
  chooseLesson,
  habitsAt,
  type KeptLesson,
  type LessonExample,
  type LessonPosition,
  noteFor,
} from '../../coach/club/class/classLesson.js';
import { evidenceFor, needsOf } from '../../coach/club/class/subjects.js';
import type { CoachedPlayer } from '../../coach/player/coachedPlayer.js';
import { NO_GAMES } from '../../coach/player/sample.js';
import { correctionTo, explained } from '../../coach/repertoire/correction.js';
import { movesChosenBy } from '../../coach/training/assignment.js';
import { anybody } from '../anybody.js';
import { coach, engineState, isJudged, judged } from '../reports/analysis.js';
import type { Services } from '../runtime/services.js';
import { classOf } from './students.js';

/** After a term, a subject that the class still needs may come again. */
export const REMEMBERED_DAYS = 13 * WEEK_DAYS;
const SEARCHES = { budgetMs: 3 * 60_000, maxRounds: 200 };

type NoLesson = 'nothingShared' | 'nothingNew' | 'stillSearching';

function profilesOf(services: Services, guildId: string): StudentProfile[] {
  return classOf(services, guildId).map((student) => {
    const { topics = [], recent } = storedSummary(services.db, student.userId) ?? {};
    return { student, topics, recent };
  });
}

function hasExample({ positions }: KeptLesson): boolean {
  return positions.some(({ use }) => use === 'example');
}

/** It stands for a week from the day on which it was made, so that it can be prepared ahead. */
function currentLesson({ db }: Services, guildId: string, audience: Audience): KeptLesson | undefined {
  const { timeZone } = guildOf(db, guildId);
  const latest = lessonsIn(db, guildId).find((each) => each.audience === audience);
  const isCurrent = latest && dayIn(timeZone, Date.now()) - dayIn(timeZone, latest.madeAtMs) < WEEK_DAYS;
  return isCurrent && hasExample(latest) ? latest : undefined;
}

/** The two halves share no student, so they may be taught the same. What was passed over comes back after a week. */
function countsFor(audience: Audience, lesson: KeptLesson): boolean {
  const isShared = lesson.audience === audience || [lesson.audience, audience].includes('all');
  return isShared && (lesson.state !== 'passedOver' || Date.now() - lesson.madeAtMs < WEEK_MS);
}

/** The id of this week's lesson, which is made if there is none, or if that is the one that was `passedOver`. */
export async function weeksLesson(
  services: Services,
  guildId: string,
  audience: Audience,
  passedOver?: number,
): Promise<number | NoLesson> {
  const { db } = services;
  const present = currentLesson(services, guildId, audience)?.id;
  if (present !== undefined && present !== passedOver) return present;
  const forAll = homeworkIn(db, guildId).filter(({ userId, isDraft }) => userId === undefined && !isDraft);
  const teacher = coach(services, NO_GAMES, { chosen: movesChosenBy(forAll) });
  const earlier = lessonsIn(db, guildId).filter((each) => countsFor(audience, each));
  const needs = needsOf(profilesIn(audience, profilesOf(services, guildId)), earlier);
  const chosen = await judged(services, teacher, () => chooseLesson(teacher, needs), SEARCHES);
  // A lesson stays for a week, so it must not rest on half of a search.
  if (engineState(services) !== 'absent' && !isJudged(services, teacher)) return 'stillSearching';
  const meanwhile = currentLesson(services, guildId, audience)?.id;
  if (meanwhile !== undefined && meanwhile !== present) return meanwhile;
  if (!chosen) return earlier.some(hasExample) ? 'nothingNew' : 'nothingShared';
  const ids = classOf(services, guildId).map(({ id }) => id);
  if (chosen.positions.some(({ studentId }) => !ids.includes(studentId)))
    return weeksLesson(services, guildId, audience, passedOver);
  if (present !== undefined) markLesson(db, present, 'passedOver');
  return saveLesson(db, guildId, { ...chosen, audience, madeAtMs: Date.now() });
}

function keptLesson({ db }: Services, guildId: string, id: number): KeptLesson {
  const kept = lessonsIn(db, guildId).find((each) => each.id === id);
  if (!kept) throw new Failure({ kind: 'lessonGone' });
  return kept;
}

function lessonAsItStands(
  services: Services,
  teacher: CoachedPlayer,
  guildId: string,
  id: number,
): ClassLesson | undefined {
  const { positions, ...kept } = keptLesson(services, guildId, id);
  const all = profilesOf(services, guildId);
  const profiles = profilesIn(kept.audience, all);
  const usedAs = (use: LessonPosition['use']): LessonPosition[] =>
    positions.filter((each) => each.use === use);
  const inPublic = (use: LessonPosition['use']): Line[] =>
    usedAs(use)
      .filter(({ studentId }) => all.some(({ student }) => student.id === studentId && student.sharesMore))
      .map(answerLine);
  const examples = usedAs('example').flatMap((position): LessonExample[] => {
    const { moves, better, game, studentId } = position;
    const whole = lineOf(moves);
    const student = all.find((each) => each.student.id === studentId)?.student;
    const mistake = explained(
      teacher,
      correctionTo(teacher, whole.slice(0, -1), whole[moves.length - 1], better),
    );
    return mistake && student ? [{ mistake, student, game, habits: habitsAt(profiles, position) }] : [];
  });
  if (examples.length === 0) return undefined;
  return {
    ...kept,
    evidence: evidenceFor(kept.subject, profiles),
    note: noteFor(kept.subject, examples),
    examples,
    repeaters: [...new Set(positions.flatMap((each) => habitsAt(profiles, each).map(({ name }) => name)))],
    quiz: inPublic('quiz'),
    start: [...inPublic('game'), ...inPublic('example')].at(0)?.slice(0, -1),
    pairs: pairsOf(profiles),
    students: profiles.map(({ student }) => student),
    hasHalves: hasHalves(all),
  };
}

/** With the class as it is now. */
export async function lessonWithId(services: Services, guildId: string, id: number): Promise<ClassLesson> {
  const teacher = anybody(services);
  const lesson = await judged(services, teacher, () => lessonAsItStands(services, teacher, guildId, id));
  if (!lesson) throw new Failure({ kind: 'lessonGone' });
  return lesson;
}

export function startLesson({ db }: Services, { id }: ClassLesson): void {
  unlessDiskIsFull(() => markLesson(db, id, 'started'));
}
