import type { Command } from 'commander';
import { coach, judged } from '../app/reports/analysis.js';
import { NO_GAMES } from '../coach/player/sample.js';
import { explainLast } from '../coach/review/lastMove.js';
import { explainedText } from '../view/explain/why.js';
import { explainedJson } from '../view/json/explain.js';
import { plainText } from '../view/plain.js';
import { faultText, givenLines, LINES_HELP, printEach } from './givenLines.js';
import { chosenModel } from './options.js';
import { withSources } from './sources.js';

async function explain(given: string, { json }: { json?: boolean }, command: Command): Promise<void> {
  const lines = await givenLines(given);
  await withSources({ file: [], keepsEvals: 'always' }, chosenModel(command), async ({ analysis }) => {
    const player = coach(analysis, NO_GAMES);
    await printEach(lines, json, async ({ plies }) => {
      if (plies.length === 0) return faultText('it has no moves', json);
      const explained = await judged(analysis, player, () => explainLast(player, plies));
      return json ? JSON.stringify(explainedJson(explained)) : plainText(explainedText(explained));
    });
  });
}

export function addCommands(program: Command): void {
  program
    .command('explain')
    .description("Why each game's last move is good or bad")
    .argument('<file-or-moves>', LINES_HELP)
    .option('--json', 'print a line of JSON for each game')
    .action(explain);
}
