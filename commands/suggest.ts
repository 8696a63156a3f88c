import { SUGGEST } from '../src/app/reports/reports.js';
import type { Command } from '../src/discord/command.js';
import { reportCommand } from '../src/discord/reportCommand.js';
import { suggestPages } from '../src/view/replies/suggest.js';

export const suggest: Command = reportCommand(SUGGEST, suggestPages);
