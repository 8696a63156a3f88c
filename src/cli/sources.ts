import { existsSync } from 'node:fs';
import { type Command, Option } from 'commander';
import { databasePath } from '../../db/path.js';
import { accountsTyped, SITE_CHOICES, type SiteChoice } from '../app/player/accounts.js';
import { fileSample } from '../app/player/fileSample.js';
import type { Analysis } from '../app/reports/analysis.js';
import { openEvaluator } from '../app/runtime/engine.js';
import type { Services } from '../app/runtime/services.js';
import { loadSettings, type Settings } from '../app/runtime/settings.js';
import type { Sample } from '../coach/player/sample.js';
import type { Window } from '../coach/player/window.js';
import { DEFAULT_WINDOW, PERIOD_NAMES } from '../coach/player/window.js';
import { type EvalStore, storeInMemory } from '../engine/store.js';
import { SPEEDS } from '../games/timeControl.js';
import type { Model } from '../model/model.js';
import { plainText } from '../view/plain.js';
import { ENGINE_PROGRESS, progressText } from '../view/replies/progress.js';
import { FILE_HELP, positiveInteger } from './options.js';
import { note, showProgress, TERMINAL_LOG } from './output.js';

/** Where a terminal command gets its games and evals. */
export interface Sources {
  readonly sample: (name: string, window: Window, site?: SiteChoice) => Promise<Sample>;
  readonly analysis: Analysis;
  /** Absent when the games come from files. */
  readonly services?: Services;
}

export interface GamesOrigin {
  readonly file?: readonly string[];
  readonly site?: SiteChoice;
  /** Whether games from files use the data folder's evals: always, or only if it has a database already. */
  readonly keepsEvals?: 'always' | 'ifStored';
}

async function evalStore(
  settings: Settings,
  keeps: GamesOrigin['keepsEvals'],
): Promise<[EvalStore, close: () => void]> {
  const path = databasePath(settings.TABIYA_DATA_DIR);
  if (keeps === undefined || (keeps === 'ifStored' && !existsSync(path)))
    return [storeInMemory(), (): void => {}];
  const { openDatabase } = await import('../../db/open.js');
  const { StoredEvals } = await import('../../db/evals.js');
  const db = openDatabase(path);
  return [new StoredEvals(db, settings.MAX_SCANNED_POSITIONS), (): void => void db.close()];
}

export function noteEngine(): void {
  note('Stockfish is analysing, for up to 20 s; STOCKFISH_PATH=off skips this.');
}

export async function withSources(
  { file: files, site, keepsEvals }: GamesOrigin,
  model: Model,
  work: (sources: Sources) => Promise<void>,
): Promise<void> {
  const settings = loadSettings();
  const onEngineWait = (): void => showProgress(plainText(ENGINE_PROGRESS));
  if (files) {
    const [store, closeStore] = await evalStore(settings, keepsEvals);
    const evaluator = openEvaluator(settings, store, TERMINAL_LOG);
    const analysis = { model: (): Model => model, evaluator, onEngineWait };
    return work({ analysis, sample: (name, window) => fileSample(files, name, window) }).finally(() => {
      evaluator.close();
      closeStore();
    });
  }
  // Loaded late, so that a report on a file does not wait for SQLite and HTTP.
  const { closeServices, openServices } = await import('../app/runtime/services.js');
  const { syncedSample } = await import('../app/player/siteSample.js');
  const services = openServices(settings, () => model, TERMINAL_LOG);
  const sample: Sources['sample'] = (name, window, onSite = site) =>
    syncedSample(services, {
      accounts: accountsTyped(name, onSite),
      window,
      onProgress: (account, progress) => showProgress(plainText(progressText(account, progress))),
    });
  return work({ services, sample, analysis: { ...services, onEngineWait } }).finally(() =>
    closeServices(services),
  );
}

const GAME_HELP = {
  file: `read the games from these instead of a site: ${FILE_HELP}`,
  site: 'where the player plays (default: lichess)',
  speed: 'only games of this speed',
  maxGames: 'how many of the latest games to cover',
};

/** The options that say which games a command covers. */
export function withGameOptions(
  command: Command,
  ownHelp: Partial<typeof GAME_HELP> = {},
  maxGames: number = DEFAULT_WINDOW,
): Command {
  const help = { ...GAME_HELP, ...ownHelp };
  return command
    .option('--file <path...>', help.file)
    .addOption(new Option('--site <site>', help.site).choices(SITE_CHOICES))
    .addOption(new Option('--speed <speed>', help.speed).choices(SPEEDS))
    .addOption(new Option('--period <period>', 'only this much before the newest game').choices(PERIOD_NAMES))
    .option('--max-games <n>', help.maxGames, positiveInteger, maxGames)
    .option('--json', 'print the figures as JSON');
}
