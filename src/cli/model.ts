import type { Command } from 'commander';
import { BUDGET_HELP, loadSettings } from '../app/runtime/settings.js';
import { writeAtomically } from '../base/files.js';
import { readModel } from '../model/file.js';
import { ModelStore } from '../model/refresh/store.js';
import { refreshJson, rollbackJson, statusJson } from '../view/json/model.js';
import { refreshRows, statusRows } from '../view/modelText.js';
import { addFitCommands } from './modelBuild.js';
import { addScoreCommand } from './modelScore.js';
import { budgetOption, chosenModel, namedModelPath } from './options.js';
import { print, showDumpProgress, showVetting } from './output.js';

async function refresh(
  { budget, ifNew = false, json }: { budget?: number; ifNew?: boolean; json?: boolean },
  command: Command,
): Promise<void> {
  const { refreshModel } = await import('../app/model/refresh.js');
  const settings = loadSettings();
  const result = await refreshModel(settings, {
    budgetBytes: budget ?? settings.MODEL_REFRESH_BUDGET,
    onlyIfNew: ifNew,
    onVetting: showVetting,
    modelPath: namedModelPath(command),
    onProgress: showDumpProgress,
  });
  if (json) await print([JSON.stringify(refreshJson(result))]);
  else await print(result ? refreshRows(result) : ['The newest dump has been tried already.']);
}

async function status({ json }: { json?: boolean }, command: Command): Promise<void> {
  const store = new ModelStore(loadSettings().TABIYA_DATA_DIR);
  const path = namedModelPath(command) ?? store.activePath();
  const model = readModel(path);
  const { lastRefresh } = store.state();
  await print(
    json ? [JSON.stringify(statusJson(path, model, lastRefresh))] : statusRows(path, model, lastRefresh),
  );
}

async function rollBack({ json }: { json?: boolean }): Promise<void> {
  const store = new ModelStore(loadSettings().TABIYA_DATA_DIR);
  store.rollBack();
  const path = store.activePath();
  await print([json ? JSON.stringify(rollbackJson(path)) : `The active model is now ${path}.`]);
}

export function addCommands(program: Command): void {
  const model = program.command('model').description('Fit, score and refresh the model behind the reports');
  addFitCommands(model);
  addScoreCommand(model);
  model
    .command('report')
    .description("Write a page with the paper's figures, redrawn from the model")
    .option('--out <file>', 'the HTML file', 'model-report.html')
    .action(async ({ out }: { out: string }, command: Command) => {
      const { modelPage } = await import('../view/modelPage/modelPage.js');
      writeAtomically(out, modelPage(chosenModel(command)));
      await print([`Wrote ${out}.`]);
    });
  model
    .command('refresh')
    .description('Fit a candidate on the newest Lichess dump, and swap in the parts that do no worse')
    .option('--budget <size>', `how much of the dump to read: ${BUDGET_HELP}`, budgetOption)
    .option('--if-new', 'do nothing if the newest dump has been tried already')
    .option('--json', 'print JSON')
    .action(refresh);
  model
    .command('status')
    .description('Say what is active, from what data, with what scores')
    .option('--json', 'print JSON')
    .action(status);
  model.command('rollback').description('Undo the last swap').option('--json', 'print JSON').action(rollBack);
}
