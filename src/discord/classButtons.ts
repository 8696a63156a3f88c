import {
  cancelHomework,
  confirmHomework,
  type HomeworkOptions,
  homeworkStatuses,
  mistakesInHomework,
  moveDueDay,
  setHomework,
} from '../app/class/homework.js';
import { classLesson, classRoster, studentFindings } from '../app/class/roster.js';
import { enrolmentOf, joinClass, leaveClass, studentIn } from '../app/class/students.js';
import { Failure } from '../base/problem.js';
import { findingId } from '../coach/findings/finding.js';
import type { Mistake } from '../coach/repertoire/correction.js';
import { type Homework, type HomeworkContent, lineHomework } from '../coach/training/homework.js';
import { enrolmentReply, rosterReply } from '../view/replies/class.js';
import {
  HOMEWORK_FOR,
  homeworkClashReply,
  homeworkListReply,
  homeworkReply,
} from '../view/replies/homework.js';
import { scanProgressText } from '../view/replies/progress.js';
import { classLessonReply, studentFindingReply, studentReply } from '../view/replies/teaching.js';
import { type Reply, rich } from '../view/reply.js';
import { rosterCsv } from '../view/rosterCsv.js';
import { checkClass } from './classMembers.js';
import { type Context, isCoach, requireBotInGuild } from './command.js';
import { lineToLearnIn } from './lineState.js';
import { dropIfDeparted } from './members.js';

/** These matter only while Discord is slow. A file is kept, so it is worth a longer wait. */
const PATIENCE_MS = { screen: 10_000, export: 2 * 60_000 };

/** Returns the server's id, once those who have left it are out of its class. */
export async function requireCoach(
  { interaction, services }: Context,
  patienceMs: number = PATIENCE_MS.screen,
): Promise<string> {
  const guildId = requireBotInGuild(interaction);
  if (!isCoach(services, interaction)) throw new Failure({ kind: 'coachOnly' });
  await checkClass(interaction.client, services.db, guildId, patienceMs);
  return guildId;
}

/** Their page, or one finding's. */
export async function showStudent(
  { interaction, services, showProgress }: Context,
  guildId: string,
  wanted: number | string,
  id?: string,
): Promise<Reply> {
  await dropIfDeparted(
    interaction.client,
    services.db,
    'students',
    guildId,
    studentIn(services, guildId, wanted).userId,
  );
  const student = studentIn(services, guildId, wanted);
  const row = await studentFindings(services, guildId, student, (progress) =>
    showProgress(scanProgressText(progress)),
  );
  const finding = row.findings.find((each) => findingId(each) === id);
  return finding ? studentFindingReply(student, finding) : studentReply(row);
}

/** The list, unless it has that id. */
async function showHomework(
  { services }: Context,
  guildId: string,
  id?: number,
  mistakes?: readonly Mistake[],
): Promise<Reply> {
  const statuses = await homeworkStatuses(services, guildId);
  const status = statuses.find(({ homework }) => homework.id === id);
  return status ? homeworkReply(status, mistakes) : homeworkListReply(statuses);
}

async function showNewHomework(context: Context, homework: Homework): Promise<Reply> {
  return showHomework(
    context,
    homework.guildId,
    homework.id,
    await mistakesInHomework(context.services, homework),
  );
}

export async function assign(
  context: Context,
  guildId: string,
  content: HomeworkContent,
  options: HomeworkOptions,
): Promise<Reply> {
  const { homework, clashes } = setHomework(context.services, guildId, content, options);
  return clashes.length > 0 ? homeworkClashReply(homework, clashes) : showNewHomework(context, homework);
}

function studentMeant(whom: string, typed: string): HomeworkOptions['student'] {
  if (whom === HOMEWORK_FOR.all) return undefined;
  return whom === HOMEWORK_FOR.typed ? typed : Number(whom);
}

async function pressAsCoach(context: Context, [action, first, ...rest]: readonly string[]): Promise<Reply> {
  const { services } = context;
  const guildId = await requireCoach(context, action === 'csv' ? PATIENCE_MS.export : PATIENCE_MS.screen);
  const number = Number(first) || 0;
  switch (action) {
    case 'student':
      return showStudent(context, guildId, number, rest.at(0));
    case 'teach':
      return classLessonReply(await classLesson(services, guildId), number);
    case 'csv':
      return {
        isPrivate: true,
        text: rich`The roster, for a spreadsheet. It stays with you after a student has left.`,
        files: [{ name: 'roster.csv', text: rosterCsv(await classRoster(services, guildId)) }],
      };
    case 's':
      return assign(context, guildId, lineHomework(lineToLearnIn(rest)), {
        student: studentMeant(first, rest[rest.length - 1]),
      });
    case 'confirm':
      return showNewHomework(context, confirmHomework(services, guildId, number));
    case 'due':
      moveDueDay(services, guildId, number, rest[0]);
      return showHomework(context, guildId, number);
    case 'cancel':
      cancelHomework(services, guildId, number);
      return showHomework(context, guildId);
    case 'homework':
      return showHomework(context, guildId, number);
    default:
      return rosterReply(await classRoster(services, guildId), number);
  }
}

export async function pressOnClass(context: Context, state: readonly string[]): Promise<Reply> {
  const { interaction, services } = context;
  const [action] = state;
  if (!['join', 'leave', 'enrolment'].includes(action)) return pressAsCoach(context, state);
  const guildId = requireBotInGuild(interaction);
  if (action === 'join') joinClass(services, guildId, interaction.user.id);
  if (action === 'leave') leaveClass(services, guildId, interaction.user.id);
  const reply = enrolmentReply(enrolmentOf(services, guildId, interaction.user.id));
  return action === 'leave'
    ? { ...reply, text: rich`You have left, and the coaches no longer see you.` }
    : reply;
}
