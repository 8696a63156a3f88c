import { SlashCommandBuilder } from 'discord.js';
import { memberSample } from '../src/app/member.js';
import { yieldToEventLoop } from '../src/app/runtime/eventLoop.js';
import type { Services } from '../src/app/runtime/services.js';
import { Failure } from '../src/base/problem.js';
import { parseLineCode } from '../src/chess/lineCode.js';
import { namedOpening, resolveOpening, searchOpenings } from '../src/coach/explorer/lookup.js';
import { openingReport } from '../src/coach/explorer/opening.js';
import { type Call, type Command, type Context, privateOption } from '../src/discord/command.js';
import { narrownessReply, openingReply } from '../src/view/replies/opening.js';
import type { Reply } from '../src/view/reply.js';
import { shortened } from '../src/view/words.js';

const CHOICE_LENGTH = 100;

export const opening: Command = {
  definition: new SlashCommandBuilder()
    .setName('opening')
    .setDescription("An opening's main line and lesson, who plays it, and how it scores")
    .addStringOption((option) =>
      option
        .setName('name')
        .setDescription('A name, an ECO code, or moves such as 1. e4 c6')
        .setRequired(true)
        .setMaxLength(400)
        .setAutocomplete(true),
    )
    .addBooleanOption(privateOption),

  async run({ interaction, services }: Call): Promise<Reply> {
    const resolved = resolveOpening(services.model(), interaction.options.getString('name', true));
    // From the stored games: looking up an opening should not wait for a site.
    const sample = memberSample(services, interaction.user.id);
    await yieldToEventLoop();
    return openingReply(openingReport(services.model(), resolved, sample));
  },

  async press({ services, interaction }: Context, [code, action]: readonly string[]): Promise<Reply> {
    const moves = parseLineCode(code);
    if (!moves?.length) throw new Failure({ kind: 'commandGone' });
    return action === 'open'
      ? openingReply(
          openingReport(services.model(), namedOpening(moves), memberSample(services, interaction.user.id)),
        )
      : narrownessReply(openingReport(services.model(), { moves }, undefined));
  },

  complete({ model }: Services, typed: string): { name: string; value: string }[] {
    return searchOpenings(model(), typed).map(({ eco, name }) => ({
      name: shortened(`${name} (${eco})`, CHOICE_LENGTH),
      value: name.slice(0, CHOICE_LENGTH),
    }));
  },
};
