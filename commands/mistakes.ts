import { markDeliberate, unmarkDeliberate } from '../src/app/player/deliberateMoves.js';
import { MISTAKES } from '../src/app/reports/reports.js';
import type { Command } from '../src/discord/command.js';
import { reportCommand } from '../src/discord/reportCommand.js';
import { deliberateReply, MISTAKE_ACTIONS, mistakesPages } from '../src/view/replies/mistakes.js';

export const mistakes: Command = reportCommand(
  MISTAKES,
  mistakesPages,
  async ({ interaction, services }, word, { name, make }) => {
    const userId = interaction.user.id;
    const id = word.slice(1);
    if (word.startsWith(MISTAKE_ACTIONS.keep)) {
      const plies = markDeliberate(services, userId, await make(), id);
      return plies.length > 0 ? deliberateReply(plies, id) : undefined;
    }
    if (!word.startsWith(MISTAKE_ACTIONS.undo)) return undefined;
    unmarkDeliberate(services, userId, name, id || undefined);
    const pages = mistakesPages(await make());
    return (pages.find((page) => page.id === id) ?? pages[0]).reply();
  },
);
