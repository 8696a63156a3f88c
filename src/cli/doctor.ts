import type { Command } from 'commander';
import { loadSettings } from '../app/runtime/settings.js';
import { chosenModel } from './options.js';
import { print } from './output.js';

export function addCommands(program: Command): void {
  program
    .command('doctor')
    .description('Check whatever the bot needs to start, and print the invite link')
    .option('--json', 'print JSON')
    .action(async ({ json }: { json?: boolean }, command: Command) => {
      const { runChecks } = await import('./checks.js');
      const checks = await runChecks(loadSettings(), () => chosenModel(command));
      await print(
        json
          ? [JSON.stringify({ checks: checks.map(({ name, state, detail }) => ({ name, state, detail })) })]
          : checks.map(({ name, state, detail }) => `${state.padEnd(7)}${name.padEnd(11)}${detail}`),
      );
      if (checks.some(({ state }) => state === 'failed')) process.exitCode = 1;
    });
}
