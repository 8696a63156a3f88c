import { SlashCommandBuilder } from 'discord.js';
import { classOf } from '../src/app/class/students.js';
import { changeGoal, goalStatus, setGoal } from '../src/app/training/goal.js';
import { lineOf } from '../src/chess/line.js';
import { type Goal, goalId } from '../src/coach/training/goal.js';
import { type Command, type Context, isCoach } from '../src/discord/command.js';
import { lineToLearnIn } from '../src/discord/lineState.js';
import { markdownOf } from '../src/discord/markdown.js';
import { freshenOwnGames } from '../src/discord/player.js';
import { movesSpan } from '../src/view/lineWords.js';
import { clashReply } from '../src/view/replies/clash.js';
import { goalButtons, goalReply } from '../src/view/replies/goal.js';
import { whoseGoalReply } from '../src/view/replies/homework.js';
import { OPEN_ACTIONS } from '../src/view/replies/openButtons.js';
import { type Reply, rich } from '../src/view/reply.js';

const ACTIONS = ['share', 'hide', 'drop'] as const;

/** Buttons from release 0.1 carry no id, but their card shows the goal's moves. */
function isNamedBy({ interaction }: Context, id: string | undefined, goal: Goal): boolean {
  if (id !== undefined) return id === goalId(goal);
  const moves = markdownOf([movesSpan(lineOf(goal.moves.slice(0, goal.branchPly + 1)))]);
  return (
    interaction.isButton() &&
    interaction.message.embeds.every(({ description }) => description?.startsWith(moves))
  );
}

async function show(context: Context): Promise<Reply> {
  await freshenOwnGames(context);
  return goalReply(goalStatus(context.services, context.interaction.user.id));
}

export const goal: Command = {
  definition: new SlashCommandBuilder()
    .setName('goal')
    .setDescription('How your goal is going; share it or drop it'),
  isPrivate: true,

  run: show,

  async press(context: Context, [word, ...state]: readonly string[]): Promise<Reply> {
    if (word === OPEN_ACTIONS.open) return show(context);
    const { interaction, services } = context;
    const userId = interaction.user.id;
    const action = ACTIONS.find((each) => each === word);
    const hasStudents =
      interaction.inGuild() &&
      isCoach(services, interaction) &&
      classOf(services, interaction.guildId).length > 0;
    if (word === 'set' && hasStudents) return whoseGoalReply(lineToLearnIn(state));
    if (!action) {
      const subject = lineToLearnIn(state);
      const { clashes, status } = setGoal(services, userId, subject, word === 'take');
      return status
        ? goalReply(status)
        : clashReply(clashes, goalButtons('Take the new move', subject, 'take'));
    }
    const isDone = changeGoal(services, userId, action, (present) =>
      isNamedBy(context, state.at(0), present),
    );
    const reply = goalReply(goalStatus(services, userId));
    return isDone
      ? reply
      : {
          ...reply,
          text: rich`That card was of an earlier goal, so nothing has changed. This is your goal now.`,
        };
  },
};
