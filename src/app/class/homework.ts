import { isDeepStrictEqual } from 'node:util';
import { deleteAssignments, homeworkIn, saveAssignment } from '../../../db/assignments.js';
import { guildOf } from '../../../db/guilds.js';
import { dayIn, parseDay } from '../../base/calendar.js';
import { Failure } from '../../base/problem.js';
import { WEEK_DAYS } from '../../base/time.js';
import type { Colour } from '../../chess/colour.js';
import type { HomeworkStatus } from '../../coach/club/class/classRoster.js';
import { NO_GAMES } from '../../coach/player/sample.js';
import { checkupOf } from '../../coach/repertoire/book/coverage.js';
import type { Mistake } from '../../coach/repertoire/correction.js';
import type { Unsaved } from '../../coach/training/assignment.js';
import {
  chosenLines,
  type Homework,
  type HomeworkClash,
  type HomeworkContent,
  homeworkClashes,
  LATEST_DUE_DAYS,
  MAX_OPEN_HOMEWORK,
} from '../../coach/training/homework.js';
import { bookTicket } from '../book/bookThread.js';
import type { BookSource } from '../book/thread/imports.js';
import { coach, judged } from '../reports/analysis.js';
import type { Services } from '../runtime/services.js';
import { classRoster } from './roster.js';
import { studentIn } from './students.js';

/** Without a student it is for the whole class, and without a date it is due in a week. */
export interface HomeworkOptions {
  readonly student?: number | string;
  readonly due?: string;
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
  return a.userId === b.userId && isDeepStrictEqual(new Map(a.chosen), new Map(b.chosen));
}

function save({ db }: Services, homework: Unsaved<Homework> & { readonly id?: number }): Homework {
  return { ...homework, id: saveAssignment(db, homework.userId, homework) };
}

/** With a clash, it is kept as a draft until the coach confirms it. The same moves again get the new date and comments. */
export function setHomework(
  services: Services,
  guildId: string,
  content: HomeworkContent,
  { student, due }: HomeworkOptions,
): { readonly homework: Homework; readonly clashes: readonly HomeworkClash[] } {
  const { db } = services;
  const userId = student === undefined ? undefined : studentIn(services, guildId, student).userId;
  const dueDay = dueDayFrom(services, guildId, due);
  const all = homeworkIn(db, guildId);
  const open = all.filter(({ isDraft }) => !isDraft);
  const theirs = open.filter((each) => each.userId === userId);
  const homework = { kind: 'homework', ...content, guildId, userId, setAtMs: Date.now(), dueDay } as const;
  const same = open.find((each) => isSameHomework(each, homework));
  const clashes = homeworkClashes(
    homework,
    open.filter(({ setAtMs }) => setAtMs > (same?.setAtMs ?? 0)),
  );
  if (same && clashes.length === 0)
    return { homework: save(services, { ...same, ...content, dueDay }), clashes };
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
  const teacher = coach(services, NO_GAMES, { chosen: {} });
  return judged(services, teacher, () => checkupOf(teacher, chosenLines(homework)).mistakes);
}

/** From a file or a study, which `fetch` gets when its turn has come. */
export function readHomework(
  services: Services,
  coachId: string,
  fetch: () => Promise<BookSource>,
  colour: Colour | undefined,
): Promise<HomeworkContent> {
  const { books } = services;
  const ticket = bookTicket(services, coachId);
  return books.inImportTurn(ticket, async () =>
    books.run('parseHomework', { ...(await fetch()), colour }, ticket),
  );
}

export function moveDueDay(services: Services, guildId: string, id: number, typed: string): void {
  save(services, { ...homeworkWithId(services, guildId, id), dueDay: dueDayFrom(services, guildId, typed) });
}

export function cancelHomework(services: Services, guildId: string, id: number): void {
  deleteAssignments(services.db, [homeworkWithId(services, guildId, id)]);
}

/** The soonest due first. */
export async function homeworkStatuses(services: Services, guildId: string): Promise<HomeworkStatus[]> {
  const rows = await classRoster(services, guildId);
  return homeworkIn(services.db, guildId)
    .filter(({ isDraft }) => !isDraft)
    .map((homework) => ({
      homework,
      students: rows.flatMap(({ student, homework: own }) =>
        own.filter(({ id }) => id === homework.id).map((each) => ({ ...each, student })),
      ),
    }));
}
