import { SUGGEST } from '../src/app/reports.js';
import type { Command } from '../src/discord/command.js';
import { reportCommand } from '../src/discord/reportCommand.js';

export const suggest: Command = reportCommand(SUGGEST);
