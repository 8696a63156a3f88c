import type { Command } from 'commander';
import { loadSettings } from '../app/runtime/settings.js';
import { namedModelPath } from './options.js';

export function addCommands(program: Command): void {
  program
    .command('start')
    .description('Run the Discord bot and its jobs')
    .action(async (_options: object, command: Command) => {
      // discord.js takes a third of a second to load, which no other command should pay.
      // It comes first, since its own undici sends files only through a global dispatcher of the same version.
      await import('discord.js');
      const { runBot } = await import('./bot.js');
      await runBot(loadSettings(), namedModelPath(command));
      // Requests that are waiting out a pause would keep the process alive.
      process.exit(0);
    });
}
