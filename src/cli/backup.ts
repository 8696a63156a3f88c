import type { Command } from 'commander';
import { loadSettings } from '../app/runtime/settings.js';
import { note, print } from './output.js';

export function addCommands(program: Command): void {
  program
    .command('backup')
    .description('Copy the database and the refreshed models, also while the bot runs')
    .argument('<folder>', 'a new or empty one; to restore, make it the data folder')
    .action(async (folder: string) => {
      const { backUp, discardDraft } = await import('../app/runtime/backup.js');
      for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'])
        process.once(signal, () => {
          discardDraft(folder);
          process.kill(process.pid, signal);
        });
      const { hasModels } = await backUp(loadSettings().TABIYA_DATA_DIR, folder);
      if (!hasModels)
        note(
          'The refreshed models are damaged and were left out, so this backup starts with the default one.',
        );
      await print([`Wrote ${folder}. To restore it, stop the bot and put it in the data folder's place.`]);
    });
}
