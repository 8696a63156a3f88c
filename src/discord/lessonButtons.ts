import { lessonWithId, startLesson, weeksLesson } from '../app/class/lessons.js';
import { Failure } from '../base/problem.js';
import type { Line } from '../chess/line.js';
import { AUDIENCES, type Audience } from '../coach/club/class/audience.js';
import { type ClassLesson, homeworkLines } from '../coach/club/class/classLesson.js';
import type { Student } from '../coach/club/class/classRoster.js';
import { positionsHomework } from '../coach/training/homework.js';
import { subjectName } from '../view/classLessonWords.js';
import {
  classLessonReply,
  LESSON_ACTIONS,
  noLessonReply,
  ownPairReply,
  pairsPost,
} from '../view/replies/classLesson.js';
import { type Reply, rich } from '../view/reply.js';
import type { Context } from './command.js';
import { assign } from './homeworkButtons.js';
import { dropIfDeparted } from './members.js';
import { toMessage } from './message.js';
import { explainRefusal, requirePostingHere } from './permissions.js';
import { startRound } from './room/start.js';

export function isLessonAction(action: string): boolean {
  return Object.values(LESSON_ACTIONS).some((each) => each === action);
}

function requireStart({ start }: ClassLesson): Line {
  if (!start) throw new Failure({ kind: 'lessonGone' });
  return start;
}

async function showWeeks(
  { services }: Context,
  guildId: string,
  audience: Audience,
  { step = 0, passedOver }: { readonly step?: number; readonly passedOver?: number },
): Promise<Reply> {
  const id = await weeksLesson(services, guildId, audience, passedOver);
  return typeof id === 'number'
    ? classLessonReply(await lessonWithId(services, guildId, id), step)
    : noLessonReply(id);
}

async function postPairs({ interaction, rooms }: Context, lesson: ClassLesson): Promise<Reply> {
  const { channelId } = requirePostingHere(interaction);
  const message = await toMessage(pairsPost(lesson.id, requireStart(lesson)));
  await rooms.channels
    .add(channelId, interaction.id, (channel) => channel.send(message))
    .catch(explainRefusal);
  return { isPrivate: true, text: rich`The position is in the channel.` };
}

/** For anybody in the server. */
export async function showOwnPair(
  { services, interaction }: Context,
  guildId: string,
  id: number,
): Promise<Reply> {
  const userId = interaction.user.id;
  const partnerIn = ({ pairs }: ClassLesson): Student | undefined =>
    pairs
      .find((pair) => pair.some((each) => each?.userId === userId))
      ?.find((each) => each?.userId !== userId);
  const partner = partnerIn(await lessonWithId(services, guildId, id));
  if (partner) await dropIfDeparted(interaction.client, services.db, 'students', guildId, partner.userId);
  const lesson = await lessonWithId(services, guildId, id);
  return ownPairReply(requireStart(lesson), partnerIn(lesson));
}

/** For a coach. */
export async function pressOnLesson(
  context: Context,
  guildId: string,
  [action, first, second]: readonly string[],
): Promise<Reply> {
  if (action === LESSON_ACTIONS.open)
    return showWeeks(context, guildId, AUDIENCES.find((each) => each === second) ?? 'all', {
      step: Number(first) || 0,
    });
  const lesson = await lessonWithId(context.services, guildId, Number(first));
  const { id, audience, subject, quiz, students } = lesson;
  switch (action) {
    case LESSON_ACTIONS.another:
      return showWeeks(context, guildId, audience, { passedOver: id });
    case LESSON_ACTIONS.quiz:
      return startRound(context, { title: subjectName(subject), lines: quiz });
    case LESSON_ACTIONS.pairs:
      return postPairs(context, lesson);
    case LESSON_ACTIONS.homework: {
      const lines = homeworkLines(lesson);
      if (lines.length === 0) throw new Failure({ kind: 'lessonGone' });
      const group =
        audience === 'all' ? undefined : { audience, studentIds: students.map((each) => each.id) };
      return assign(context, guildId, positionsHomework(subjectName(subject), lines), { group });
    }
    default:
      startLesson(context.services, lesson);
      return classLessonReply(lesson, Number(second) || 0);
  }
}
