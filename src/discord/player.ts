import type { SlashCommandOptionsOnlyBuilder } from 'discord.js';
import { linksOf } from '../../db/links.js';
import { type Accounts, accountsTyped, SITE_CHOICES, type SiteChoice } from '../app/accounts.js';
import { refreshAccount } from '../app/club/upkeep.js';
import { extractSample } from '../app/fileSample.js';
import { type SampleRequest, syncedSample } from '../app/siteSample.js';
import { MIN_REPORT_GAMES, type Sample } from '../coach/sample.js';
import type { Window } from '../coach/window.js';
import { DEFAULT_WINDOW } from '../coach/window.js';
import type { Extract } from '../games/extract.js';
import { SITES } from '../games/sites.js';
import { Failure, problemOf } from '../problem.js';
import { progressLine } from '../view/replies/progress.js';
import { readAttachment } from './attachment.js';
import { type Call, type Context, privateOption } from './command.js';

type More = Partial<Pick<SampleRequest, 'window' | 'freshMs' | 'onStoredGames'>>;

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
  const extract = await attachedExtract(call, WINDOW, option);
  return extract ? extractSample(extract, WINDOW) : fetchSample(call, namedAccounts(call, option), more);
}

/** Several players' games, which wait their turns together. `onDraft` gets what is at hand if some are slow. */
export function requestedSamples(
  call: Call,
  options: readonly string[],
  onDraft: (samples: Sample[]) => void,
): Promise<Sample[]> {
  const atHand = new Map<string, Sample>();
  const keep = (option: string, sample: Sample): void => {
    atHand.set(option, sample);
    const samples = options.flatMap((each) => atHand.get(each) ?? []);
    const isLoading = samples.some(({ shortfall }) => shortfall?.kind === 'stillLoading');
    const areEnough = samples.every(({ played }) => played.length >= MIN_REPORT_GAMES);
    if (samples.length === options.length && isLoading && areEnough) onDraft(samples);
  };
  return Promise.all(
    options.map(async (option) => {
      const sample = await requestedSample(call, option, { onStoredGames: (stored) => keep(option, stored) });
      keep(option, sample);
      return sample;
    }),
  );
}

/** For commands that can do with the games already stored: waits for new ones only while that is quick. */
export function freshenOwnGames(context: Context): Promise<void> {
  const accounts = ownAccounts(context);
  if (accounts.length === 0) return Promise.resolve();
  return new Promise((resolve, reject) => {
    const goOn = (): void => {
      for (const account of accounts) void refreshAccount(context.services, account);
      resolve();
    };
    fetchSample(context, accounts, { onStoredGames: goOn }).then(
      () => resolve(),
      (error: unknown) => (problemOf(error) ? resolve() : reject(error)),
    );
  });
}
