import { type Command, Option } from 'commander';
import type { SiteChoice } from '../app/player/accounts.js';
import { comparePlayers } from '../app/reports/prep.js';
import {
  MISTAKES,
  type OnWork,
  REPERTOIRE,
  type Report,
  type ReportOptions,
  runReport,
  SUGGEST,
  TIME_PROFILE,
} from '../app/reports/reports.js';
import { gameIn, type Reviewed, review } from '../app/reports/review.js';
import { COLOURS } from '../chess/colour.js';
import { resolveOpening } from '../coach/explorer/lookup.js';
import { openingReport } from '../coach/explorer/opening.js';
import { STYLES } from '../coach/suggest/merit.js';
import { chesscomId } from '../games/pgn/tags.js';
import type { Model } from '../model/model.js';
import { timeProfileJson } from '../view/json/clock.js';
import { mistakesJson } from '../view/json/mistakes.js';
import { comparisonJson, openingJson, repertoireJson } from '../view/json/openings.js';
import { reviewJson } from '../view/json/review.js';
import { suggestJson } from '../view/json/suggest.js';
import { compareReply } from '../view/replies/compare.js';
import { mistakesPages } from '../view/replies/mistakes.js';
import { narrownessReply, openingReply } from '../view/replies/opening.js';
import { repertoirePages } from '../view/replies/repertoire.js';
import { reviewPages } from '../view/replies/review.js';
import { suggestPages } from '../view/replies/suggest.js';
import { timeProfilePages } from '../view/replies/timeProfile.js';
import { inFull, type PagesOf } from '../view/reply.js';
import { chosenModel } from './options.js';
import { deliver, type Output, showScan } from './output.js';
import { noteEngine, type Sources, withGameOptions, withSources } from './sources.js';

interface Options extends ReportOptions, Output {
  readonly file?: string[];
  readonly site?: SiteChoice;
  readonly player?: string;
  readonly game?: string;
  readonly analyse?: boolean;
  readonly count?: number;
  readonly seed?: number;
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
export function addCommand(
  program: Command,
  usage: string,
  description: string,
  action: Action,
  scan?: Report<unknown>['scan'],
): Command {
  const names = usage.split('<').length - 1;
  const command = program.command(usage.replaceAll('<', '[').replaceAll('>', ']')).description(description);
  withGameOptions(command, { file: 'read the games from these files or folders instead of a site' })
    .addOption(new Option('--colour <colour>', 'only games with this colour').choices(COLOURS))
    .option('--out <dir>', 'save the pictures and PGN files there');
  return command.action(() => {
    const options = command.opts<Options>();
    const model = chosenModel(command);
    const [args, file] = splitNames(command.args, options.file, names);
    if (args.length < names) command.error(`error: missing a name, as in: tabiya ${usage}`);
    // An opening without a player needs no games, and so no database.
    const isAboutNobody = command.name() === 'opening' && options.player === undefined;
    const keepsEvals = scan && (scan === 'needed' || options.analyse ? 'always' : 'ifStored');
    return withSources({ ...options, file: isAboutNobody ? [] : file, keepsEvals }, model, (sources) =>
      action(args, options, model, sources),
    );
  });
}

function addReport<T>(
  program: Command,
  report: Report<T>,
  pagesOf: PagesOf<T>,
  toJson: (values: T) => object,
): void {
  const command = addCommand(
    program,
    `${report.name} <name>`,
    report.description,
    async ([name], options, model, { sample, analysis }) => {
      const onWork: OnWork<T> = (_, progress) => (progress ? showScan(progress) : noteEngine());
      const waits = report.scan !== 'wanted' || options.analyse;
      const values = await runReport(
        report,
        analysis,
        await sample(name, options),
        options,
        waits ? { onWork } : {},
      );
      await deliver(options.json ? toJson(values) : {}, () => pagesOf(values, model).map(inFull), options);
    },
    report.scan,
  );
  if (report.scan === 'wanted')
    command.option('--analyse', 'wait for the engine to go through the openings, for accuracy');
  if (report.hasStyle)
    command.addOption(
      new Option('--style <style>', 'close to what the player knows, or a stretch').choices(STYLES),
    );
}

async function gameNamed(target: string, options: Options, { sample, services }: Sources): Promise<Reviewed> {
  if (services) {
    // Loaded late, so that a review of a file does not wait for SQLite and HTTP.
    const { isLichessAddress, lichessGameAt } = await import('../app/reports/gameByAddress.js');
    if (isLichessAddress(target)) return lichessGameAt(services, target, []);
  }
  const site = options.game !== undefined && chesscomId(options.game) ? 'chesscom' : undefined;
  return gameIn(await sample(target, options, site), options.game);
}

export function addCommands(program: Command): void {
  addReport(program, MISTAKES, mistakesPages, mistakesJson);
  addReport(program, REPERTOIRE, repertoirePages, repertoireJson);
  addReport(program, SUGGEST, suggestPages, suggestJson);
  addReport(program, TIME_PROFILE, timeProfilePages, timeProfileJson);

  addCommand(
    program,
    'opening <name-or-moves...>',
    'Who plays an opening, how it scores, and how narrow its theory is',
    async (words, options, model, { sample }) => {
      const resolved = resolveOpening(model, words.join(' '));
      const report = openingReport(
        model,
        resolved,
        options.player === undefined ? undefined : await sample(options.player, options),
      );
      await deliver(openingJson(report), () => [openingReply(report), narrownessReply(report)], options);
    },
  ).option('--player <name>', "add this player's own record");

  addCommand(
    program,
    'compare <name> <opponent>',
    'Two repertoires on one map, and preparation for a game between them',
    async ([name, opponent], options, _, { sample, analysis }) => {
      const comparison = await comparePlayers(analysis, [
        () => sample(name, options),
        () => sample(opponent, options),
      ]);
      await deliver(comparisonJson(comparison), () => [compareReply(comparison)], options);
    },
  );

  addCommand(
    program,
    'review <name-or-link>',
    "A game's first opening mistake and its turning points, with the better moves",
    async ([target], options, _, sources) => {
      const report = await review(sources.analysis, await gameNamed(target, options, sources), noteEngine);
      await deliver(reviewJson(report), () => reviewPages(report).map(inFull), options);
    },
  ).option('--game <game>', "which of the player's games: its link, its opponent, or 2 for the last but one");
}
