import { MISTAKES, REPERTOIRE, SUGGEST, TIME_PROFILE } from '../src/app/reports/reports.js';
import { markDeliberate, unmarkDeliberate } from '../src/app/training/chosenMoves.js';
import { lineOf } from '../src/chess/line.js';
import { findingId } from '../src/coach/findings/finding.js';
import type { Command } from '../src/discord/command.js';
import { pageReply } from '../src/discord/pages.js';
import { reportCommand } from '../src/discord/reportCommand.js';
import { deliberateReply, MISTAKE_ACTIONS, mistakesPages } from '../src/view/replies/mistakes.js';
import { repertoirePages } from '../src/view/replies/repertoire.js';
import { suggestPages } from '../src/view/replies/suggest.js';
import { timeProfilePages } from '../src/view/replies/timeProfile.js';

export const repertoire: Command = reportCommand(REPERTOIRE, repertoirePages);

export const suggest: Command = reportCommand(SUGGEST, suggestPages);

export const timeprofile: Command = reportCommand(TIME_PROFILE, timeProfilePages);

export const mistakes: Command = reportCommand(
  MISTAKES,
  mistakesPages,
  async ({ interaction, services }, word, { name, make }) => {
    const userId = interaction.user.id;
    const id = word.slice(1);
    const isAgreed = word.startsWith(MISTAKE_ACTIONS.keepAnyway);
    if (isAgreed || word.startsWith(MISTAKE_ACTIONS.keep)) {
      const finding = (await make()).findings.find((each) => findingId(each) === id);
      if (!finding) return undefined;
      const lines = finding.kind === 'gambit' ? finding.lines.map(lineOf) : [finding.line];
      return deliberateReply(lines, id, markDeliberate(services, userId, { name, id, lines }, isAgreed));
    }
    if (!word.startsWith(MISTAKE_ACTIONS.undo)) return undefined;
    unmarkDeliberate(services, userId, name, id || undefined);
    const pages = mistakesPages(await make());
    return pageReply(pages.find((page) => page.id === id) ?? pages[0], MISTAKES.name);
  },
);
