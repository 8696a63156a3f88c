import { type Command, Option } from 'commander';
import type { SiteChoice } from '../app/player/accounts.js';
import { coach } from '../app/reports/analysis.js';
import { prepare, scoutOpponent } from '../app/reports/prep.js';
import { COLOURS, type Colour } from '../chess/colour.js';
import { NO_GAMES } from '../coach/player/sample.js';
import { USUAL_WINDOW, type Window } from '../coach/player/window.js';
import { guessesFor } from '../coach/prep/prediction.js';
import { PREP_GAMES, type Preparation, preparedLines } from '../coach/prep/prep.js';
import { prepJson } from '../view/json/prep.js';
import { fullPrepReply, prepPgnReply } from '../view/replies/prep.js';
import type { Reply } from '../view/reply.js';
import { chosenModel, FILE_HELP } from './options.js';
import { deliver, type Output, showScan } from './output.js';
import { withGameOptions, withSources } from './sources.js';

interface Options extends Window, Output {
  readonly colour?: Colour;
  readonly player?: string;
  readonly file?: string[];
  readonly site?: SiteChoice;
}

function prep(name: string, options: Options, command: Command): Promise<void> {
  const { colour, player, maxGames, speed, period, json } = options;
  return withSources(
    { ...options, keepsEvals: 'always' },
    chosenModel(command),
    async ({ sample, analysis }) => {
      const games = await sample(name, { maxGames, speed, period });
      const caller = coach(analysis, player === undefined ? NO_GAMES : await sample(player, USUAL_WINDOW));
      const scouted = await scoutOpponent(analysis, caller, games);
      const preparations: Preparation[] = [];
      for (const own of colour ? [colour] : COLOURS)
        preparations.push(await prepare(analysis, caller, own, scouted, showScan));
      const guesses = json ? guessesFor(scouted.player, scouted.predict) : [];
      const replies = (): Reply[] =>
        preparations.flatMap((preparation) => [
          fullPrepReply(preparation),
          prepPgnReply(player ?? '?', preparedLines(preparation)),
        ]);
      await deliver(prepJson(guesses, preparations, player !== undefined), replies, options);
    },
  );
}

export function addCommands(program: Command): void {
  const help = {
    file: `read both players' games from these instead of a site: ${FILE_HELP}`,
    site: 'where they play (default: lichess)',
    speed: "only the opponent's games of this speed",
    maxGames: "how many of the opponent's latest games to cover",
  };
  withGameOptions(program.command('prep <opponent>'), help, PREP_GAMES)
    .description('What an opponent plays, what to answer, and where they go wrong')
    .option('--player <name>', 'who is preparing')
    .addOption(
      new Option('--colour <colour>', 'the colour that they will have (default: each)').choices(COLOURS),
    )
    .option('--out <dir>', 'save the pictures and PGN files there')
    .action(prep);
}
