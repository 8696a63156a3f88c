import { isDeepStrictEqual } from 'node:util';
import { deleteAssignments, homeworkIn, saveAssignment } from '../../../db/assignments.js';
import { guildOf } from '../../../db/guilds.js';
import { missesOf } from '../../../db/homeworkWork.js';
import { dayIn, parseDay } from '../../base/calendar.js';
import { Failure } from '../../base/problem.js';
import { WEEK_DAYS } from '../../base/time.js';
import type { Colour } from '../../chess/colour.js';
import type { HomeworkStatus, StudentMisses } from '../../coach/club/class/classRoster.js';
import { checkupOf } from '../../coach/repertoire/book/coverage.js';
import type { Mistake } from '../../coach/repertoire/correction.js';
import type { LineToLearn } from '../../coach/repertoire/lineToLearn.js';
import type { Unsaved } from '../../coach/training/assignment.js';
import {
  chosenLines,
  courseHomework,
  type Group,
  type Homework,
  type HomeworkClash,
  type HomeworkContent,
  homeworkClashes,
  LATEST_DUE_DAYS,
  MAX_OPEN_HOMEWORK,
  missesInGames,
} from '../../coach/training/homework.js';
import { anybody } from '../anybody.js';
import { bookTicket } from '../book/bookThread.js';
import type { BookSource } from '../book/thread/imports.js';
import { judged } from '../reports/analysis.js';
import type { Services } from '../runtime/services.js';
import { homeworkActivity } from '../training/assignments.js';
import { outlineFor } from '../training/course.js';
import { homeworkOfClass } from './roster.js';
import { stillInClass, studentIn } from './students.js';

/** Without a student it is for the whole class, and without a date it is due in a week. */
export interface HomeworkOptions {
  readonly student?: number | string;
  readonly group?: Group;
  readonly due?: string;
  readonly note?: string;
}

function dueDayFrom({ db }: Services, guildId: string, typed: string | undefined): number {
  const today = dayIn(guildOf(db, guildId).timeZone, Date.now());
  if (typed === undefined) return today + WEEK_DAYS;
  const day = parseDay(typed, today);
  if (day === undefined || day < today || day > today + LATEST_DUE_DAYS)
    throw new Failure({ kind: 'badDueDate', typed });
  return day;
}

function homeworkWithId({ db }: Services, guildId: string, id: number): Homework {
  const found = homeworkIn(db, guildId).find((each) => each.id === id);
  if (!found) throw new Failure({ kind: 'homeworkGone' });
  return found;
}

function isSameHomework(a: Unsaved<Homework>, b: Unsaved<Homework>): boolean {
  const essence = ({ userId, group, form, chosen, colour, moves }: Unsaved<Homework>): unknown[] => [
    userId,
    group?.audience,
    new Map(chosen),
    form === 'game' && [colour, moves],
  ];
  return isDeepStrictEqual(essence(a), essence(b));
}

function save({ db }: Services, homework: Unsaved<Homework> & { readonly id?: number }): Homework {
  return { ...homework, id: saveAssignment(db, homework.userId, homework) };
}

/**
 * With a clash, it is kept as a draft until the coach confirms it. The same moves again get the new date and
 * comments, while exercises or the same game again are to be done anew.
 */
