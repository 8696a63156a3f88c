import type { Command } from 'commander';
import { readGameFile } from '../games/files.js';
import type { Game } from '../games/game.js';
import { moveSeconds } from '../games/moveTimes.js';
import { expectedScore, situationsOf } from '../model/clock/outcome.js';
import { hasClocks } from '../model/clock/side.js';
import type { Model } from '../model/model.js';
import { round } from '../stats/describe.js';
import { printable } from '../view/plain.js';
import { chosenModel, FILE_HELP } from './options.js';
import { print } from './output.js';

function jsonRow({ outcome }: Model, game: Game): string {
  if (game.flaw) return JSON.stringify({ skipped: game.flaw, detail: game.flawDetail });
  return JSON.stringify({
    eco: game.opening?.eco ?? null,
    opening: game.opening?.name ?? null,
    plies: game.moves.length,
    caveat: game.caveat,
    moveSeconds: moveSeconds(game),
    expectedScore: situationsOf(game).map(
      (situation) => situation && round(expectedScore(hasClocks(game) ? outcome : undefined, situation), 4),
    ),
  });
}

function textRow({ players: { white, black }, flaw, flawDetail, caveat, opening, moves }: Game): string {
  const pairing = `${white.name ?? '?'} - ${black.name ?? '?'}`;
  if (flaw) return printable(`---  ${pairing}: skipped, ${flaw}${flawDetail ? ` (${flawDetail})` : ''}`);
  return printable(
    `${opening?.eco ?? '---'}  ${pairing}: ${opening?.name ?? 'no opening'}, ${moves.length} plies${caveat ? ` (${caveat})` : ''}`,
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
        await print(games.map((game) => (json ? jsonRow(model, game) : textRow(game))));
    });
}
