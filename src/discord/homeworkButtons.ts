import {
  cancelHomework,
  confirmHomework,
  type HomeworkOptions,
  homeworkStatuses,
  missesIn,
  mistakesInHomework,
  moveDueDay,
  setHomework,
} from '../app/class/homework.js';
import { announce, remind } from '../app/class/notices.js';
import { enrolmentOf } from '../app/class/students.js';
import { settingsOf } from '../app/club/setup.js';
import { homeworkOf, ownHomework } from '../app/training/assignments.js';
import { Failure } from '../base/problem.js';
import type { HomeworkStatus } from '../coach/club/class/classRoster.js';
import { type Homework, type HomeworkContent, lineHomework } from '../coach/training/homework.js';
import { enrolmentReply } from '../view/replies/class.js';
import {
  HOMEWORK_FOR,
  homeworkClashReply,
  homeworkListReply,
  homeworkReply,
  missesReply,
  toldText,
} from '../view/replies/homework.js';
import { NOT_YOUR_HOMEWORK, ownHomeworkReply } from '../view/replies/ownHomework.js';
import type { Reply } from '../view/reply.js';
import type { Context } from './command.js';
import { lineToLearnIn } from './lineState.js';
import { requirePostingHere, requirePostingRights } from './permissions.js';

export function isHomeworkAction(action: string): boolean {
  return ['s', 'confirm', 'due', 'cancel', 'homework', 'misses', 'remind'].includes(action);
}

function isAllowed(check: () => unknown): boolean {
  try {
    check();
    return true;
  } catch (error) {
    if (error instanceof Failure) return false;
    throw error;
  }
}

/** The weekly post's, which students are sure to see, and else the one that the coach is in. */
function noticeChannel({ services, interaction }: Context, guildId: string): string | undefined {
  const { channelId } = settingsOf(services, guildId);
  if (channelId !== undefined && isAllowed(() => requirePostingRights(interaction, channelId)))
    return channelId;
  return isAllowed(() => requirePostingHere(interaction)) ? (interaction.channelId ?? undefined) : undefined;
}

async function statusWithId({ services }: Context, guildId: string, id: number): Promise<HomeworkStatus> {
  const status = (await homeworkStatuses(services, guildId)).find(({ homework }) => homework.id === id);
  if (!status) throw new Failure({ kind: 'homeworkGone' });
  return status;
}

/** The list, unless it has that id. */
async function showHomework({ services }: Context, guildId: string, id?: number): Promise<Reply> {
  const statuses = await homeworkStatuses(services, guildId);
  const status = statuses.find(({ homework }) => homework.id === id);
  return status ? homeworkReply(status) : homeworkListReply(statuses);
}

async function announceAndShow(context: Context, homework: Homework): Promise<Reply> {
  const { services } = context;
  const { guildId, id } = homework;
  const mistakes = await mistakesInHomework(services, homework);
  const status = await statusWithId(context, guildId, id);
  const told = announce(services, status, noticeChannel(context, guildId), mistakes.length > 0);
  return { ...homeworkReply(status, mistakes), text: toldText(told) };
}

export async function assign(
  context: Context,
  guildId: string,
  content: HomeworkContent,
  options: HomeworkOptions,
): Promise<Reply> {
  const { homework, clashes } = setHomework(context.services, guildId, content, options);
  return clashes.length > 0 ? homeworkClashReply(homework, clashes) : announceAndShow(context, homework);
}

function studentMeant(whom: string, typed: string): HomeworkOptions['student'] {
  if (whom === HOMEWORK_FOR.all) return undefined;
  return whom === HOMEWORK_FOR.typed ? typed : Number(whom);
}

/** For a coach. */
export async function pressOnHomework(
  context: Context,
  guildId: string,
  [action, first, ...rest]: readonly string[],
): Promise<Reply> {
  const { services } = context;
  const id = Number(first) || 0;
  switch (action) {
    case 's':
      return assign(context, guildId, lineHomework(lineToLearnIn(rest)), {
        student: studentMeant(first, rest[rest.length - 1]),
      });
    case 'confirm':
      return announceAndShow(context, confirmHomework(services, guildId, id));
    case 'due':
      moveDueDay(services, guildId, id, rest[0]);
      return showHomework(context, guildId, id);
    case 'cancel':
      cancelHomework(services, guildId, id);
      return showHomework(context, guildId);
    case 'misses': {
      const status = await statusWithId(context, guildId, id);
      return missesReply(status, await missesIn(services, status));
    }
    case 'remind': {
      const told = remind(
        services,
        await statusWithId(context, guildId, id),
        noticeChannel(context, guildId),
      );
      return { ...(await showHomework(context, guildId, id)), text: toldText(told) };
    }
    default:
      return showHomework(context, guildId, id);
  }
}

/** For anybody who presses the notice in the channel. It does not say whose the homework is, or whether it still is. */
export async function showNoticed(
  { services, interaction }: Context,
  guildId: string,
  id: number,
): Promise<Reply> {
  const userId = interaction.user.id;
  const enrolment = enrolmentOf(services, guildId, userId);
  if (!enrolment.student) return enrolmentReply(enrolment);
  const isTheirs = (await homeworkOf(services, userId, guildId)).some((each) => each.id === id);
  return isTheirs ? ownHomeworkReply(await ownHomework(services, userId, id)) : NOT_YOUR_HOMEWORK;
}
