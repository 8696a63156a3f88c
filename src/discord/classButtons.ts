import { stopMessages } from '../app/class/notices.js';
import { classRoster, studentFindings } from '../app/class/roster.js';
import { askForMessages, enrolmentOf, joinClass, leaveClass, studentIn } from '../app/class/students.js';
import { Failure } from '../base/problem.js';
import { findingId } from '../coach/findings/finding.js';
import { enrolmentReply, PRESENT_LIST, rosterReply } from '../view/replies/class.js';
import { LESSON_ACTIONS } from '../view/replies/classLesson.js';
import { MESSAGES_STOPPED, NOTICE_ACTIONS } from '../view/replies/ownHomework.js';
import { scanProgressText } from '../view/replies/progress.js';
import { studentFindingReply, studentReply } from '../view/replies/student.js';
import { type Reply, rich } from '../view/reply.js';
import { rosterCsv } from '../view/rosterCsv.js';
import { checkClass } from './classMembers.js';
import { type Context, isCoach, requireBotInGuild } from './command.js';
import { isHomeworkAction, pressOnHomework, showNoticed } from './homeworkButtons.js';
import { isLessonAction, pressOnLesson, showOwnPair } from './lessonButtons.js';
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

async function pressAsCoach(context: Context, state: readonly string[]): Promise<Reply> {
  const { services } = context;
  const [action, first, second] = state;
  const guildId = await requireCoach(context, action === 'csv' ? PATIENCE_MS.export : PATIENCE_MS.screen);
  if (isLessonAction(action)) return pressOnLesson(context, guildId, state);
  if (isHomeworkAction(action)) return pressOnHomework(context, guildId, state);
  const number = Number(first) || 0;
  if (action === 'student') return showStudent(context, guildId, number, second);
  if (action !== 'csv') return rosterReply(await classRoster(services, guildId), number);
  return {
    isPrivate: true,
    text: rich`The roster, for a spreadsheet. It stays with you after a student has left.`,
    files: [{ name: 'roster.csv', text: rosterCsv(await classRoster(services, guildId)) }],
  };
}

function pressOnEnrolment({ interaction, services }: Context, [action, detail]: readonly string[]): Reply {
  const userId = interaction.user.id;
  const guildId = requireBotInGuild(interaction);
  const isStudent = enrolmentOf(services, guildId, userId).student !== undefined;
  if (action === 'join' || (action === 'agree' && isStudent))
    joinClass(services, guildId, userId, detail === PRESENT_LIST);
  if (action === 'leave') leaveClass(services, guildId, userId);
  if (action === 'messages') askForMessages(services, guildId, userId, detail === 'on');
  const reply = enrolmentReply(enrolmentOf(services, guildId, userId));
  return action === 'leave'
    ? { ...reply, text: rich`You have left, and the coaches no longer see you.` }
    : reply;
}

export async function pressOnClass(context: Context, state: readonly string[]): Promise<Reply> {
  const { interaction, services } = context;
  const [action, detail] = state;
  switch (action) {
    case 'join':
    case 'agree':
    case 'leave':
    case 'messages':
    case 'enrolment':
      return pressOnEnrolment(context, state);
    case NOTICE_ACTIONS.stop:
      stopMessages(services, interaction.user.id);
      return MESSAGES_STOPPED;
    case NOTICE_ACTIONS.open:
      return showNoticed(context, requireBotInGuild(interaction), Number(detail));
    case LESSON_ACTIONS.ownPair:
      return showOwnPair(context, requireBotInGuild(interaction), Number(detail));
    default:
      return pressAsCoach(context, state);
  }
}
