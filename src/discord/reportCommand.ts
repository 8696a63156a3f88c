import { SlashCommandBuilder } from 'discord.js';
import { linkOf } from '../../db/links.js';
import type { Report } from '../app/reports.js';
import { syncedSample } from '../app/siteSample.js';
import { DEFAULT_WINDOW, type Sample, type Window } from '../coach/sample.js';
import { SPEEDS } from '../games/timeControl.js';
import { Failure } from '../problem.js';
import { parseUsername } from '../sites/username.js';
import { progressLine } from '../view/replies/progress.js';
import type { Reply } from '../view/reply.js';
import type { Call, Command } from './command.js';

export function fetchSample(
  { services, showProgress }: Call,
  name: string,
  window: Window = { maxGames: DEFAULT_WINDOW },
): Promise<Sample> {
  return syncedSample(services, name, window, (progress) => showProgress(progressLine(name, progress)));
}

function playerName({ interaction, services }: Call): string {
  const typed = interaction.options.getString('username');
  const name =
    typed === null ? linkOf(services.db, interaction.user.id, 'lichess')?.name : parseUsername(typed);
  if (name === undefined) throw new Failure({ kind: 'notLinked' });
  return name;
}

/** The slash command for a report on one player: the caller, unless another is named. */
export function reportCommand(report: Report): Command {
  return {
    definition: new SlashCommandBuilder()
      .setName(report.name)
      .setDescription(report.description)
      .addStringOption((option) =>
        option.setName('username').setDescription('A Lichess name; yours, if you have used /link'),
      )
      .addStringOption((option) =>
        option
          .setName('speed')
          .setDescription('Only games of this speed')
          .addChoices(SPEEDS.map((speed) => ({ name: speed, value: speed }))),
      ),

    async run(call: Call): Promise<Reply> {
      const speed = SPEEDS.find((each) => each === call.interaction.options.getString('speed'));
      const sample = await fetchSample(call, playerName(call), { maxGames: DEFAULT_WINDOW, speed });
      return report.run(call.services.model(), sample).reply();
    },
  };
}
