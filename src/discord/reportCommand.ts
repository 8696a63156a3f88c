import { SlashCommandBuilder } from 'discord.js';
import { extractSample } from '../app/player/fileSample.js';
import { keepUpload } from '../app/player/keptUploads.js';
import { type Choices, draftOf, type Report, runReport } from '../app/reports/reports.js';
import { goalStatusAbout } from '../app/training/goal.js';
import { COLOURS } from '../chess/colour.js';
import type { Advice } from '../coach/player/coachedPlayer.js';
import type { Sample } from '../coach/player/sample.js';
import { DEFAULT_WINDOW, PERIOD_NAMES } from '../coach/player/window.js';
import { STYLES } from '../coach/suggest/merit.js';
import { SPEEDS } from '../games/timeControl.js';
import { goalAside } from '../view/replies/goal.js';
import type { PagesOf } from '../view/reply.js';
import { type Reply, rich } from '../view/reply.js';
import type { Call, Command, Context } from './command.js';
import { attachedExtract, fetchSample, namedAccounts, withSourceOptions } from './player.js';
import { sampleFrom, sourceOf, uploadSource } from './reportSource.js';

/** In the order in which a button's id holds them. */
const OPTIONS = {
  colour: { values: COLOURS, description: 'Only games with this colour' },
  speed: { values: SPEEDS, description: 'Only games of this speed' },
  period: { values: PERIOD_NAMES, description: 'Only this much before the newest game' },
  style: { values: STYLES, description: 'Close to what you know, or a stretch' },
};

interface Offered<T extends Advice> {
  readonly report: Report<T>;
  readonly pagesOf: PagesOf<T>;
}

type OptionName = keyof typeof OPTIONS;

const OPTION_NAMES = Object.keys(OPTIONS) as OptionName[];

function choicesFrom(chosen: (name: OptionName) => string | null | undefined): Choices {
  return {
    maxGames: DEFAULT_WINDOW,
    colour: COLOURS.find((each) => each === chosen('colour')),
    speed: SPEEDS.find((each) => each === chosen('speed')),
    period: PERIOD_NAMES.find((each) => each === chosen('period')),
    style: STYLES.find((each) => each === chosen('style')),
  };
}

function definitionOf({ name, description, hasStyle }: Report<Advice>): Command['definition'] {
  const builder = new SlashCommandBuilder()
    .setName(name)
    .setDescription(description)
    .addStringOption((option) =>
      option
        .setName('username')
        .setDescription('A name on Lichess, on Chess.com or in the file; yours, if you have used /link'),
    );
  for (const key of OPTION_NAMES.filter((each) => each !== 'style' || hasStyle)) {
    const choices = OPTIONS[key].values.map((value) => ({ name: value, value }));
    builder.addStringOption((option) =>
      option.setName(key).setDescription(OPTIONS[key].description).addChoices(choices),
    );
  }
  return withSourceOptions(builder);
}

function replyOf<T extends Advice>(
  { services }: Context,
  { report, pagesOf }: Offered<T>,
  values: T,
  state: readonly string[],
): Reply {
  const [first, ...others] = pagesOf(values, services.model());
  const reply = first.reply();
  const pages = others.map(({ id, label }) => ({ label, command: report.name, state: [id, ...state] }));
  return { ...reply, buttons: [...(reply.buttons ?? []), ...pages] };
}

async function run<T extends Advice>(offered: Offered<T>, call: Call): Promise<Reply> {
  const { report } = offered;
  const { interaction, services, showDraft } = call;
  const choices = choicesFrom((option) => interaction.options.getString(option));
  const replyTo = (values: T, source: string): Reply =>
    replyOf(call, offered, values, [source, ...OPTION_NAMES.map((option) => choices[option] ?? '')]);
  const reportOn = async (sample: Sample, source: string): Promise<Reply> =>
    replyTo(
      await runReport(report, services, sample, choices, (draft) => showDraft(replyTo(draft, source))),
      source,
    );

  const extract = await attachedExtract(call, choices);
  if (extract) {
    keepUpload(services, interaction.id, interaction.user.id, extract);
    return reportOn(extractSample(extract, choices), uploadSource(interaction.id));
  }
  const asked = namedAccounts(call);
  const sample = await fetchSample(call, asked, {
    window: choices,
    onStoredGames: (stored) =>
      showDraft(replyTo(draftOf(report, services, stored, choices), sourceOf(asked))),
  });
  const reply = await reportOn(sample, sourceOf(sample.accounts));
  const goal = report.showsGoal && goalStatusAbout(services, interaction.user.id, sample.accounts);
  return goal ? { ...reply, ...goalAside(goal.progress) } : reply;
}

async function press<T extends Advice>(
  { report, pagesOf }: Offered<T>,
  context: Context,
  [id, source, ...values]: readonly string[],
): Promise<Reply> {
  const { services } = context;
  const choices = choicesFrom((option) => values[OPTION_NAMES.indexOf(option)]);
  const sample = sampleFrom(context, source, choices);
  const pages = sample ? pagesOf(await runReport(report, services, sample, choices), services.model()) : [];
  return (
    pages.find((page) => page.id === id)?.reply() ?? {
      text: rich`This report is out of date, so ask for it again.`,
    }
  );
}

/** The slash command for a report on one player. A button holds all that its page needs, so it outlives a restart. */
export function reportCommand<T extends Advice>(report: Report<T>, pagesOf: PagesOf<T>): Command {
  return {
    definition: definitionOf(report),
    run: (call) => run({ report, pagesOf }, call),
    press: (context, state) => press({ report, pagesOf }, context, state),
  };
}
