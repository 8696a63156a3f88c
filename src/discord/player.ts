import type { SlashCommandOptionsOnlyBuilder } from 'discord.js';
import { accountsOf, freshenGames } from '../app/member.js';
import { type Accounts, accountsTyped, SITE_CHOICES, type SiteChoice } from '../app/player/accounts.js';
import { extractSample } from '../app/player/fileSample.js';
import { type SampleRequest, syncedSample } from '../app/player/siteSample.js';
import { Failure, isFailure } from '../base/problem.js';
import { MIN_REPORT_GAMES, NO_GAMES, type Sample } from '../coach/player/sample.js';
import { USUAL_WINDOW, type Window } from '../coach/player/window.js';
import type { Extract } from '../games/extract.js';
import { SITES } from '../games/sites.js';
import { progressText } from '../view/replies/progress.js';
import { readAttachment } from './attachment.js';
import { type Call, type Context, privateOption } from './command.js';

type More = Partial<Pick<SampleRequest, 'window' | 'freshMs' | 'onStoredGames'>>;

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
  return accountsOf(services, interaction.user.id);
}

/** The player in the option, or else the caller; none if they have not linked. */
export function namedAccounts(call: Call, option: string = 'username'): Accounts {
  const typed = call.interaction.options.getString(option);
  const choice = chosenSite(call);
  const own = ownAccounts(call);
  if (typed !== null) return accountsTyped(typed, choice, own);
  return choice === undefined || choice === 'both' ? own : own.filter(({ site }) => site === choice);
}

/** A name from a prompt, which has no option for the site, is looked for where the caller plays. */
export function promptedAccounts(context: Context, typed: string): Accounts {
  return accountsTyped(typed, ownAccounts(context).at(0)?.site);
}

function progressFor({ showProgress }: Context): SampleRequest['onProgress'] {
  return (account, progress) => showProgress(progressText(account, progress));
}

export function fetchSample(
  context: Context,
  accounts: Accounts,
  more: More = {},
): Promise<Sample & { accounts: Accounts }> {
  if (accounts.length === 0) throw new Failure({ kind: 'notLinked' });
  return syncedSample(context.services, {
    accounts,
    window: USUAL_WINDOW,
    onProgress: progressFor(context),
    ...more,
  });
}

/** The games of the player in the option, if a file is attached. */
export async function attachedExtract(
  call: Call,
  window: Window,
  option: string = 'username',
): Promise<Extract | undefined> {
  const { options } = call.interaction;
  const attachment = options.getAttachment('file');
  return attachment
    ? readAttachment(call, attachment, options.getString(option) ?? undefined, window)
    : undefined;
}

/** From the attached file, or else from the sites. */
export async function requestedSample(
  call: Call,
  option: string = 'username',
  more: More = {},
): Promise<Sample> {
  const extract = await attachedExtract(call, USUAL_WINDOW, option);
  return extract
    ? extractSample(extract, USUAL_WINDOW)
    : fetchSample(call, namedAccounts(call, option), more);
}

/**
 * For whoever prepares, when an attached file may be the opponent's alone. A linked caller has their
 * account; anybody else is looked for in the file first.
 */
export async function sampleAgainstFile(call: Call, more: More): Promise<Sample> {
  const { options } = call.interaction;
  const isNamed = options.getString('username') !== null;
  if (!options.getAttachment('file') || (!isNamed && ownAccounts(call).length > 0))
    return fetchSample(call, namedAccounts(call), more);
  const inFile = await requestedSample(call).catch((error: unknown) => {
    if (!isFailure(error, 'notInFile') || !isNamed) throw error;
    return NO_GAMES;
  });
  const isEnough = inFile.games.length >= MIN_REPORT_GAMES;
  return isEnough || !isNamed ? inFile : fetchSample(call, namedAccounts(call), more);
}

export function freshenOwnGames(context: Context): Promise<void> {
  return freshenGames(context.services, context.interaction.user.id, progressFor(context));
}
