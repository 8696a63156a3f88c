import { TIME_PROFILE } from '../src/app/reports.js';
import type { Command } from '../src/discord/command.js';
import { reportCommand } from '../src/discord/reportCommand.js';

export const timeprofile: Command = reportCommand(TIME_PROFILE);
