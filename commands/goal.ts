import { SlashCommandBuilder } from 'discord.js';
import { deleteGoal, goalOf, saveGoal } from '../db/goals.js';
import { goalProgress } from '../src/app/club/board.js';
import { COLOURS } from '../src/chess/colour.js';
import { parseLineCode } from '../src/chess/lineCode.js';
import { makeSans } from '../src/chess/notation.js';
import type { Aim, Goal } from '../src/coach/goal.js';
import type { Call, Command, Context } from '../src/discord/command.js';
import { lineMarkdown } from '../src/discord/markdown.js';
import { freshenOwnGames, ownAccounts } from '../src/discord/player.js';
import { Failure } from '../src/problem.js';
import { movesSpan } from '../src/view/lineWords.js';
import { goalMark, goalReply, NO_GOAL } from '../src/view/replies/goal.js';
import { line, type Reply } from '../src/view/reply.js';

function aimIn([side, ply, code = '']: readonly string[]): Aim {
  const [colour, branchPly, moves] = [
    COLOURS.find((each) => each === side),
    Number(ply),
    parseLineCode(code),
  ];
  if (!colour || moves?.[branchPly] === undefined) throw new Failure({ kind: 'commandGone' });
  return { colour, moves, branchPly };
}

function show(context: Context): Reply {
  const { interaction, services } = context;
  const [own, accounts] = [goalOf(services.db, interaction.user.id), ownAccounts(context)];
  return own ? goalReply(own, goalProgress(services, own, accounts), accounts.length > 0) : NO_GOAL;
}

/** Buttons from release 0.1 carry no mark, but their card shows the goal's moves. */
function isMeant({ interaction }: Context, present: Goal, mark: string | undefined): boolean {
  if (mark !== undefined) return mark === goalMark(present);
  const moves = lineMarkdown([movesSpan(makeSans(present.moves.slice(0, present.branchPly + 1)))]);
  return (
    interaction.isButton() &&
    interaction.message.embeds.every(({ description }) => description?.startsWith(moves))
  );
}

export const goal: Command = {
  definition: new SlashCommandBuilder()
    .setName('goal')
    .setDescription('How your goal is going; share it or drop it'),
  isPrivate: true,

  async run(call: Call): Promise<Reply> {
    await freshenOwnGames(call);
    return show(call);
  },

  async press(context: Context, [action, ...state]: readonly string[]): Promise<Reply> {
    const [{ db }, userId] = [context.services, context.interaction.user.id];
    const old = goalOf(db, userId);
    if (old && action !== 'set' && !isMeant(context, old, state.at(0)))
      return {
        ...show(context),
        text: line`That card was of an earlier goal, so nothing has changed. This is your goal now.`,
      };
    if (action === 'drop') deleteGoal(db, userId);
    else if (action === 'set') {
      const aim = aimIn(state);
      // A second press on the same line must not wipe its record.
      if (old?.colour !== aim.colour || old.moves.join() !== aim.moves.join())
        saveGoal(db, userId, { ...aim, setAtMs: Date.now(), isShared: false });
    } else if (old) saveGoal(db, userId, { ...old, isShared: action === 'share' });
    return show(context);
  },
};
