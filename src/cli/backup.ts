import type { Command } from 'commander';
import { loadSettings } from '../app/settings.js';
import { print } from './output.js';

export function addCommands(program: Command): void {
  program
    .command('backup')
    .description('Copy the database and the refreshed models, also while the bot runs')
    .argument('<folder>', 'a new or empty one; to restore, make it the data folder')
    .action(async (folder: string) => {
      const { backUp } = await import('../app/backup.js');
      backUp(loadSettings().TABIYA_DATA_DIR, folder);
      await print([`Wrote ${folder}. To restore it, stop the bot and put it in the data folder's place.`]);
    });
}
