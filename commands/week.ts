import { SlashCommandBuilder } from 'discord.js';
import { drillPositions } from '../src/app/training/drill.js';
import { ownHomeworkWithId } from '../src/app/training/homework.js';
import { lessonFor } from '../src/app/training/lesson.js';
import { changeReminders, presentReminders, type ReminderChoices } from '../src/app/training/reminders.js';
import {
  drillHomework,
  findingBehind,
  homeworkClashes,
  learningTaskAt,
  type WeekRequest,
  weekOf,
} from '../src/app/training/week.js';
import type { LearningTask } from '../src/coach/week/task.js';
import type { Call, Command, Context } from '../src/discord/command.js';
import { freshenOwnGames } from '../src/discord/player.js';
import { chosenTimeZone, completeTimeZone, timeZoneOption } from '../src/discord/timeZoneOption.js';
import { drillReply } from '../src/view/replies/drill.js';
import { lessonReply } from '../src/view/replies/lesson.js';
import { scanProgressText } from '../src/view/replies/progress.js';
import { remindersReply } from '../src/view/replies/reminders.js';
import {
  drillTaskButton,
  findingTaskReply,
  ownHomeworkReply,
  subjectOfTask,
  weekReply,
} from '../src/view/replies/week.js';
import type { Reply } from '../src/view/reply.js';

function requestOf({ interaction, showProgress }: Context): WeekRequest {
  const onScan: WeekRequest['onScan'] = (progress) => showProgress(scanProgressText(progress));
  return { userId: interaction.user.id, guildId: interaction.guildId ?? undefined, onScan };
}

async function show(context: Context): Promise<Reply> {
  await freshenOwnGames(context);
  return weekReply(await weekOf(context.services, requestOf(context)));
}

/** A mistake's own page while the games still show it, and else the lesson. */
async function openTask({ services, interaction: { user } }: Context, task: LearningTask): Promise<Reply> {
  const finding = task.finding && (await findingBehind(services, user.id, task));
  if (finding) return findingTaskReply(task, finding);
  const lesson = lessonReply(await lessonFor(services, user.id, subjectOfTask(task)), 0);
  return { ...lesson, buttons: [...(lesson.buttons ?? []), drillTaskButton(task)] };
}

export const week: Command = {
  definition: new SlashCommandBuilder()
    .setName('week')
    .setDescription('Your plan: up to three things to do this week')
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

  async press(context: Context, [action, detail]: readonly string[]): Promise<Reply> {
    const { services, interaction } = context;
    const userId = interaction.user.id;
    const change = (choices: ReminderChoices): Reply =>
      remindersReply(changeReminders(services, requestOf(context), choices));
    switch (action) {
      case 'task':
        return openTask(context, learningTaskAt(services, userId, Number(detail)));
      case 'drill': {
        const { cards } = learningTaskAt(services, userId, Number(detail));
        return drillReply(
          drillPositions(
            services,
            userId,
            cards.map(({ position }) => position),
          ),
        );
      }
      case 'homework': {
        const progress = ownHomeworkWithId(services, userId, Number(detail));
        return ownHomeworkReply(progress, homeworkClashes(services, userId, progress.homework));
      }
      case 'drillHomework':
        return drillReply(drillHomework(services, userId, Number(detail)));
      case 'reminders':
        return remindersReply(presentReminders(services, requestOf(context)));
      case 'plan':
        return change({ wantsPlan: detail === 'on' });
      case 'drills':
        return change({ wantsDrills: detail === 'on' });
      case 'stop':
        return change({ wantsPlan: false, wantsDrills: false });
      default:
        return show(context);
    }
  },

  complete: completeTimeZone,
};
