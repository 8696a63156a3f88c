import type { Command } from 'commander';
import { type ByColour, byColour } from '../chess/colour.js';
import type { HumanPlayer } from '../coach/player/humanMoves.js';
import { predictedMoves } from '../coach/review/predictedMoves.js';
import type { TaggedPath } from '../games/pgn/mainLines.js';
import { parseTimeControl, speedOf } from '../games/timeControl.js';
import { predictedJson } from '../view/json/predict.js';
import { predictedRow } from '../view/predictedText.js';
import { givenLines, LINES_HELP, printEach } from './givenLines.js';
import { chosenModel, positiveInteger } from './options.js';

interface Options {
  readonly rating: number;
  readonly json?: boolean;
}

const AVERAGE_RATING = 1500;

function playersOf({ tags = {} }: TaggedPath, usualRating: number): ByColour<HumanPlayer> {
  const control = parseTimeControl(tags.TimeControl ?? '');
  return byColour((colour) => {
    const rating = Number.parseInt(colour === 'white' ? tags.WhiteElo : tags.BlackElo, 10);
    return { rating: rating > 0 ? rating : usualRating, speed: control && speedOf(control) };
  });
}

async function predict(given: string, { rating, json }: Options, command: Command): Promise<void> {
  const model = chosenModel(command);
  await printEach(await givenLines(given), json, (path) => {
    const players = playersOf(path, rating);
    const moves = predictedMoves(model, players, path.plies);
    return json ? JSON.stringify(predictedJson(players, moves)) : `${moves.map(predictedRow).join('\n')}\n`;
  });
}

export function addCommands(program: Command): void {
  program
    .command('predict')
    .description('How likely people are to make each of the first twenty moves of each game')
    .argument('<file-or-moves>', LINES_HELP)
    .option('--rating <n>', 'for a player whose rating is not in the tags', positiveInteger, AVERAGE_RATING)
    .option('--json', 'print a line of JSON for each game')
    .action(predict);
}
