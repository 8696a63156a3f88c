import { SlashCommandBuilder } from 'discord.js';
import { playerNameOf } from '../src/app/book/changeBook.js';
import { loadMember } from '../src/app/member.js';
import type { Accounts } from '../src/app/player/accounts.js';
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
import { offering, otherSite } from '../src/discord/offers.js';
import {
  attachedExtract,
  fetchSample,
  namedAccounts,
  promptedAccounts,
  siteChoices,
} from '../src/discord/player.js';
import { namePrompt } from '../src/discord/prompt.js';
import { accountsIn, sourceOf } from '../src/discord/reportSource.js';
import { ONLINE_SITES } from '../src/games/sites.js';
import { SPEEDS } from '../src/games/timeControl.js';
import { drillReply } from '../src/view/replies/drill.js';
import { OPEN_ACTIONS, openButton } from '../src/view/replies/openButtons.js';
import { prepGamesReply, prepPgnReply, prepReply } from '../src/view/replies/prep.js';
import type { Reply } from '../src/view/reply.js';

/** What an attachment's games may take in memory allows no more. */
const FILE_GAMES = 1000;

type Choices = Pick<PrepRequest, 'colour' | 'speed'>;

function choicesIn(colour: string | null, speed: string | null): Choices {
  return {
    colour: COLOURS.find((each) => each === colour) ?? 'white',
    speed: SPEEDS.find((each) => each === speed),
  };
}

async function show(context: Context, choices: Choices, opponent: PrepRequest['opponent']): Promise<Reply> {
  const { user, id } = context.interaction;
  const onDraft: PrepRequest['onDraft'] = (draft) => context.showDraft(prepReply(draft));
  return prepReply(
    await prepareMember(context.services, { userId: user.id, id, ...choices, opponent, onDraft }),
    id,
  );
}

function showOnSite(context: Context, choices: Choices, accounts: Accounts): Promise<Reply> {
  const window = { maxGames: DEFAULT_WINDOW, speed: choices.speed };
  return show(context, choices, (onStoredGames) => fetchSample(context, accounts, { window, onStoredGames }));
}

function showNamed(context: Context, choices: Choices, accounts: Accounts): Promise<Reply> {
  const { colour, speed = '' } = choices;
  return offering(
    otherSite((label, account) => openButton(label, 'prep', colour, speed, sourceOf([account]))),
    () => showOnSite(context, choices, accounts),
  );
}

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
    const { options } = call.interaction;
    const choices = choicesIn(options.getString('colour'), options.getString('speed'));
    const inFile = { maxGames: FILE_GAMES, speed: choices.speed };
    const extract = await attachedExtract(call, inFile, 'opponent');
    return extract
      ? show(call, choices, async () => extractSample(extract, inFile))
      : showNamed(call, choices, namedAccounts(call, 'opponent'));
  },

  prompt: ([action]) => (action === OPEN_ACTIONS.ask ? namePrompt('Who is your opponent?') : undefined),

  async press(context: Context, [action, ...state]: readonly string[]): Promise<Reply> {
    if (action === OPEN_ACTIONS.ask)
      return showNamed(context, choicesIn(state[0], null), promptedAccounts(context, state[1]));
    if (action === OPEN_ACTIONS.open)
      return showOnSite(context, choicesIn(state[0], state[1]), accountsIn(context, state[2]));
    const { interaction, services } = context;
    const userId = interaction.user.id;
    const member = loadMember(services, userId);
    const kept = keptPreparation(member, state[0]);
    if (action === 'drill') return drillReply(drillPreparation(services, member, kept));
    if (action !== 'pgn') return prepGamesReply(kept);
    return prepPgnReply(playerNameOf(services, userId), kept, preparationClashes(member, kept));
  },
};
