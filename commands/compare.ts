import { SlashCommandBuilder } from 'discord.js';
import type { Accounts } from '../src/app/player/accounts.js';
import { comparePlayers, type SampleSource } from '../src/app/reports/prep.js';
import { withOlderGames } from '../src/app/training/prep.js';
import type { Call, Command, Context } from '../src/discord/command.js';
import { offering, otherSite } from '../src/discord/offers.js';
import {
  fetchSample,
  ownAccounts,
  promptedAccounts,
  requestedSample,
  sampleAgainstFile,
  withSourceOptions,
} from '../src/discord/player.js';
import { namePrompt } from '../src/discord/prompt.js';
import { accountsIn, sourceOf } from '../src/discord/reportSource.js';
import { compareReply } from '../src/view/replies/compare.js';
import { OPEN_ACTIONS, openButton } from '../src/view/replies/openButtons.js';
import type { Reply } from '../src/view/reply.js';

async function show({ services, showDraft }: Context, sources: [SampleSource, SampleSource]): Promise<Reply> {
  const comparison = await comparePlayers(services, sources, {
    onDraft: (draft) => showDraft(compareReply(draft)),
    withOlder: (sample) => withOlderGames(services, sample),
  });
  return compareReply(comparison);
}

function orOtherSite(opponent: SampleSource): SampleSource {
  const buttonsFor = otherSite((label, account) => openButton(label, 'compare', sourceOf([account])));
  return (onStoredGames) => offering(buttonsFor, () => opponent(onStoredGames));
}

export const compare: Command = {
  definition: withSourceOptions(
    new SlashCommandBuilder()
      .setName('compare')
      .setDescription('Two repertoires on one map, and preparation for a game between them')
      .addStringOption((option) =>
        option
          .setName('opponent')
          .setDescription("The opponent's name, or their profile's address")
          .setRequired(true),
      )
      .addStringOption((option) =>
        option.setName('username').setDescription('Who is preparing; you, if you have used /link'),
      ),
  ),
  // Preparation is no use once the opponent has read it.
  isPrivate: true,

  run(call: Call): Promise<Reply> {
    const own: SampleSource = (onStoredGames) => sampleAgainstFile(call, { onStoredGames });
    const opponent: SampleSource = (onStoredGames) => requestedSample(call, 'opponent', { onStoredGames });
    // The button has room for one name.
    const isOwn = call.interaction.options.getString('username') === null;
    return show(call, [own, isOwn ? orOtherSite(opponent) : opponent]);
  },

  prompt: ([action]) => (action === OPEN_ACTIONS.ask ? namePrompt('Compare with whom?') : undefined),

  async press(context: Context, [action, name]: readonly string[]): Promise<Reply> {
    const gamesOf =
      (accounts: Accounts): SampleSource =>
      (onStoredGames) =>
        fetchSample(context, accounts, { onStoredGames });
    const opponent =
      action === OPEN_ACTIONS.ask
        ? orOtherSite(gamesOf(promptedAccounts(context, name)))
        : gamesOf(accountsIn(context, name));
    return show(context, [gamesOf(ownAccounts(context)), opponent]);
  },
};