export function setHomework(
  services: Services,
  guildId: string,
  content: HomeworkContent,
  { student, group, due, note }: HomeworkOptions,
): { readonly homework: Homework; readonly clashes: readonly HomeworkClash[] } {
  const { db } = services;
  const userId = student === undefined ? undefined : studentIn(services, guildId, student).userId;
  const dueDay = dueDayFrom(services, guildId, due);
  const all = homeworkIn(db, guildId);
  const open = all.filter(({ isDraft }) => !isDraft);
  const theirs = open.filter((each) => each.userId === userId);
  const homework = {
    kind: 'homework',
    ...content,
    guildId,
    userId,
    group,
    note,
    setAtMs: Date.now(),
    dueDay,
  } as const;
  const same = open.find((each) => isSameHomework(each, homework));
  const clashes = homeworkClashes(
    homework,
    open.filter(({ setAtMs }) => setAtMs > (same?.setAtMs ?? 0)),
  );
  if (same && content.count !== undefined) deleteAssignments(db, [same]);
  else if (same && clashes.length === 0) {
    const { id, setAtMs, isReminded } = same;
    return {
      homework: save(services, { ...homework, id, setAtMs, isReminded, note: note ?? same.note }),
      clashes,
    };
  }
  if (!same && theirs.length >= MAX_OPEN_HOMEWORK)
    throw new Failure({ kind: 'unusableHomework', cause: 'tooMany' });
  deleteAssignments(
    db,
    all.filter((each) => each.isDraft && each.userId === userId),
  );
  return { homework: save(services, { ...homework, isDraft: clashes.length > 0 }), clashes };
}

/** From now on it has the say over earlier homework. */
export function confirmHomework(services: Services, guildId: string, id: number): Homework {
  const homework = homeworkWithId(services, guildId, id);
  if (!homework.isDraft) return homework;
  deleteAssignments(
    services.db,
    homeworkIn(services.db, guildId).filter((each) => isSameHomework(each, homework)),
  );
  return save(services, { ...homework, isDraft: false, setAtMs: Date.now() });
}

/** For nobody's habits, and so the same for every student. */
export function mistakesInHomework(services: Services, homework: Homework): Promise<readonly Mistake[]> {
  const teacher = anybody(services);
  return judged(services, teacher, () => checkupOf(teacher, chosenLines(homework)).mistakes);
}

/** From a file or a study, which `fetch` gets when its turn has come. */
export function readHomework(
  services: Services,
  coachId: string,
  fetch: () => Promise<BookSource>,
  choices: { readonly colour: Colour | undefined; readonly chapters: string | undefined },
): Promise<HomeworkContent> {
  const { books } = services;
  const ticket = bookTicket(services, coachId);
  return books.inImportTurn(ticket, async () =>
    books.run('parseHomework', { ...(await fetch()), ...choices }, ticket),
  );
}

/** Made for nobody's habits, so that every student learns the same moves. */
export async function makeCourseHomework(services: Services, subject: LineToLearn): Promise<HomeworkContent> {
  const outline = await outlineFor(services, anybody(services), subject);
  if (outline.engine === 'working') throw new Failure({ kind: 'unusableHomework', cause: 'searching' });
  return courseHomework(outline);
}

/** Of those students who have agreed to show them. */
export async function missesIn(
  services: Services,
  { homework, students }: HomeworkStatus,
): Promise<StudentMisses[]> {
  const rows: StudentMisses[] = [];
  for (const { student } of students.filter((each) => each.student.sharesMore)) {
    const inGames = missesInGames(homework, await homeworkActivity(services, student.userId, [homework]));
    const inPractice = missesOf(services.db, homework.id, student.id);
    rows.push({ student, misses: [...inGames, ...inPractice] });
  }
  return stillInClass(services, homework.guildId, rows).filter(({ misses }) => misses.length > 0);
}

export function moveDueDay(services: Services, guildId: string, id: number, typed: string): void {
  save(services, { ...homeworkWithId(services, guildId, id), dueDay: dueDayFrom(services, guildId, typed) });
}

export function cancelHomework(services: Services, guildId: string, id: number): void {
  deleteAssignments(services.db, [homeworkWithId(services, guildId, id)]);
}

/** The soonest due first. */
export async function homeworkStatuses(services: Services, guildId: string): Promise<HomeworkStatus[]> {
  const rows = await homeworkOfClass(services, guildId);
  return homeworkIn(services.db, guildId)
    .filter(({ isDraft }) => !isDraft)
    .map((homework) => ({
      homework,
      students: rows.flatMap(({ student, homework: own }) =>
        own.filter(({ id }) => id === homework.id).map((each) => ({ ...each, student })),
      ),
    }));
}
