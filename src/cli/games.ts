import type { Command } from 'commander';
import { readGameFile } from '../games/files.js';
import type { Game } from '../games/game.js';
import { gameJson } from '../view/json/files.js';
import { printable } from '../view/plain.js';
import { chosenModel, FILE_HELP } from './options.js';
import { print } from './output.js';

function textRow({
  players: { white, black },
  flaw,
  flawDetail,
  caveat,
  opening,
  moves,
  ending,
}: Game): string {
  const pairing = `${white.name ?? '?'} - ${black.name ?? '?'}`;
  const notes = [flawDetail, caveat].flatMap((note) => (note ? ` (${note})` : [])).join('');
  if (flaw || ending === 'forfeit')
    return printable(`---  ${pairing}: skipped, ${flaw ?? 'unplayed'}${notes}`);
  return printable(
    `${opening?.eco ?? '---'}  ${pairing}: ${opening?.name ?? 'no opening'}, ${moves.length} plies${notes}`,
  );
}

export function addCommands(program: Command): void {
  program
    .command('games')
    .description('One row for each game in a file: its opening and move times')
    .argument('<file>', FILE_HELP)
    .option('--json', 'print a line of JSON for each game')
    .action(async (file: string, { json }: { json?: boolean }, command: Command) => {
      const model = chosenModel(command);
      for await (const games of readGameFile(file))
        await print(games.map((game) => (json ? JSON.stringify(gameJson(model, game)) : textRow(game))));
    });
}
