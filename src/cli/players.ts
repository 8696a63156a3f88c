import type { Command } from 'commander';
import { type Glance, glanceAt } from '../coach/glance.js';
import { readGameFile } from '../games/read.js';
import { admit, type SkipCounts } from '../games/usable.js';
import { careers } from '../model/corpus/careers.js';
import { TableBuilder } from '../model/corpus/tableBuilder.js';
import { printable } from '../view/plain.js';
import { counted, gamesFooter } from '../view/words.js';
import { chosenModel, FILE_HELP, positiveInteger } from './options.js';
import { note, print, showProgress } from './output.js';

const HEADING = `${'Player'.padEnd(30)} Games  Fitness  Level  Likeliest next openings`;

function textRow(player: string, { games, fitness, level, forecast }: Glance): string {
  const cells = [String(games).padStart(5), fitness.toFixed(1).padStart(8), String(level ?? '-').padStart(6)];
  return `${printable(player).padEnd(30)} ${cells.join(' ')}  ${forecast.slice(0, 3).join(' ')}`;
}

export function addPlayersCommand(program: Command): void {
  program
    .command('players')
    .description('One row for each player in a file: fitness, opening level and forecast')
    .argument('<file>', FILE_HELP)
    .option('--min-games <n>', 'leave out players with fewer games', positiveInteger, 1)
    .option('--json', 'print a line of JSON for each player')
    .action(
      async (file: string, { minGames, json }: { minGames: number; json?: boolean }, command: Command) => {
        const model = chosenModel(command);
        const skipped: SkipCounts = {};
        let fault: string | undefined;
        const builder = new TableBuilder();
        for await (const games of readGameFile(file, { skipsAnnotations: true })) {
          for (const game of games)
            if (admit(game, skipped)) builder.add(game);
            else fault ??= game.flawDetail;
          showProgress(`Reading ${file}: ${counted(builder.table().size, 'game')}`);
        }
        const table = builder.table();
        if (Object.keys(skipped).length > 0)
          note(`${gamesFooter({ used: table.size, skipped, faults: fault ? [fault] : [] })}.`);
        let rows = 0;
        for (const { player, outings } of careers(table, minGames)) {
          const [name, glance] = [table.names[player], glanceAt(model, outings)];
          if (rows++ === 0 && !json) await print([HEADING]);
          await print([json ? JSON.stringify({ player: name, ...glance }) : textRow(name, glance)]);
        }
        if (rows === 0) note(`No named player in ${file} has ${counted(minGames, 'finished game')} or more.`);
      },
    );
}
