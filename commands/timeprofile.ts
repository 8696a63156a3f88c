import { TIME_PROFILE } from '../src/app/reports/reports.js';
import type { Command } from '../src/discord/command.js';
import { reportCommand } from '../src/discord/reportCommand.js';
import { timeProfilePages } from '../src/view/replies/timeProfile.js';

export const timeprofile: Command = reportCommand(TIME_PROFILE, timeProfilePages);
