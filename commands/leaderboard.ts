import { InteractionContextType, SlashCommandBuilder } from 'discord.js';
import { isOnBoard, joinBoard, leaveBoard } from '../db/boards.js';
import { type Guild, guildOf } from '../db/guilds.js';
import { linksOf } from '../db/links.js';
import { rankedLinks, storedBoard } from '../src/app/club/board.js';
import { MIN_BOARD_GAMES } from '../src/coach/leaderboard/form.js';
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
import { Failure } from '../src/problem.js';
import { joined } from '../src/view/lineWords.js';
import {
  type BoardView,
  boardButton,
  countedGames,
  JOIN_BUTTON,
  leaderboardReply,
} from '../src/view/replies/leaderboard.js';
import { TROUBLE_LINES } from '../src/view/replies/setup.js';
import { code, type Line, line, type Reply } from '../src/view/reply.js';

/** A large board is not checked whole here, but the weekly post checks it. */
const MEMBER_CHECK_MS = 1500;

const LEAVE_BUTTON = boardButton('Leave the board', 'leave');

/** Why a member of the board has no row. */
function absenceOf({ interaction, services }: Context, guild: Guild): Line {
  const userId = interaction.user.id;
  if (rankedLinks(services.db, guild).some(([link]) => link.userId === userId))
    return line`You get a row once you have ${MIN_BOARD_GAMES} ${countedGames(guild.speed)}.`;
  return linksOf(services.db, userId).some(({ isProven }) => isProven || !guild.needsProof)
    ? line`Your account cannot be ranked here at present; an admin of this server may know why.`
    : line`You get a row once you have proved your account with ${code('/link')}.`;
}

/** Only buttons, whose replies are private, say where the caller stands with the board. */
async function show(context: Context, page: BoardView['page']): Promise<Reply> {
  const { interaction, services } = context;
  const guild = guildOf(services.db, requireGuildId(interaction));
  await dropDeparted(interaction.client, services.db, guild.id, Date.now() + MEMBER_CHECK_MS);
  const board = await storedBoard(services, guild, Date.now());
  const callerId = interaction.user.id;
  const isMember = isOnBoard(services.db, guild.id, callerId);
  const notes = [
    ...(isMember && !board.rows.some(({ id }) => id === callerId) ? [absenceOf(context, guild)] : []),
    ...(guild.trouble && isAdmin(interaction) ? [TROUBLE_LINES[guild.trouble.kind]] : []),
  ];
  const { cards, buttons = [] } = leaderboardReply(board, {
    title: 'Opening fitness in this server',
    speed: guild.speed,
    page,
    callerId,
  });
  const forCaller = isMember ? LEAVE_BUTTON : JOIN_BUTTON;
  return {
    cards,
    buttons: [...buttons, ...(interaction.isButton() ? [forCaller] : [JOIN_BUTTON, LEAVE_BUTTON])],
    aside: notes.length > 0 ? joined(notes, ' ') : undefined,
  };
}

async function join(context: Context): Promise<Reply> {
  const { interaction, services } = context;
  const guildId = requireBotInGuild(interaction);
  if (linksOf(services.db, interaction.user.id).length === 0) throw new Failure({ kind: 'linkFirst' });
  joinBoard(services.db, guildId, interaction.user.id, Date.now());
  await freshenOwnGames(context);
  return { ...(await show(context, 'own')), text: line`You have joined this server's board.` };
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
    if (action === 'join') return join(context);
    if (action !== 'leave') return show(context, action === 'page' ? Number(page) || 0 : 'own');
    leaveBoard(context.services.db, requireGuildId(context.interaction), context.interaction.user.id);
    return { text: line`You are off this server's board.`, buttons: [JOIN_BUTTON] };
  },
};
