import { isDeepStrictEqual } from 'node:util';
import { deleteAssignments, homeworkFor, ownAssignments, saveAssignment } from '../../../db/assignments.js';
import { foundTimes } from '../../../db/drills.js';
import { exercisesSince } from '../../../db/exercises.js';
import { unlessDiskIsFull } from '../../../db/fullDisk.js';
import { guildOf } from '../../../db/guilds.js';
import { hasPlayedGame } from '../../../db/homeworkWork.js';
import { inTransaction } from '../../../db/open.js';
import { studentOf } from '../../../db/students.js';
import { dayIn } from '../../base/calendar.js';
import { Failure } from '../../base/problem.js';
import { lineOf } from '../../chess/line.js';
import type { CoachedPlayer } from '../../coach/player/coachedPlayer.js';
import { clashesWith } from '../../coach/repertoire/chosenMoves.js';
import { inRepertoire, type LineToLearn } from '../../coach/repertoire/lineToLearn.js';
import type { Activity, Assigned, Assignment, Content, Unsaved } from '../../coach/training/assignment.js';
import { assignmentsOfKind, MOST_HELD, movesChosenBy } from '../../coach/training/assignment.js';
import type { Goal } from '../../coach/training/goal.js';
import { goalOn, subjectOfGoal } from '../../coach/training/goal.js';
import type { Homework, HomeworkProgress, OwnHomework } from '../../coach/training/homework.js';
import { chosenLines, homeworkProgress } from '../../coach/training/homework.js';
import { type Lesson, lessonContent, lessonOn } from '../../coach/training/lesson.js';
import { accountsOf, loadMember, type Member } from '../member.js';
import { playedSinceSteps } from '../player/siteSample.js';
import { type Analysis, engineState, isJudged, judged } from '../reports/analysis.js';
import { inSteps } from '../runtime/eventLoop.js';
import type { Services } from '../runtime/services.js';

/** Of one kind, the oldest go once there are too many, and so do those that it `replaces`. */
export function takeOn<A extends Extract<Assignment, { kind: keyof typeof MOST_HELD }>>(
  { db }: Services,
  userId: string,
  assignment: Unsaved<A> & Unsaved,
  replaces: (other: A) => boolean,
): number {
  const alike = ownAssignments(db, userId).filter((each): each is A => each.kind === assignment.kind);
  const kept = alike.filter((each) => !replaces(each)).reverse();
  return inTransaction(db, () => {
    deleteAssignments(db, [
      ...alike.filter(replaces),
      ...kept.slice(MOST_HELD[assignment.kind as A['kind']] - 1),
    ]);
    return saveAssignment(db, userId, assignment);
  });
}

/** Since the earliest of those was set. */
export async function activityOf(
  services: Services,
  userId: string,
  assignments: readonly Pick<Assignment, 'setAtMs'>[],
  answerTo: Activity['answerTo'],
): Promise<Activity> {
  const { db } = services;
  const sinceMs = Math.min(...assignments.map(({ setAtMs }) => setAtMs));
  const accounts = assignments.length > 0 ? accountsOf(services, userId) : [];
  return {
    games: await inSteps(playedSinceSteps(db, accounts, sinceMs)),
    foundAtMs: foundTimes(db, userId),
    answerTo,
  };
}

/** Homework has the first say, so this needs none of the member's other moves. */
export function homeworkActivity(
  services: Services,
  userId: string,
  homework: readonly Homework[],
): Promise<Activity> {
  const answers = movesChosenBy(homeworkFor(services.db, userId)).homework;
  return activityOf(services, userId, homework, ({ position }) => answers?.get(position));
}

function countDone({ db }: Services, userId: string, { id, form, setAtMs }: Homework): number {
  if (form === 'exercises') return exercisesSince(db, userId, setAtMs);
  return Number(form === 'game' && hasPlayedGame(db, id, userId));
}

/** In one class, or in all. */
export async function homeworkOf(
  services: Services,
  userId: string,
  guildId?: string,
): Promise<HomeworkProgress[]> {
  const { db } = services;
  const homework = homeworkFor(db, userId).filter((each) => each.guildId === (guildId ?? each.guildId));
  const activity = await homeworkActivity(services, userId, homework);
  return homework.map((each) => {
    const today = dayIn(guildOf(db, each.guildId).timeZone, Date.now());
    return homeworkProgress(each, activity, today, countDone(services, userId, each));
  });
}

/** With where the member's book, goal or other homework has another move. */
export async function ownHomework(services: Services, userId: string, id: number): Promise<OwnHomework> {
  const homework = (await homeworkOf(services, userId)).find((each) => each.id === id);
  if (!homework) throw new Failure({ kind: 'homeworkGone' });
  const member = loadMember(services, userId);
  return {
    homework,
    isAsked: !studentOf(services.db, homework.guildId, userId)?.sharesMore,
    line: inRepertoire(member, {
      colour: homework.colour,
      line: lineOf(homework.moves),
      branchPly: homework.cards.at(0)?.moves.length ?? homework.moves.length,
    }).line,
    clashes: clashesWith(
      member.repertoire.chosen,
      chosenLines(homework).flatMap((line) => line.slice(-1)),
    ),
  };
}

/** Each move of a lesson's line may take several rounds of searches. */
const LESSON_SEARCHES = { budgetMs: 60_000, maxRounds: 100 };

/** Made again for each step. The evals are stored, so once the engine has finished it comes out the same. */
export async function lessonFor(
  analysis: Analysis,
  player: CoachedPlayer,
  subject: LineToLearn,
): Promise<Lesson> {
  const lesson = await judged(analysis, player, () => lessonOn(player, subject), LESSON_SEARCHES);
  return { ...lesson, engine: isJudged(analysis, player) ? engineState(analysis) : 'working' };
}

/** Returns its id. */
export function takeOnLesson(services: Services, userId: string, lesson: Lesson): number {
  return takeOnLines(services, userId, lessonContent(lesson));
}

/** Those of a lesson or a course. Returns the assignment's id. */
export function takeOnLines(services: Services, userId: string, content: Content): number {
  const isSame = ({ colour, moves }: Assignment): boolean =>
    colour === content.colour && `${moves}` === `${content.moves}`;
  return takeOn<Assigned<'lesson'>>(
    services,
    userId,
    { kind: 'lesson', setAtMs: Date.now(), ...content },
    isSame,
  );
}

/** The goal is stored again if the repertoire has changed its line or its cards. */
export function presentGoal({ db }: Services, member: Member): Goal | undefined {
  const stored = assignmentsOfKind(member.assignments, 'goal').at(0);
  const present = stored && { ...stored, ...goalOn(member, subjectOfGoal(stored)) };
  // The member may have been loaded before a long wait, in which the goal was changed or dropped.
  const isUnchanged = (): boolean =>
    ownAssignments(db, member.userId).some((each) => isDeepStrictEqual(each, stored));
  if (present && !isDeepStrictEqual(present, stored) && isUnchanged())
    unlessDiskIsFull(() => saveAssignment(db, member.userId, present));
  return present;
}
