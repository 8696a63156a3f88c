import { InteractionContextType, SlashCommandBuilder } from 'discord.js';
import { answerPuzzle, presentPuzzles } from '../src/app/club/highlights.js';
import { agreeToNaming, join, leave, membershipOf } from '../src/app/club/membership.js';
import {
  type Call,
  type Command,
  type Context,
  isAdmin,
  privateOption,
  requireBotInGuild,
  requireGuildId,
} from '../src/discord/command.js';
import { dropDeparted } from '../src/discord/members.js';
import { freshenOwnGames } from '../src/discord/player.js';
import {
  JOIN_BUTTON,
  JOINED_TEXT,
  LEAVE_BUTTON,
  type LeaderboardView,
  leaderboardReply,
  METHOD_REPLY,
  namingButton,
  standingNote,
} from '../src/view/replies/leaderboard.js';
import { POSITION_BUTTON, puzzleAnswerReply, puzzlesReply } from '../src/view/replies/weeklyPosition.js';
import { type Reply, rich } from '../src/view/reply.js';

/** A large leaderboard is not checked whole here, but the weekly post checks it. */
const QUICK_CHECK_MS = 1500;

async function show({ interaction, services }: Context, page: LeaderboardView['page']): Promise<Reply> {
  const guildId = requireGuildId(interaction);
  await dropDeparted(interaction.client, services.db, 'board_members', guildId, Date.now() + QUICK_CHECK_MS);
  const { leaderboard, speed, hasJoined, isNamed, absence, trouble } = await membershipOf(
    services,
    guildId,
    interaction.user.id,
  );
  const view = { title: 'Opening fitness in this server', speed, page, callerId: interaction.user.id };
  const { embeds, buttons = [] } = leaderboardReply(leaderboard, view);
  // Only what a button opens is sure to be private, so only there do the buttons tell whether the caller has joined.
  const forCaller = hasJoined ? [namingButton(isNamed), LEAVE_BUTTON] : [JOIN_BUTTON];
  return {
    embeds,
    buttons: [
      ...buttons,
      POSITION_BUTTON,
      ...(interaction.isButton() ? forCaller : [JOIN_BUTTON, LEAVE_BUTTON]),
    ],
    aside: standingNote(speed, absence, isAdmin(interaction) ? trouble : undefined),
  };
}

function showPosition({ interaction, services }: Context): Reply {
  return puzzlesReply(presentPuzzles(services, requireGuildId(interaction)));
}

export const leaderboard: Command = {
  definition: new SlashCommandBuilder()
    .setName('leaderboard')
    .setDescription("This server's ranking by opening fitness")
    .setContexts(InteractionContextType.Guild)
    .addBooleanOption(privateOption)
    .addBooleanOption((option) =>
      option.setName('position').setDescription("Show the position of the week, and last week's answer"),
    ),

  async run(call: Call): Promise<Reply> {
    return call.interaction.options.getBoolean('position') ? showPosition(call) : show(call, 0);
  },

  async press(context: Context, [action, detail, move]: readonly string[]): Promise<Reply> {
    const { interaction, services } = context;
    if (action === 'method') return METHOD_REPLY;
    if (action === 'position') return showPosition(context);
    if (action === 'puzzle')
      return puzzleAnswerReply(
        answerPuzzle(
          services,
          requireGuildId(interaction),
          Number(detail),
          interaction.user.id,
          Number(move),
        ),
      );
    if (action === 'name') {
      const agrees = detail === 'yes';
      agreeToNaming(services, requireGuildId(interaction), interaction.user.id, agrees);
      const text = rich`A position of the week from your games ${agrees ? 'will have' : 'will not have'} your name.`;
      return { text, buttons: [namingButton(agrees)] };
    }
    if (action === 'join') {
      join(services, requireBotInGuild(interaction), interaction.user.id);
      await freshenOwnGames(context);
      return { ...(await show(context, 'own')), text: JOINED_TEXT };
    }
    if (action !== 'leave') return show(context, action === 'page' ? Number(detail) || 0 : 'own');
    leave(services, requireGuildId(interaction), interaction.user.id);
    return { text: rich`You are off this server's leaderboard.`, buttons: [JOIN_BUTTON] };
  },
};
