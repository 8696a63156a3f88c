import { SlashCommandBuilder } from 'discord.js';
import { loadMember } from '../src/app/member.js';
import { lessonFor, ownHomework } from '../src/app/training/assignments.js';
import { drillAssignment } from '../src/app/training/drill.js';
import {
  changeReminders,
  giveUpReminders,
  presentReminders,
  type ReminderChoices,
} from '../src/app/training/reminders.js';
import { findingBehind, learningTaskAt, type WeekRequest, weekOf } from '../src/app/training/week.js';
import type { Week } from '../src/coach/training/week/plan.js';
import { NO_MESSAGES, wantsAny } from '../src/coach/training/week/reminders.js';
import { subjectOfTask } from '../src/coach/training/week/tasks.js';
import { type Call, type Command, type Context, isCoach } from '../src/discord/command.js';
import { inDirectTurn, sendDirect } from '../src/discord/directMessage.js';
import { toMessage } from '../src/discord/message.js';
import { freshenOwnGames } from '../src/discord/player.js';
import { MOVE_PROMPT } from '../src/discord/prompt.js';
import { chosenTimeZone, completeTimeZone, timeZoneOption } from '../src/discord/timeZoneOption.js';
import { isTodayAction, pressOnToday } from '../src/discord/todayButtons.js';
import { drillReply } from '../src/view/replies/drill.js';
import { lessonReply } from '../src/view/replies/lesson.js';
import { moreReply } from '../src/view/replies/more.js';
import { ownHomeworkReply } from '../src/view/replies/ownHomework.js';
import { scanProgressText } from '../src/view/replies/progress.js';
import {
  FIRST_MESSAGE_FAILED,
  FIRST_MESSAGE_SENT,
  firstMessage,
  remindersReply,
} from '../src/view/replies/reminders.js';
import { TODAY_ACTIONS } from '../src/view/replies/today.js';
import { drillTaskButton, findingTaskReply, weekDetailsReply, weekReply } from '../src/view/replies/week.js';
import type { Reply, Verbosity } from '../src/view/reply.js';

function requestOf({ interaction, showProgress }: Context): WeekRequest {
  const onScan: WeekRequest['onScan'] = (progress) => showProgress(scanProgressText(progress));
  return { userId: interaction.user.id, guildId: interaction.guildId ?? undefined, onScan };
}

async function show(context: Context, replyOf: (week: Week) => Reply = weekReply): Promise<Reply> {
  await freshenOwnGames(context);
  return replyOf(await weekOf(context.services, requestOf(context)));
}

/** A mistake's own page while the games still show it, and else the lesson. */
async function openTask(
  { services, interaction }: Context,
  position: number,
  form: Verbosity,
): Promise<Reply> {
  const member = loadMember(services, interaction.user.id);
  const task = learningTaskAt(member, position);
  const finding = await findingBehind(services, member, task);
  if (finding) return findingTaskReply(task, finding, form);
  const lesson = lessonReply(await lessonFor(services, member, subjectOfTask(task)), 0);
  return { ...lesson, buttons: [...(lesson.buttons ?? []), { ...drillTaskButton(task), isMain: false }] };
}

/** Switching them on sends a first message, so that closed direct messages show now and not by silence. */
async function switchReminders(context: Context, choices: ReminderChoices): Promise<Reply> {
  const { services, interaction } = context;
  const request = requestOf(context);
  const old = presentReminders(services, request);
  const reminders = changeReminders(services, request, choices);
  const [wasOn, isOn] = [old, reminders].map(wantsAny);
  if (wasOn || !isOn) return remindersReply(reminders);
  const message = await toMessage(firstMessage(reminders), request.userId);
  const delivery = await inDirectTurn(services, () =>
    sendDirect(interaction.client, services.log, request.userId, message),
  );
  if (delivery === 'closed') giveUpReminders(services, request.userId);
  const notes = {
    sent: FIRST_MESSAGE_SENT,
    closed: undefined,
    refused: FIRST_MESSAGE_FAILED,
    unknown: FIRST_MESSAGE_FAILED,
  };
  return remindersReply(presentReminders(services, request), notes[delivery]);
}

export const week: Command = {
  definition: new SlashCommandBuilder()
    .setName('week')
    .setDescription('Five minutes for today, your week, and a button for everything else')
    .addIntegerOption((option) =>
      option
        .setName('hour')
        .setDescription('For direct messages, if you ask for them: 0 to 23')
        .setMinValue(0)
        .setMaxValue(23),
    )
    .addStringOption(timeZoneOption('Yours, such as Europe/Berlin')),
  isPrivate: true,

  async run(call: Call): Promise<Reply> {
    const { options } = call.interaction;
    if (options.data.length === 0) return show(call);
    const choices = { hour: options.getInteger('hour') ?? undefined, timeZone: chosenTimeZone(call) };
    return remindersReply(changeReminders(call.services, requestOf(call), choices));
  },

  async press(context: Context, state: readonly string[]): Promise<Reply> {
    const [action, detail] = state;
    if (isTodayAction(action)) return pressOnToday(context, state);
    const { services, interaction } = context;
    const userId = interaction.user.id;
    switch (action) {
      case 'task':
        return openTask(context, Number(detail), 'brief');
      case 'taskDetails':
        return openTask(context, Number(detail), 'full');
      case 'details':
        return show(context, weekDetailsReply);
      case 'more':
        return moreReply({ isInServer: interaction.inGuild(), isCoach: isCoach(services, interaction) });
      case 'drill':
        return drillReply(
          drillAssignment(services, userId, learningTaskAt(loadMember(services, userId), Number(detail)).id),
        );
      case 'homework':
        return ownHomeworkReply(await ownHomework(services, userId, Number(detail)));
      case 'drillHomework':
        return drillReply(drillAssignment(services, userId, Number(detail)));
      case 'reminders':
        return remindersReply(presentReminders(services, requestOf(context)));
      case 'plan':
        return switchReminders(context, { wantsPlan: detail === 'on' });
      case 'drills':
        return switchReminders(context, { wantsDrills: detail === 'on' });
      case 'daily':
        return switchReminders(context, { wantsToday: detail === 'on' });
      case 'stop':
        return switchReminders(context, NO_MESSAGES);
      default:
        return show(context);
    }
  },

  prompt: ([action]) => (action === TODAY_ACTIONS.type ? MOVE_PROMPT : undefined),
  isLight: ([action]) => action === TODAY_ACTIONS.answer || action === TODAY_ACTIONS.open,
  complete: completeTimeZone,
};
