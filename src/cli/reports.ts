import { type Command, Option } from 'commander';
import { SITE_CHOICES, type SiteChoice } from '../app/accounts.js';
import { type Choices, REPORTS, runReport } from '../app/reports.js';
import { lastSeat, review, seatAt } from '../app/review.js';
import { COLOURS } from '../chess/colour.js';
import { compare } from '../coach/compare.js';
import { resolveOpening } from '../coach/lookup.js';
import { openingReport } from '../coach/opening.js';
import { STYLES } from '../coach/suggest/merit.js';
import { DEFAULT_WINDOW, PERIOD_NAMES } from '../coach/window.js';
import { SPEEDS } from '../games/timeControl.js';
import type { Model } from '../model/model.js';
import { compareReply } from '../view/replies/compare.js';
import { openingReply } from '../view/replies/opening.js';
import { reviewReply } from '../view/replies/review.js';
import { chosenModel, positiveInteger } from './options.js';
import { deliver, note, type Output } from './output.js';
import { type Sources, withSources } from './sources.js';

interface Options extends Choices, Output {
  readonly file?: string[];
  readonly site?: SiteChoice;
  readonly player?: string;
}

type Action = (args: readonly string[], options: Options, model: Model, sources: Sources) => Promise<void>;

/** `--file` takes all that follows it, so in `--file games.pgn NAME` the name is the last of its values. */
function splitNames(
  args: readonly string[],
  files: readonly string[] | undefined,
  names: number,
): [args: string[], files: string[] | undefined] {
  const kept = Math.max(1, (files?.length ?? 0) - Math.max(0, names - args.length));
  return [[...args, ...(files?.slice(kept) ?? [])], files?.slice(0, kept)];
}

/** A command about a player's games, from a site or from files. */
function addCommand(program: Command, usage: string, description: string, action: Action): Command {
  const names = usage.split('<').length - 1;
  const command = program
    .command(usage.replaceAll('<', '[').replaceAll('>', ']'))
    .description(description)
    .option('--file <path...>', 'read the games from these files or folders instead of a site')
    .addOption(new Option('--site <site>', 'where the player plays (default: lichess)').choices(SITE_CHOICES))
    .addOption(new Option('--speed <speed>', 'only games of this speed').choices(SPEEDS))
    .addOption(new Option('--colour <colour>', 'only games with this colour').choices(COLOURS))
    .addOption(new Option('--period <period>', 'only this much before the newest game').choices(PERIOD_NAMES))
    .option('--max-games <n>', 'how many of the latest games to cover', positiveInteger, DEFAULT_WINDOW)
    .option('--out <dir>', 'save the pictures and PGN files there')
    .option('--json', 'print the figures as JSON');
  return command.action(() => {
    const [options, model] = [command.opts<Options>(), chosenModel(command)];
    const [args, file] = splitNames(command.args, options.file, names);
    if (args.length < names) command.error(`error: missing a name, as in: tabiya ${usage}`);
    // An opening without a player needs no games, and so no database.
    const isAboutNobody = command.name() === 'opening' && options.player === undefined;
    return withSources({ ...options, file: isAboutNobody ? [] : file }, model, (sources) =>
      action(args, options, model, sources),
    );
  });
}

const noteEngine = (): void => note('Stockfish is analysing, for up to 20 s; STOCKFISH_PATH=off skips this.');

export function addCommands(program: Command): void {
  for (const report of REPORTS) {
    const command = addCommand(
      program,
      `${report.name} <name>`,
      report.description,
      async ([name], options, model, { sample, analyst }) => {
        const { values, pages } = await runReport(
          report,
          model,
          { analyst },
          await sample(name, options),
          options,
          noteEngine,
        );
        await deliver(values, () => pages.map((page) => page.reply()), options);
      },
    );
    if (report.hasStyle)
      command.addOption(
        new Option('--style <style>', 'close to what the player knows, or a stretch').choices(STYLES),
      );
  }

  addCommand(
    program,
    'opening <name-or-moves...>',
    'Who plays an opening, how it scores, and how narrow its theory is',
    async (words, options, model, { sample }) => {
      const moves = resolveOpening(model, words.join(' '));
      const report = openingReport(
        model,
        moves,
        options.player === undefined ? undefined : await sample(options.player, options),
      );
      await deliver(report, () => [openingReply(report)], options);
    },
  ).option('--player <name>', "add this player's own record");

  addCommand(
    program,
    'compare <name> <opponent>',
    'Two repertoires on one map, and preparation for a game between them',
    async ([name, opponent], options, model, { sample }) => {
      const comparison = compare(model, await sample(name, options), await sample(opponent, options));
      await deliver(comparison, () => [compareReply(comparison, model)], options);
    },
  );

  addCommand(
    program,
    'review <name-or-link>',
    "The three moments that mattered in a Lichess game, or in a player's last one",
    async ([target], options, model, { sample, analyst, services }) => {
      const isLink = services && /lichess\.org\/[^@]/i.test(target);
      const seat = isLink
        ? await seatAt(services, target, undefined)
        : lastSeat(await sample(target, options));
      const report = await review(model, { analyst }, seat, noteEngine);
      await deliver(report, () => [reviewReply(report)], options);
    },
  );
}
