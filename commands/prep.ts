import { SlashCommandBuilder } from 'discord.js';
import { playerNameOf } from '../src/app/book/changeBook.js';
import { loadMember } from '../src/app/member.js';
import { extractSample } from '../src/app/player/fileSample.js';
import {
  drillPreparation,
  keptPreparation,
  type PrepRequest,
  prepareMember,
} from '../src/app/training/prep.js';
import { COLOURS } from '../src/chess/colour.js';
import { DEFAULT_WINDOW } from '../src/coach/player/window.js';
import { preparationClashes } from '../src/coach/prep/prep.js';
import { type Call, type Command, type Context, choicesOf } from '../src/discord/command.js';
import { attachedExtract, fetchSample, namedAccounts, siteChoices } from '../src/discord/player.js';
import { ONLINE_SITES } from '../src/games/sites.js';
import { SPEEDS } from '../src/games/timeControl.js';
import { drillReply } from '../src/view/replies/drill.js';
import { prepGamesReply, prepPgnReply, prepReply } from '../src/view/replies/prep.js';
import type { Reply } from '../src/view/reply.js';

/** What an attachment's games may take in memory allows no more. */
const FILE_GAMES = 1000;

export const prep: Command = {
  definition: new SlashCommandBuilder()
    .setName('prep')
    .setDescription('Get ready for an opponent: what they play, what to answer, and where they go wrong')
    .addStringOption((option) =>
      option.setName('opponent').setDescription("Their name, or their profile's address").setRequired(true),
    )
    .addStringOption((option) =>
      option
        .setName('colour')
        .setDescription('The colour that you will have')
        .setRequired(true)
        .addChoices(choicesOf(COLOURS)),
    )
    .addStringOption((option) =>
      option.setName('speed').setDescription('Only their games of this speed').addChoices(choicesOf(SPEEDS)),
    )
    .addStringOption((option) =>
      option.setName('site').setDescription('Where they play').addChoices(siteChoices(ONLINE_SITES)),
    )
    .addAttachmentOption((option) => option.setName('file').setDescription('A PGN file with their games')),
  isPrivate: true,

  async run(call: Call): Promise<Reply> {
    const { interaction, services, showDraft } = call;
    const { options, user, id } = interaction;
    const colour = COLOURS.find((each) => each === options.getString('colour')) ?? 'white';
    const speed = SPEEDS.find((each) => each === options.getString('speed'));
    const opponent: PrepRequest['opponent'] = async (onStoredGames) => {
      const inFile = { maxGames: FILE_GAMES, speed };
      const extract = await attachedExtract(call, inFile, 'opponent');
      if (extract) return extractSample(extract, inFile);
      return fetchSample(call, namedAccounts(call, 'opponent'), {
        window: { maxGames: DEFAULT_WINDOW, speed },
        onStoredGames,
      });
    };
    const onDraft: PrepRequest['onDraft'] = (draft) => showDraft(prepReply(draft));
    return prepReply(
      await prepareMember(services, { userId: user.id, id, colour, speed, opponent, onDraft }),
      id,
    );
  },

  async press({ interaction, services }: Context, [action, id]: readonly string[]): Promise<Reply> {
    const userId = interaction.user.id;
    const member = loadMember(services, userId);
    const kept = keptPreparation(member, id);
    if (action === 'drill') return drillReply(drillPreparation(services, member, kept));
    if (action !== 'pgn') return prepGamesReply(kept);
    return prepPgnReply(playerNameOf(services, userId), kept, preparationClashes(member, kept));
  },
};
