import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Command } from 'commander';
import { openEvaluator } from '../app/runtime/engine.js';
import { loadSettings } from '../app/runtime/settings.js';
import { storeInMemory } from '../engine/store.js';
import { chosenModel } from './options.js';
import { TERMINAL_LOG } from './output.js';

async function demo({ out }: { out?: string }, command: Command): Promise<void> {
  const model = chosenModel(command);
  const { tellStory } = await import('./demo/telling.js');
  const folder = out ?? mkdtempSync(join(tmpdir(), 'tabiya-demo-'));
  const evaluator = openEvaluator(loadSettings(), storeInMemory(), TERMINAL_LOG);
  await tellStory({ model: () => model, evaluator }, folder).finally(() => evaluator.close());
}

export function addCommands(program: Command): void {
  program
    .command('demo')
    .description('See a simulated player coached, with no network or set-up')
    .option('--out <dir>', 'save the page and its pictures there instead of in a temporary folder')
    .action(demo);
}
