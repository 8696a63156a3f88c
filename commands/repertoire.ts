import { REPERTOIRE } from '../src/app/reports/reports.js';
import type { Command } from '../src/discord/command.js';
import { reportCommand } from '../src/discord/reportCommand.js';
import { repertoirePages } from '../src/view/replies/repertoire.js';

export const repertoire: Command = reportCommand(REPERTOIRE, repertoirePages);
