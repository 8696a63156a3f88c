import type { Command } from 'commander';
import { type PlayerSummary, Roster } from '../coach/player/roster.js';
import { readGameFile } from '../games/files.js';
import { hasGarbledName } from '../games/garbled.js';
import { namesTyped } from '../games/names.js';
import { admit, type SkipCounts } from '../games/usable.js';
import type { Model } from '../model/model.js';
import { playerJson } from '../view/json/files.js';
import { printable } from '../view/plain.js';
import { counted, gamesFooter } from '../view/words.js';
import { chosenModel, FILE_HELP, positiveInteger } from './options.js';
import { note, print, readingProgress } from './output.js';

const HEADING = `${'Player'.padEnd(30)} Games  Fitness  Level  Likeliest next openings`;
const ROWS_AT_ONCE = 200;
const KEPT_FAULTS = 10;

function textRow({ player, games, fitness, level, forecast }: PlayerSummary): string {
  const cells = [String(games).padStart(5), fitness.toFixed(1).padStart(8), String(level ?? '-').padStart(6)];
  return `${printable(player).padEnd(30)} ${cells.join(' ')}  ${forecast.slice(0, 3).join(' ')}`;
}

async function rosterOf(model: Model, file: string): Promise<Roster> {
  const roster = new Roster(model);
  const skipped: SkipCounts = {};
  const faults: string[] = [];
  let garbled: string | undefined;
  let used = 0;
  const onBytes = readingProgress([file]);
  for await (const games of readGameFile(file, { mayOmitAnnotations: true, onBytes })) {
    for (const game of games) {
      if (admit(game, skipped)) {
        used += Number(roster.add(game));
      }
      if (!garbled && game.caveat && hasGarbledName(game)) garbled = game.caveat;
      const fault = game.flawDetail ?? game.caveat;
      if (fault && faults.length < KEPT_FAULTS) faults.push(fault);
    }
  }
  // Only the first few faults are named, and a garbled name is about to be printed.
  const named = garbled ? [...new Set([garbled, ...faults])] : faults;
  if (Object.keys(skipped).length + named.length > 0)
    note(`${gamesFooter({ used, skipped, faults: named })}.`);
  return roster;
}

async function players(
  file: string,
  { minGames, same, json }: { minGames: number; same?: string[][]; json?: boolean },
  command: Command,
): Promise<void> {
  const roster = await rosterOf(chosenModel(command), file);
  const rows = json ? [] : [HEADING];
  let isEmpty = true;
  for (const summary of roster.summaries(minGames, same)) {
    isEmpty = false;
    if (rows.push(json ? JSON.stringify(playerJson(summary)) : textRow(summary)) > ROWS_AT_ONCE)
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
    .option(
      '--same <names>',
      "one person's names, joined by +; once for each person",
      (typed, earlier: string[][] = []) => [...earlier, namesTyped(typed)],
    )
    .option('--json', 'print a line of JSON for each player')
    .action(players);
}
