import { guildOf } from '../../../db/guilds.js';
import { addStudent, removeStudent, saveWantsMessages, studentOf, studentsOf } from '../../../db/students.js';
import { Failure } from '../../base/problem.js';
import type { Enrolment, Student } from '../../coach/club/class/classRoster.js';
import { accountsOf, loadMember } from '../member.js';
import type { Services } from '../runtime/services.js';
import { renewDeck } from '../training/deck.js';

export function enrolmentOf({ db }: Services, guildId: string, userId: string): Enrolment {
  return { student: studentOf(db, guildId, userId), roleId: guildOf(db, guildId).classRoleId };
}

/** Without `sharesMore`, on the first release's list of what a coach sees. */
export function joinClass(services: Services, guildId: string, userId: string, sharesMore: boolean): void {
  if (accountsOf(services, userId).length === 0) throw new Failure({ kind: 'linkFirst' });
  addStudent(services.db, guildId, userId, Date.now(), sharesMore);
}

export function askForMessages({ db }: Services, guildId: string, userId: string, wants: boolean): void {
  saveWantsMessages(db, guildId, userId, wants);
}

export function leaveClass(services: Services, guildId: string, userId: string): void {
  removeStudent(services.db, guildId, userId);
  renewDeck(services, loadMember(services, userId));
}

export function classOf({ db }: Services, guildId: string): Student[] {
  return studentsOf(db, guildId);
}

/** By id or by name. The answer is the same for somebody who has left and for somebody who never joined. */
export function studentIn(services: Services, guildId: string, wanted: number | string): Student {
  const typed = String(wanted).trim().replace(/^@/, '').toLowerCase();
  const student = classOf(services, guildId).find(({ id, name }) =>
    typeof wanted === 'number' ? id === wanted : name.toLowerCase() === typed,
  );
  if (!student) throw new Failure({ kind: 'notInClass' });
  return student;
}

/** Those of them who have not left while something was worked out. */
export function stillInClass<T extends { readonly student: Student }>(
  services: Services,
  guildId: string,
  rows: readonly T[],
): T[] {
  const ids = new Set(classOf(services, guildId).map(({ id }) => id));
  return rows.filter(({ student }) => ids.has(student.id));
}
