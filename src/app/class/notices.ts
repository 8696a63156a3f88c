import { homeworkFor, homeworkIn, saveAssignment } from '../../../db/assignments.js';
import { orderExercises } from '../../../db/exercises.js';
import { addNotice, takeNotice } from '../../../db/homeworkNotices.js';
import { inTransaction } from '../../../db/open.js';
import { stopHomeworkMessages, studentOf } from '../../../db/students.js';
import { Failure } from '../../base/problem.js';
import { type HomeworkStatus, isKnownStanding, type Student } from '../../coach/club/class/classRoster.js';
import { type Notice, SECOND_THOUGHTS_MS, type Told } from '../../coach/club/class/notice.js';
import { isLearnt } from '../../coach/training/assignment.js';
import type { Homework } from '../../coach/training/homework.js';
import type { Services } from '../runtime/services.js';

function tell({ db }: Services, students: readonly Student[], notice: Notice, isDelayed: boolean): Told {
  const dueAtMs = Date.now() + (isDelayed ? SECOND_THOUGHTS_MS : 0);
  const direct = students.filter(
    (student) => student.wantsMessages && addNotice(db, { ...notice, userId: student.userId }, dueAtMs),
  );
  const others = students.filter((student) => !student.wantsMessages).length;
  const isNew = others > 0 && (notice.channelId === undefined || addNotice(db, notice, dueAtMs));
  return { ...notice, direct: direct.length, others: isNew ? others : 0, isDelayed };
}

/** Nobody is told twice of one piece of homework. */
export function announce(
  services: Services,
  { homework, students }: HomeworkStatus,
  channelId: string | undefined,
  isDelayed: boolean,
): Told {
  const all = students.map(({ student }) => student);
  return inTransaction(services.db, () => {
    if (homework.form === 'exercises') for (const { userId } of all) orderExercises(services.db, userId);
    return tell(services, all, { homeworkId: homework.id, isReminder: false, channelId }, isDelayed);
  });
}

/** Those who have not finished it, and those of whom the coach may not know that. */
export function remind(services: Services, status: HomeworkStatus, channelId: string | undefined): Told {
  const { db } = services;
  const homework = homeworkIn(db, status.homework.guildId).find(({ id }) => id === status.homework.id);
  if (!homework) throw new Failure({ kind: 'homeworkGone' });
  if (homework.isReminded) throw new Failure({ kind: 'remindedAlready' });
  const late = status.students.filter((each) => !isKnownStanding(each) || !isLearnt(each));
  return inTransaction(db, () => {
    const notice = { homeworkId: homework.id, isReminder: true, channelId };
    const told = tell(
      services,
      late.map(({ student }) => student),
      notice,
      false,
    );
    // One that reaches nobody is not used up.
    if (told.direct > 0 || (told.others > 0 && channelId))
      saveAssignment(db, homework.userId, { ...homework, isReminded: true });
    return told;
  });
}

export function wantsMessages({ db }: Pick<Services, 'db'>, guildId: string, userId: string): boolean {
  return studentOf(db, guildId, userId)?.wantsMessages ?? false;
}

/** The next that is due, and still concerns its reader. */
export function nextNotice({ db }: Services): { notice: Notice; homework: Homework } | undefined {
  for (let notice = takeNotice(db, Date.now()); notice; notice = takeNotice(db, Date.now())) {
    const { homeworkId, guildId, userId } = notice;
    const all = userId === undefined ? homeworkIn(db, guildId) : homeworkFor(db, userId);
    const homework = all.find(({ id }) => id === homeworkId);
    if (homework && (userId === undefined || wantsMessages({ db }, guildId, userId)))
      return { notice, homework };
    if (homework) tellChannelInstead({ db }, notice);
  }
  return undefined;
}

export function tellChannelInstead({ db }: Pick<Services, 'db'>, notice: Notice): void {
  addNotice(db, { ...notice, userId: undefined }, Date.now());
}

export function stopMessages({ db }: Services, userId: string): void {
  stopHomeworkMessages(db, userId);
}
