import { SlashCommandBuilder } from 'discord.js';
import type { Accounts } from '../app/player/accounts.js';
import { extractSample } from '../app/player/fileSample.js';
import { findingStore } from '../app/player/findings.js';
import { keepUpload } from '../app/player/uploadReader.js';
import { draftOf, type Report, type ReportOptions, runReport } from '../app/reports/reports.js';
import { goalStatusAbout } from '../app/training/goal.js';
import { COLOURS } from '../chess/colour.js';
import type { Sample } from '../coach/player/sample.js';
import { DEFAULT_WINDOW, PERIOD_NAMES } from '../coach/player/window.js';
import { STYLES } from '../coach/suggest/merit.js';
import { SPEEDS } from '../games/timeControl.js';
import { goalAside } from '../view/replies/goal.js';
import { OPEN_ACTIONS, openButton } from '../view/replies/openButtons.js';
import type { PagesOf, Reply } from '../view/reply.js';
import type { Call, Command, Context } from './command.js';
import { choicesOf } from './command.js';
import { offering, otherSite } from './offers.js';
import { firstPage, type PageOrigin, pageWithId, withOrigin } from './pages.js';
import { attachedExtract, fetchSample, namedAccounts, withSourceOptions } from './player.js';
import { accountsIn, sampleFrom, sourceOf, uploadSource } from './reportSource.js';

/** In the order in which a button's id holds them. */
const OPTIONS = {
  colour: { values: COLOURS, description: 'Only games with this colour' },
  speed: { values: SPEEDS, description: 'Only games of this speed' },
  period: { values: PERIOD_NAMES, description: 'Only this much before the newest game' },
  style: { values: STYLES, description: 'Close to what you know, or a stretch' },
};

/** Answers a button that does more than open a page; nothing for any other. */
type Action<T> = (
  context: Context,
  id: string,
  subject: { readonly name: string; readonly make: () => Promise<T> },
) => Promise<Reply | undefined>;

interface Offered<T> {
  readonly report: Report<T>;
  readonly pagesOf: PagesOf<T>;
  readonly act?: Action<T>;
}

type OptionName = keyof typeof OPTIONS;

const OPTION_NAMES = Object.keys(OPTIONS) as OptionName[];

function optionsFrom(chosen: (name: OptionName) => string | null | undefined): ReportOptions {
  return {
    maxGames: DEFAULT_WINDOW,
    colour: COLOURS.find((each) => each === chosen('colour')),
    speed: SPEEDS.find((each) => each === chosen('speed')),
    period: PERIOD_NAMES.find((each) => each === chosen('period')),
    style: STYLES.find((each) => each === chosen('style')),
  };
}

function definitionOf({ name, description, hasStyle }: Report<unknown>): Command['definition'] {
  const builder = new SlashCommandBuilder()
    .setName(name)
    .setDescription(description)
    .addStringOption((option) =>
      option
        .setName('username')
        .setDescription('A name on Lichess, on Chess.com or in the file; yours, if you have used /link'),
    );
  for (const key of OPTION_NAMES.filter((each) => each !== 'style' || hasStyle)) {
    const choices = choicesOf(OPTIONS[key].values);
    builder.addStringOption((option) =>
      option.setName(key).setDescription(OPTIONS[key].description).addChoices(choices),
    );
  }
  return withSourceOptions(builder);
}

function originOf({ name }: Report<unknown>, source: string, options: ReportOptions): PageOrigin {
  return { command: name, state: [source, ...OPTION_NAMES.map((option) => options[option] ?? '')] };
}

/** Each draft costs a report and a picture. */
const DRAFT_EVERY_MS = 10_000;

function replyOf<T>(
  { report, pagesOf }: Offered<T>,
  { services }: Context,
  values: T,
  source: string,
  options: ReportOptions,
): Reply {
  return firstPage(pagesOf(values, services.model()), originOf(report, source, options));
}

async function reportOn<T>(
  offered: Offered<T>,
  context: Context,
  sample: Sample,
  source: string,
  options: ReportOptions,
): Promise<Reply> {
  const { interaction, services, showDraft } = context;
  const { report } = offered;
  const store = findingStore(
    services,
    interaction.user.id,
    originOf(report, source, options).state.join(),
    false,
  );
  let draftDueMs = 0;
  const onWork = async (draft: () => Promise<T>): Promise<void> => {
    if (performance.now() < draftDueMs) return;
    draftDueMs = performance.now() + DRAFT_EVERY_MS;
    showDraft(replyOf(offered, context, await draft(), source, options));
  };
  const values = await runReport(report, services, sample, options, { onWork, store });
  return replyOf(offered, context, values, source, options);
}

async function reportOnAccounts<T>(
  offered: Offered<T>,
  context: Context,
  asked: Accounts,
  options: ReportOptions,
): Promise<Reply> {
  const { interaction, services, showDraft } = context;
  const { report } = offered;
  const synced = await fetchSample(context, asked, {
    window: options,
    onStoredGames: (stored) =>
      draftOf(report, services, stored, options).then((draft) =>
        showDraft(replyOf(offered, context, draft, sourceOf(asked), options)),
      ),
  });
  const { accounts } = synced;
  const reply = await reportOn(offered, context, synced, sourceOf(accounts), options);
  const goal = report.showsGoal && goalStatusAbout(services, interaction.user.id, accounts);
  return goal ? { ...reply, ...goalAside(goal.goal) } : reply;
}

async function run<T>(offered: Offered<T>, call: Call): Promise<Reply> {
  const { interaction, services } = call;
  const { report } = offered;
  const options = optionsFrom((option) => interaction.options.getString(option));
  const extract = await attachedExtract(call, options);
  if (extract) {
    keepUpload(services, interaction.id, interaction.user.id, extract);
    return reportOn(offered, call, extractSample(extract, options), uploadSource(interaction.id), options);
  }
  return offering(
    otherSite((label, account) =>
      openButton(label, report.name, ...originOf(report, sourceOf([account]), options).state),
    ),
    () => reportOnAccounts(offered, call, namedAccounts(call), options),
  );
}

async function press<T>(
  offered: Offered<T>,
  context: Context,
  [id, source, ...options]: readonly string[],
): Promise<Reply> {
  const { report, pagesOf, act } = offered;
  const { services } = context;
  const reportOptions = optionsFrom((option) => options[OPTION_NAMES.indexOf(option)]);
  if (id === OPEN_ACTIONS.open)
    return reportOnAccounts(offered, context, accountsIn(context, source), reportOptions);
  const origin = originOf(report, source, reportOptions);
  const sample = await sampleFrom(context, source, reportOptions);
  if (!sample) return pageWithId([], id, origin);
  const store = findingStore(
    services,
    context.interaction.user.id,
    origin.state.join(),
    report.scan === 'needed',
  );
  const make = (): Promise<T> => runReport(report, services, sample, reportOptions, { store });
  const done = await act?.(context, id, { name: sample.name, make });
  return done ? withOrigin(done, origin) : pageWithId(pagesOf(await make(), services.model()), id, origin);
}

/** The slash command for a report on one player. A button holds all that its page needs, so it outlives a restart. */
export function reportCommand<T>(report: Report<T>, pagesOf: PagesOf<T>, act?: Action<T>): Command {
  return {
    definition: definitionOf(report),
    isPrivate: report.isPrivate,
    run: (call) => run({ report, pagesOf }, call),
    press: (context, state) => press({ report, pagesOf, act }, context, state),
  };
}
