import { InteractionContextType, SlashCommandBuilder } from 'discord.js';
import { join, leave, membershipOf } from '../src/app/club/membership.js';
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
  LEAVE_BUTTON,
  type LeaderboardView,
  leaderboardReply,
  standingNote,
} from '../src/view/replies/leaderboard.js';
import { type Reply, rich } from '../src/view/reply.js';

/** A large leaderboard is not checked whole here, but the weekly post checks it. */
const QUICK_CHECK_MS = 1500;

async function show({ interaction, services }: Context, page: LeaderboardView['page']): Promise<Reply> {
  const guildId = requireGuildId(interaction);
  await dropDeparted(interaction.client, services.db, guildId, Date.now() + QUICK_CHECK_MS);
  const { leaderboard, speed, hasJoined, absence, trouble } = await membershipOf(
    services,
    guildId,
    interaction.user.id,
  );
  const view = { title: 'Opening fitness in this server', speed, page, callerId: interaction.user.id };
  const { cards, buttons = [] } = leaderboardReply(leaderboard, view);
  // Only what a button opens is sure to be private, so only there do the buttons tell whether the caller has joined.
  const forCaller = hasJoined ? LEAVE_BUTTON : JOIN_BUTTON;
  return {
    cards,
    buttons: [...buttons, ...(interaction.isButton() ? [forCaller] : [JOIN_BUTTON, LEAVE_BUTTON])],
    aside: standingNote(speed, absence, isAdmin(interaction) ? trouble : undefined),
  };
}

export const leaderboard: Command = {
  definition: new SlashCommandBuilder()
    .setName('leaderboard')
    .setDescription("This server's ranking by opening fitness")
    .setContexts(InteractionContextType.Guild)
    .addBooleanOption(privateOption),

  run(call: Call): Promise<Reply> {
    return show(call, 0);
  },

  async press(context: Context, [action, page]: readonly string[]): Promise<Reply> {
    const { interaction, services } = context;
    if (action === 'join') {
      join(services, requireBotInGuild(interaction), interaction.user.id);
      await freshenOwnGames(context);
      return { ...(await show(context, 'own')), text: rich`You have joined this server's board.` };
    }
    if (action !== 'leave') return show(context, action === 'page' ? Number(page) || 0 : 'own');
    leave(services, requireGuildId(interaction), interaction.user.id);
    return { text: rich`You are off this server's board.`, buttons: [JOIN_BUTTON] };
  },
};
