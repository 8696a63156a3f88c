import { SlashCommandBuilder } from 'discord.js';
import type { NamedAccount } from '../db/accounts.js';
import { isOnBoard } from '../db/boards.js';
import { linkOn, linksOf } from '../db/links.js';
import { linkAccount } from '../src/app/club/linking.js';
import { refreshAccount } from '../src/app/club/upkeep.js';
import type { Call, Command, Context } from '../src/discord/command.js';
import { namedAccounts, siteChoices } from '../src/discord/player.js';
import { ONLINE_SITES } from '../src/games/sites.js';
import { Failure } from '../src/problem.js';
import { linkReply } from '../src/view/replies/link.js';
import { progressLine } from '../src/view/replies/progress.js';
import type { Reply } from '../src/view/reply.js';

async function linkTo(
  { interaction, services, showProgress }: Context,
  account: NamedAccount,
): Promise<Reply> {
  const [{ guildId, user }, { site }] = [interaction, account];
  const oldCode = linkOn(services.db, user.id, site)?.proof?.code;
  const linked = await linkAccount(services, user.id, account, (place) =>
    showProgress(progressLine(account, { stage: 'waiting', place })),
  );
  // The games arrive while the player is busy with their profile.
  void refreshAccount(services, linked);
  return linkReply({
    site,
    name: linked.name,
    code: linked.proof?.code,
    wasMissed: linked.proof?.code === oldCode,
    canJoin: guildId !== null && !isOnBoard(services.db, guildId, user.id),
  });
}

export const link: Command = {
  definition: new SlashCommandBuilder()
    .setName('link')
    .setDescription('Save your chess account, and prove that it is yours')
    .addStringOption((option) =>
      option
        .setName('username')
        .setDescription("Your name there, or your profile's address")
        .setRequired(true),
    )
    .addStringOption((option) =>
      option
        .setName('site')
        .setDescription('Lichess, unless you say otherwise')
        .addChoices(siteChoices(ONLINE_SITES)),
    ),
  isPrivate: true,

  run(call: Call): Promise<Reply> {
    return linkTo(call, namedAccounts(call)[0]);
  },

  press(context: Context, [, site]: readonly string[]): Promise<Reply> {
    const own = linksOf(context.services.db, context.interaction.user.id).find((each) => each.site === site);
    if (!own) throw new Failure({ kind: 'linkFirst' });
    return linkTo(context, own);
  },
};
