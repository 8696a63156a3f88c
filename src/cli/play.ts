import { randomInt } from 'node:crypto';
import { createInterface } from 'node:readline';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { coach } from '../app/reports/analysis.js';
import {
  afterAction,
  answered,
  type SparringAction,
  type SparringContext,
  screenOf,
} from '../app/sparring/turn.js';
import { writeAtomically } from '../base/files.js';
import { problemOf } from '../base/problem.js';
import { COLOURS, type Colour } from '../chess/colour.js';
import { endingOf } from '../chess/ending.js';
import { endOf, lineOf } from '../chess/line.js';
import { NO_GAMES } from '../coach/player/sample.js';
import { newGame, RATINGS, type SparringGame } from '../coach/sparring/game.js';
import { startOf } from '../coach/sparring/start.js';
import { boardText } from '../view/boardText.js';
import { plainEmbed, plainText } from '../view/plain.js';
import { problemSentence } from '../view/problems.js';
import { sparringEmbed, sparringPgn } from '../view/replies/sparring.js';
import { chosenModel, positiveInteger } from './options.js';
import { print } from './output.js';
import { withSources } from './sources.js';

interface Options {
  readonly colour?: Colour;
  readonly rating: number;
  readonly quiet?: boolean;
  readonly seed?: number;
  readonly pgn?: string;
}

const WORDS: ReadonlyMap<string, SparringAction> = new Map([
  ['keep', { kind: 'keep' }],
  ['on', { kind: 'playOn' }],
]);
const PROMPTS: Record<SparringGame['stage'], string> = {
  move: 'Type your move, or "end".',
  mistake: 'Type another move, or "keep".',
  end: 'Type "on" to play on, or "end".',
};

function rating(text: string): number {
  const value = positiveInteger(text);
  if (value < RATINGS.least || value > RATINGS.most)
    throw new InvalidArgumentError(`Give a rating from ${RATINGS.least} to ${RATINGS.most}.`);
  return value;
}

async function show(context: SparringContext, game: SparringGame, hasPrompt: boolean): Promise<void> {
  const screen = await screenOf(context, game);
  const { title, paragraphs } = sparringEmbed(screen, false);
  const board = boardText(endOf(screen.line), game.colour);
  await print([
    '',
    plainEmbed({ title, paragraphs }),
    '',
    board,
    ...(hasPrompt ? [PROMPTS[game.stage]] : []),
  ]);
}

/** Until the game is over, or the input. */
async function playThrough(context: SparringContext, start: SparringGame): Promise<SparringGame> {
  const isOver = ({ moves }: SparringGame): boolean => endingOf(lineOf(moves)) !== undefined;
  let game = start;
  await show(context, game, !isOver(game));
  if (isOver(game)) return game;
  for await (const row of createInterface({ input: process.stdin })) {
    const typed = row.trim();
    if (typed === 'end' || typed === 'quit') break;
    if (typed === '') continue;
    try {
      game = await afterAction(context, game, WORDS.get(typed) ?? { kind: 'move', move: typed });
      await show(context, game, !isOver(game));
    } catch (error) {
      const problem = problemOf(error);
      if (problem?.kind !== 'illegalMove') throw error;
      await print([plainText(problemSentence(problem))]);
    }
    if (isOver(game)) break;
  }
  process.stdin.destroy();
  if (game.stage !== 'end') await show(context, { ...game, stage: 'end' }, false);
  return game;
}

async function play(opening: string | undefined, options: Options, command: Command): Promise<void> {
  const model = chosenModel(command);
  const { line, colour = 'white' } = startOf(model, opening ?? '');
  await withSources({ file: [], keepsEvals: 'ifStored' }, model, async ({ analysis }) => {
    const player = coach(analysis, NO_GAMES);
    const context = { analysis: { ...analysis, onEngineWait: undefined }, player, withGames: () => player };
    const game = newGame(player, {
      line,
      colour: options.colour ?? colour,
      opponent: { rating: options.rating },
      isQuiet: options.quiet,
      seed: options.seed ?? randomInt(2 ** 31),
    });
    const played = await playThrough(context, answered(context, game));
    if (options.pgn !== undefined) writeAtomically(options.pgn, sparringPgn('?', played));
  });
}

export function addCommands(program: Command): void {
  program
    .command('play')
    .description('Spar in the terminal, against somebody who moves like a player of that rating')
    .argument('[opening]', 'start from this opening: a name, or moves such as "1. e4 c6"')
    .addOption(new Option('--colour <colour>', 'your colour').choices(COLOURS))
    .option('--rating <n>', "the opponent's Lichess rating", rating, 1500)
    .option('--quiet', 'keep all remarks for the end')
    .option('--seed <n>', 'makes the opponent repeat its choices', positiveInteger)
    .option('--pgn <file>', 'save the game there')
    .action(play);
}
