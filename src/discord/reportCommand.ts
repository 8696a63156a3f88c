import { SlashCommandBuilder } from 'discord.js';
import { goalOf } from '../../db/goals.js';
import type { Accounts } from '../app/accounts.js';
import { goalProgress } from '../app/club/board.js';
import { extractSample } from '../app/fileSample.js';
import { type Choices, type Report, type Result, runReport } from '../app/reports.js';
import { COLOURS } from '../chess/colour.js';
import type { Sample } from '../coach/sample.js';
import { STYLES } from '../coach/suggest/merit.js';
import { DEFAULT_WINDOW, PERIOD_NAMES } from '../coach/window.js';
import { SPEEDS } from '../games/timeControl.js';
import { goalAside } from '../view/replies/goal.js';
import { line, type Reply } from '../view/reply.js';
import type { Call, Command, Context } from './command.js';
import { attachedExtract, fetchSample, namedAccounts, ownAccounts, withSourceOptions } from './player.js';
import { keepUpload, sampleFrom, sourceOf } from './reportSource.js';

/** In the order in which a button's id holds them. */
const OPTIONS = {
  colour: { values: COLOURS, description: 'Only games with this colour' },
  speed: { values: SPEEDS, description: 'Only games of this speed' },
  period: { values: PERIOD_NAMES, description: 'Only this much before the newest game' },
  style: { values: STYLES, description: 'Close to what you know, or a stretch' },
};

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

function definitionOf({ name, description, hasStyle }: Report): Command['definition'] {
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

/** The caller's own report, if it shows goals, comes with theirs. */
function withGoal(context: Context, report: Report, accounts: Accounts, reply: Reply): Reply {
  const { interaction, services } = context;
  const own = ownAccounts(context);
  const isOwn = accounts.every(({ site, id }) => own.some((link) => link.site === site && link.id === id));
  const goal = report.showsGoal && isOwn ? goalOf(services.db, interaction.user.id) : undefined;
  if (!goal) return reply;
  return { ...reply, ...goalAside(goalProgress(services, goal, own)) };
}

async function run(report: Report, call: Call): Promise<Reply> {
  const { model, analyst } = call.services;
  const choices = choicesFrom((option) => call.interaction.options.getString(option));
  const replyOf = ({ pages: [first, ...others] }: Result, source: string): Reply => {
    const state = [source, ...OPTION_NAMES.map((option) => choices[option] ?? '')];
    const reply = first.reply();
    const pages = others.map(({ id, label }) => ({ label, command: report.name, state: [id, ...state] }));
    return { ...reply, buttons: [...(reply.buttons ?? []), ...pages] };
  };
  const reportOn = async (sample: Sample, source: () => string): Promise<Reply> => {
    const showDraft = (draft: Result): void => call.showDraft(replyOf(draft, source()));
    return replyOf(await runReport(report, model(), call.services, sample, choices, showDraft), source());
  };

  const extract = await attachedExtract(call, choices);
  if (extract) return reportOn(extractSample(extract, choices), () => keepUpload(call, extract));
  const asked = namedAccounts(call);
  const sample = await fetchSample(call, asked, {
    window: choices,
    onStoredGames: (first) =>
      call.showDraft(replyOf(report.run(model(), analyst.sampleWithEvals(first), choices), sourceOf(asked))),
  });
  return withGoal(call, report, sample.accounts, await reportOn(sample, () => sourceOf(sample.accounts)));
}

async function press(
  report: Report,
  context: Context,
  [id, source, ...values]: readonly string[],
): Promise<Reply> {
  const { model, analyst } = context.services;
  const choices = choicesFrom((option) => values[OPTION_NAMES.indexOf(option)]);
  const sample = sampleFrom(context, source, choices);
  const pages = sample ? report.run(model(), analyst.sampleWithEvals(sample), choices).pages : [];
  return (
    pages.find((page) => page.id === id)?.reply() ?? {
      text: line`This report is out of date, so ask for it again.`,
    }
  );
}

/** The slash command for a report on one player. A button holds all that its page needs, so it outlives a restart. */
export function reportCommand(report: Report): Command {
  return {
    definition: definitionOf(report),
    run: (call) => run(report, call),
    press: (context, state) => press(report, context, state),
  };
}
