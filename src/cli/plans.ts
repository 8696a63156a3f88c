import type { Command } from 'commander';
import { planCardFor } from '../app/explorer/plans.js';
import { pathEnd } from '../chess/path.js';
import { guideOn } from '../coach/plans/planCard.js';
import { plansIn } from '../coach/plans/plans.js';
import { plansJson } from '../view/json/plans.js';
import { plainEmbed } from '../view/plain.js';
import { planEmbed } from '../view/replies/planCard.js';
import { givenLines, LINES_HELP, printEach } from './givenLines.js';
import { chosenModel } from './options.js';
import { withSources } from './sources.js';

interface Options {
  readonly json?: boolean;
  readonly check?: boolean;
}

async function plans(given: string, { json, check }: Options, command: Command): Promise<void> {
  const lines = await givenLines(given);
  await withSources({ file: [], keepsEvals: 'always' }, chosenModel(command), ({ analysis }) =>
    printEach(lines, json, async (path) => {
      const board = pathEnd(path);
      if (!json)
        return `${plainEmbed({ ...planEmbed(await planCardFor(analysis, path, board.colourToMove)), footer: undefined })}\n`;
      const card = check ? await planCardFor(analysis, path, board.colourToMove) : undefined;
      return JSON.stringify(plansJson(guideOn(path), plansIn(analysis.model(), board), card));
    }),
  );
}

export function addCommands(program: Command): void {
  program
    .command('plans')
    .description("What each side aims for in each game's last position")
    .argument('<file-or-moves>', LINES_HELP)
    .option('--json', 'print a line of JSON for each game')
    .option('--check', 'with --json: add the moves of the plan card, which Stockfish checks')
    .action(plans);
}
