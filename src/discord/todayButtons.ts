import { practicePeriod, storedSkills } from '../app/exercises/stock.js';
import { answerToday, openToday } from '../app/training/today.js';
import { skillsReply } from '../view/replies/skills.js';
import { TODAY_ACTIONS, todayReply } from '../view/replies/today.js';
import type { Reply } from '../view/reply.js';
import type { Context } from './command.js';

export function isTodayAction(action: string): boolean {
  return Object.values(TODAY_ACTIONS).some((each) => each === action);
}

export async function pressOnToday(
  { services, interaction }: Context,
  [action, version, given]: readonly string[],
): Promise<Reply> {
  const request = { userId: interaction.user.id, guildId: interaction.guildId ?? undefined };
  switch (action) {
    case TODAY_ACTIONS.skills:
      return skillsReply(storedSkills(services, request.userId), practicePeriod(services, request.userId));
    case TODAY_ACTIONS.answer:
      return todayReply(await answerToday(services, request, Number(version), Number(given)));
    case TODAY_ACTIONS.type:
      return todayReply(await answerToday(services, request, Number(version), given));
    default:
      return todayReply(openToday(services, request, action === TODAY_ACTIONS.more));
  }
}
