import type { SlashCommandOptionsOnlyBuilder } from 'discord.js';
import { linksOf } from '../../db/links.js';
import { type Accounts, accountsTyped, SITE_CHOICES, type SiteChoice } from '../app/accounts.js';
import { extractSample } from '../app/fileSample.js';
import { type SampleRequest, syncedSample } from '../app/siteSample.js';
import { DEFAULT_WINDOW, type Sample } from '../coach/sample.js';
import { type Extract, extractPlayer } from '../games/extract.js';
import { SITES } from '../games/sites.js';
import { Failure } from '../problem.js';
import { progressLine } from '../view/replies/progress.js';
import { attachedGames } from './attachment.js';
import { type Call, type Context, privateOption } from './command.js';

type More = Partial<Pick<SampleRequest, 'window' | 'freshMs' | 'onFirstGames'>>;

const WINDOW = { maxGames: DEFAULT_WINDOW };

export function siteChoices(sites: readonly SiteChoice[]): { name: string; value: string }[] {
  return sites.map((value) => ({ name: value === 'both' ? 'Both' : SITES[value].name, value }));
}

/** The last options of a command about a player: where their games come from, and who sees the reply. */
export function withSourceOptions(builder: SlashCommandOptionsOnlyBuilder): SlashCommandOptionsOnlyBuilder {
  return builder
    .addStringOption((option) =>
      option
        .setName('site')
        .setDescription('Where the games are; for yourself, all that you have linked')
        .addChoices(siteChoices(SITE_CHOICES)),
    )
    .addAttachmentOption((option) =>
      option
        .setName('file')
        .setDescription('A PGN file to read instead; give your name in it as the username'),
    )
    .addBooleanOption(privateOption);
}

function chosenSite({ interaction }: Call): SiteChoice | undefined {
  return SITE_CHOICES.find((each) => each === interaction.options.getString('site'));
}

export function ownAccounts({ interaction, services }: Context): Accounts {
  return linksOf(services.db, interaction.user.id);
}

/** The player in the option, or else the caller; none if they have not linked. */
export function namedAccounts(call: Call, option: string = 'username'): Accounts {
  const [typed, choice, own] = [
    call.interaction.options.getString(option),
    chosenSite(call),
    ownAccounts(call),
  ];
  if (typed !== null) return accountsTyped(typed, choice, own);
  return own.filter(({ site }) => site === (choice === 'both' ? site : (choice ?? site)));
}

export function fetchSample(
  { services, showProgress }: Context,
  accounts: Accounts,
  more: More = {},
): Promise<Sample & { accounts: Accounts }> {
  if (accounts.length === 0) throw new Failure({ kind: 'notLinked' });
  return syncedSample(services, {
    accounts,
    window: WINDOW,
    onProgress: (account, progress) => showProgress(progressLine(account, progress)),
    ...more,
  });
}

/** The games of the player in the option, if a file is attached. */
export async function attachedExtract(call: Call, option: string = 'username'): Promise<Extract | undefined> {
  const { options } = call.interaction;
  const attachment = options.getAttachment('file');
  if (!attachment) return undefined;
  return extractPlayer(
    () => attachedGames(attachment, call.services.settings.DISCORD_API_URL),
    options.getString(option) ?? undefined,
  );
}

/** From the attached file, or else from the sites. */
export async function requestedSample(
  call: Call,
  option: string = 'username',
  more: More = {},
): Promise<Sample> {
  const extract = await attachedExtract(call, option);
  return extract ? extractSample(extract, WINDOW) : fetchSample(call, namedAccounts(call, option), more);
}

/** For commands that can do with the games already stored, if a site fails. */
export async function fetchOwnGames(context: Context): Promise<void> {
  try {
    await fetchSample(context, ownAccounts(context));
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
  }
}
