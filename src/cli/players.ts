import type { Command } from 'commander';
import { type Glance, glanceAt } from '../coach/glance.js';
import { readGameFile } from '../games/files.js';
import { admit, type SkipCounts } from '../games/usable.js';
import { careers } from '../model/corpus/careers.js';
import type { GameTable } from '../model/corpus/table.js';
import { TableBuilder } from '../model/corpus/tableBuilder.js';
import { printable } from '../view/plain.js';
import { counted, gamesFooter } from '../view/words.js';
import { chosenModel, FILE_HELP, positiveInteger } from './options.js';
import { note, print, readingProgress } from './output.js';

const HEADING = `${'Player'.padEnd(30)} Games  Fitness  Level  Likeliest next openings`;
const ROWS_AT_ONCE = 200;

function textRow(player: string, { games, fitness, level, forecast }: Glance): string {
  const cells = [String(games).padStart(5), fitness.toFixed(1).padStart(8), String(level ?? '-').padStart(6)];
  return `${printable(player).padEnd(30)} ${cells.join(' ')}  ${forecast.slice(0, 3).join(' ')}`;
}

async function tableOf(file: string): Promise<GameTable> {
  const builder = new TableBuilder();
  const skipped: SkipCounts = {};
  const faults: string[] = [];
  for await (const games of readGameFile(file, { onlyMoves: true, onBytes: readingProgress([file]) })) {
    for (const game of games) {
      if (admit(game, skipped)) builder.add(game);
      else if (game.flawDetail && faults.length < 10) faults.push(game.flawDetail);
    }
  }
  if (Object.keys(skipped).length > 0)
    note(`${gamesFooter({ used: builder.table().size, skipped, faults })}.`);
  return builder.table();
}

async function players(
  file: string,
  { minGames, json }: { minGames: number; json?: boolean },
  command: Command,
): Promise<void> {
  const model = chosenModel(command);
  const table = await tableOf(file);
  const rows = json ? [] : [HEADING];
  let isEmpty = true;
  for (const { player, outings } of careers(table, minGames)) {
    const [name, glance] = [table.names[player], glanceAt(model, outings)];
    isEmpty = false;
    if (rows.push(json ? JSON.stringify({ player: name, ...glance }) : textRow(name, glance)) > ROWS_AT_ONCE)
      await print(rows.splice(0));
  }
  if (isEmpty) note(`No named player in ${file} has ${counted(minGames, 'finished game')} or more.`);
  else await print(rows);
}

export function addCommands(program: Command): void {
  program
    .command('players')
    .description('One row for each player in a file: fitness, opening level and forecast')
    .argument('<file>', FILE_HELP)
    .option('--min-games <n>', 'leave out players with fewer games', positiveInteger, 1)
    .option('--json', 'print a line of JSON for each player')
    .action(players);
}
