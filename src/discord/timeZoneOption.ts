import type { SlashCommandStringOption } from 'discord.js';
import { parseTimeZone, timeZonesLike } from '../app/club/timeZones.js';
import type { Services } from '../app/runtime/services.js';
import { Failure } from '../base/problem.js';
import { type Call, choicesOf, MAX_COMPLETIONS } from './command.js';

export function timeZoneOption(
  description: string,
): (option: SlashCommandStringOption) => SlashCommandStringOption {
  return (option) =>
    option.setName('timezone').setDescription(description).setMaxLength(100).setAutocomplete(true);
}

/** Nothing if it was left out. */
export function chosenTimeZone({ interaction }: Call): string | undefined {
  const typed = interaction.options.getString('timezone');
  if (typed === null) return undefined;
  const timeZone = parseTimeZone(typed);
  if (timeZone === undefined) throw new Failure({ kind: 'unknownTimeZone', typed });
  return timeZone;
}

export function completeTimeZone(_: Services, typed: string): { name: string; value: string }[] {
  return choicesOf(timeZonesLike(typed, MAX_COMPLETIONS));
}
