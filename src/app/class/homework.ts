import { isDeepStrictEqual } from 'node:util';
import { addHomework, deleteHomework, homeworkIn, saveDueDay } from '../../../db/assignments.js';
import { guildOf } from '../../../db/guilds.js';
import { dayIn, parseDay } from '../../calendar.js';
import type { Colour } from '../../chess/colour.js';
import type { HomeworkStatus } from '../../coach/club/class/classRoster.js';
import {
  type Homework,
  LATEST_DUE_DAYS,
  MAX_HOMEWORK_POSITIONS,
  MAX_OPEN_HOMEWORK,
  type Material,
} from '../../coach/training/homework.js';
import { Failure } from '../../problem.js';
import { WEEK_DAYS } from '../../time.js';
import { bookTicket } from '../book/bookThread.js';
import type { Source } from '../book/thread/imports.js';
import type { Services } from '../runtime/services.js';
import { classRoster } from './roster.js';
import { studentIn } from './students.js';

/** Without a student it is for the whole class, and without a date it is due in a week. */
export interface Assigning {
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

export function homeworkWithId({ db }: Services, guildId: string, id: number): Homework {
  const found = homeworkIn(db, guildId).find((each) => each.id === id);
  if (!found) throw new Failure({ kind: 'homeworkGone' });
  return found;
}

/** Returns its id. The same again only gets the new date. */
export function setHomework(
  services: Services,
  guildId: string,
  material: Material | undefined,
  { student, due }: Assigning,
): number {
  const { db } = services;
  if (!material) throw new Failure({ kind: 'unusableHomework', cause: 'noMove' });
  if (material.cards.length > MAX_HOMEWORK_POSITIONS)
    throw new Failure({ kind: 'unusableHomework', cause: 'tooLarge' });
  const userId = student === undefined ? undefined : studentIn(services, guildId, student).userId;
  const dueDay = dueDayFrom(services, guildId, due);
  const present = homeworkIn(db, guildId).filter((each) => each.userId === userId);
  const same = present.find(({ cards }) => isDeepStrictEqual(cards, material.cards));
  if (same) {
    saveDueDay(db, same, dueDay);
    return same.id;
  }
  if (present.length >= MAX_OPEN_HOMEWORK) throw new Failure({ kind: 'unusableHomework', cause: 'tooMany' });
  return addHomework(db, material, { guildId, userId, setAtMs: Date.now(), dueDay });
}

/** From a file or a study, which `fetch` gets when its turn has come. */
export function materialIn(
  services: Services,
  coachId: string,
  fetch: () => Promise<Source>,
  colour: Colour | undefined,
): Promise<Material | undefined> {
  const { books } = services;
  const ticket = bookTicket(services, coachId);
  return books.inImportTurn(ticket, async () =>
    books.run('readHomework', { ...(await fetch()), colour }, ticket),
  );
}

export function moveDueDay(services: Services, guildId: string, id: number, typed: string): void {
  saveDueDay(services.db, homeworkWithId(services, guildId, id), dueDayFrom(services, guildId, typed));
}

export function cancelHomework(services: Services, guildId: string, id: number): void {
  deleteHomework(services.db, homeworkWithId(services, guildId, id));
}

/** The soonest due first. */
export async function homeworkStatuses(services: Services, guildId: string): Promise<HomeworkStatus[]> {
  const rows = await classRoster(services, guildId);
  return homeworkIn(services.db, guildId).map((homework) => ({
    homework,
    students: rows.flatMap(({ student, homework: own }) =>
      own.filter((each) => each.homework.id === homework.id).map((each) => ({ ...each, student })),
    ),
  }));
}
