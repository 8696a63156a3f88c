import { SlashCommandBuilder } from 'discord.js';
import { hasJoined } from '../src/app/club/membership.js';
import { type Accounts, accountsTyped } from '../src/app/player/accounts.js';
import { forgetMember, linkAccount } from '../src/app/player/linking.js';
import { Failure } from '../src/base/problem.js';
import type { Call, Command, Context } from '../src/discord/command.js';
import { offering, otherSite } from '../src/discord/offers.js';
import { namedAccounts, ownAccounts, siteChoices } from '../src/discord/player.js';
import { namePrompt } from '../src/discord/prompt.js';
import { ONLINE_SITES } from '../src/games/sites.js';
import { linkReply } from '../src/view/replies/link.js';
import { OPEN_ACTIONS, openButton } from '../src/view/replies/openButtons.js';
import { progressText } from '../src/view/replies/progress.js';
import { type Reply, rich } from '../src/view/reply.js';

async function linkTo(
  { interaction, services, showProgress }: Context,
  account: Accounts[number],
): Promise<Reply> {
  const { guildId, user } = interaction;
  const { link, wasCodeMissed } = await linkAccount(services, user.id, account, (place) =>
    showProgress(progressText(account, { stage: 'waiting', place })),
  );
  return linkReply({
    site: link.site,
    name: link.name,
    code: link.proof?.code,
    wasMissed: wasCodeMissed,
    canJoin: guildId !== null && !hasJoined(services, guildId, user.id),
  });
}

function linkNamed(context: Context, account: Accounts[number]): Promise<Reply> {
  return offering(
    otherSite((label, { site, name }) => openButton(label, 'link', site, name)),
    () => linkTo(context, account),
  );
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
    return linkNamed(call, namedAccounts(call)[0]);
  },

  prompt: ([action]) => (action === OPEN_ACTIONS.ask ? namePrompt('Which account is yours?') : undefined),

  press(context: Context, [action, word, name]: readonly string[]): Promise<Reply> {
    const site = ONLINE_SITES.find((each) => each === word);
    if (action === OPEN_ACTIONS.ask) return linkNamed(context, accountsTyped(name, site)[0]);
    if (action === OPEN_ACTIONS.open) return linkTo(context, accountsTyped(name, site)[0]);
    const own = ownAccounts(context).find((each) => each.site === site);
    if (!own) throw new Failure({ kind: 'linkFirst' });
    return linkTo(context, own);
  },
};

export const unlink: Command = {
  definition: new SlashCommandBuilder()
    .setName('unlink')
    .setDescription('Delete all that the bot holds about you'),
  isPrivate: true,
  isUrgent: true,

  async run({ interaction, services }: Call): Promise<Reply> {
    return (await forgetMember(services, interaction.user.id))
      ? {
          text: rich`Your account, games, books, goal, week, drills and reminders are forgotten, and you are off every leaderboard and out of every class.`,
        }
      : { text: rich`The bot holds nothing about you, so there is nothing to forget.` };
  },
};
