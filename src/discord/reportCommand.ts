import { SlashCommandBuilder } from 'discord.js';
import { type Choices, type Report, type Result, runReport } from '../app/reports.js';
import { storedSample } from '../app/siteSample.js';
import { COLOURS } from '../chess/colour.js';
import { DEFAULT_WINDOW, PERIOD_NAMES } from '../coach/sample.js';
import { STYLES } from '../coach/suggest/merit.js';
import { SPEEDS } from '../games/timeControl.js';
import { line, type Reply } from '../view/reply.js';
import { type Call, type Command, type Context, privateOption } from './command.js';
import { fetchSample, playerName } from './player.js';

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
      option.setName('username').setDescription('A Lichess name; yours, if you have used /link'),
    );
  for (const key of OPTION_NAMES.filter((each) => each !== 'style' || hasStyle)) {
    const choices = OPTIONS[key].values.map((value) => ({ name: value, value }));
    builder.addStringOption((option) =>
      option.setName(key).setDescription(OPTIONS[key].description).addChoices(choices),
    );
  }
  return builder.addBooleanOption(privateOption);
}

/** The slash command for a report on one player. A button holds all that its page needs, so it outlives a restart. */
export function reportCommand(report: Report): Command {
  return {
    definition: definitionOf(report),

    async run(call: Call): Promise<Reply> {
      const name = playerName(call);
      const choices = choicesFrom((option) => call.interaction.options.getString(option));
      const state = [name, ...OPTION_NAMES.map((option) => choices[option] ?? '')];
      const replyOf = ({ pages: [first, ...others] }: Result): Reply => ({
        ...first.reply(),
        buttons: others.map(({ id, label }) => ({ label, command: report.name, state: [id, ...state] })),
      });
      const { model, analyst } = call.services;
      const sample = await fetchSample(call, name, choices);
      return replyOf(
        await runReport(report, model(), analyst, sample, choices, (draft) => call.showDraft(replyOf(draft))),
      );
    },

    async press({ services }: Context, [id, name, ...values]: readonly string[]): Promise<Reply> {
      const choices = choicesFrom((option) => values[OPTION_NAMES.indexOf(option)]);
      const { pages } = report.run(
        services.model(),
        services.analyst.sampleWithEvals(storedSample(services, name, choices)),
        choices,
      );
      return (
        pages.find((page) => page.id === id)?.reply() ?? {
          text: line`Newer games have changed this report, so ask for it again.`,
        }
      );
    },
  };
}
