import { type Command, Option } from 'commander';
import { bookText } from '../app/book/bookText.js';
import type { SiteChoice } from '../app/player/accounts.js';
import { everyGameIn } from '../app/player/fileSample.js';
import { coach, engineState } from '../app/reports/analysis.js';
import { builtFor } from '../app/reports/reports.js';
import { writeAtomically } from '../base/files.js';
import { COLOURS, type Colour } from '../chess/colour.js';
import { gameRef } from '../coach/player/gameRef.js';
import type { GameSide } from '../coach/player/sample.js';
import type { Window } from '../coach/player/window.js';
import { emptyBook, pruned } from '../coach/repertoire/book/book.js';
import { contentsOf, requireOwner } from '../coach/repertoire/book/chapters.js';
import { checkGame } from '../coach/repertoire/book/check.js';
import { deviationOf } from '../coach/repertoire/book/coverage.js';
import { exportBook } from '../coach/repertoire/book/exportBook.js';
import { type ImportResult, importBook } from '../coach/repertoire/book/importBook.js';
import { namedLineFinder } from '../coach/repertoire/book/namedLines.js';
import { fileBytes } from '../games/files.js';
import { readDefaultParts } from '../model/defaultParts.js';
import { changesText, deviationText, importedWords, importProblemWords } from '../view/bookWords.js';
import { builtJson, deviationJson, importedJson } from '../view/json/book.js';
import { plainText, printable } from '../view/plain.js';
import { counted } from '../view/words.js';
import { chosenModel, positiveInteger } from './options.js';
import { note, print } from './output.js';
import { withGameOptions, withSources } from './sources.js';

interface Options extends Window {
  readonly colour: Colour;
  readonly json?: boolean;
  readonly file?: string[];
  readonly site?: SiteChoice;
}

function colourOption(): Option {
  return new Option('--colour <colour>', 'the colour that the book is for').choices(COLOURS);
}

async function bookIn(path: string, colour: Colour | undefined): Promise<ImportResult> {
  const contents = contentsOf(path, await bookText(path, fileBytes(path)));
  const lineTo = namedLineFinder(readDefaultParts);
  return importBook(contents, emptyBook(colour ?? requireOwner(contents)), { lineTo });
}

async function read(path: string, { colour, json }: Options): Promise<void> {
  const { summary: imported } = await bookIn(path, colour);
  const words = [importedWords(imported), ...imported.problems.map(importProblemWords)].map(printable);
  await print(json ? [JSON.stringify(importedJson(imported))] : words);
}

function build(
  name: string,
  options: Options & { size: number; out: string },
  command: Command,
): Promise<void> {
  const { colour, size, out, json } = options;
  return withSources(
    { ...options, keepsEvals: 'always' },
    chosenModel(command),
    async ({ sample, analysis }) => {
      // The habits are the same as in every other report, whose games are of both colours.
      const games = await sample(name, { ...options, colour: undefined });
      const built = await builtFor(analysis, coach(analysis, games), emptyBook(colour), size);
      writeAtomically(out, exportBook(built.book, { player: games.name }).join(''));
      note(`Saved ${out}, with ${counted(built.positions, 'position')}.`);
      await print(
        json
          ? [JSON.stringify(builtJson(built))]
          : changesText(built, size, engineState(analysis)).map(plainText),
      );
    },
  );
}

async function check(path: string, options: Options & { player: string }, command: Command): Promise<void> {
  const book = pruned((await bookIn(path, options.colour)).book, 'on');
  const { file, player, json } = options;
  const report = (sides: readonly GameSide[]): Promise<void> =>
    print(
      sides
        .filter(({ colour }) => colour === book.colour)
        .map((side) => {
          const parting = deviationOf(side, checkGame(book, side.game.moves));
          const game = gameRef(side);
          if (json) return JSON.stringify(deviationJson(parting, game));
          return printable(`Against ${game.opponent}: ${plainText(deviationText(parting))}`);
        }),
    );
  if (file) return report(await everyGameIn(file, player));
  return withSources(options, chosenModel(command), async ({ sample }) =>
    report((await sample(player, options)).games),
  );
}

export function addCommands(program: Command): void {
  const book = program.command('book').description('Read, build and check a repertoire');
  book
    .command('read <file>')
    .description('Count what a PGN with variations holds, and name what is left out')
    .addOption(colourOption())
    .option('--json', 'print the figures as JSON')
    .action(read);
  withGameOptions(book.command('build <name>'))
    .description("Write a book from a player's games")
    .addOption(colourOption().makeOptionMandatory())
    .option('--size <n>', 'the most positions with a move of their own', positiveInteger, 50)
    .requiredOption('--out <file>', 'the PGN to write')
    .action(build);
  withGameOptions(book.command('check <book>'))
    .description("Say where each of a player's games left the book")
    .addOption(colourOption())
    .requiredOption('--player <name>', 'whose games')
    .action(check);
}
