import { mainTimeControl } from '../../coach/clock/timedGames.js';
import { type TimeProfile, timeProfileSteps } from '../../coach/clock/timeProfile.js';
import type { FindingList, MistakesReport, Wanted } from '../../coach/findings/findings.js';
import { EVERY_KIND, findingSteps, mistakesReport, NO_FINDINGS } from '../../coach/findings/findings.js';
import { withoutSlight } from '../../coach/findings/slight.js';
import { type RepertoireReport, repertoireReport } from '../../coach/openings/repertoireReport.js';
import type { CoachedPlayer } from '../../coach/player/coachedPlayer.js';
import { type EngineState, requireGames, type Sample } from '../../coach/player/sample.js';
import { scanSteps } from '../../coach/player/scan.js';
import type { Window } from '../../coach/player/window.js';
import type { Book } from '../../coach/repertoire/book/book.js';
import { type Built, buildBook } from '../../coach/repertoire/book/build.js';
import type { Style } from '../../coach/suggest/merit.js';
import { type SuggestReport, suggestReport } from '../../coach/suggest/suggest.js';
import type { Game } from '../../games/game.js';
import { inSteps } from '../runtime/eventLoop.js';
import {
  type Analysis,
  analyseGames,
  CONFIRMING_MS,
  coach,
  engineState,
  judged,
  type ScanProgress,
  scanOpenings,
  withEvals,
} from './analysis.js';

/** What the asker chose, beside the player. */
export interface ReportOptions extends Window {
  readonly style?: Style;
}

interface ReportContext {
  readonly analysis: Analysis;
  readonly player: CoachedPlayer;
  readonly options: ReportOptions;
  readonly list: FindingList;
  readonly engine: EngineState;
}

/** Where lists of findings are kept between reports. */
export interface FindingStore {
  readonly get: (player: CoachedPlayer) => FindingList | undefined;
  /** The whole list that is being shown. `isNew` unless it came from `get`. */
  readonly put: (player: CoachedPlayer, list: FindingList, isNew: boolean) => void;
}

/** A report on one player, which Discord and the terminal both offer. */
export interface Report<T> {
  readonly name: string;
  readonly description: string;
  readonly hasStyle?: boolean;
  readonly showsGoal?: boolean;
  readonly isPrivate?: boolean;
  /** How much it depends on the engine's scan of the openings. One that needs it also has every finding confirmed. */
  readonly scan?: 'wanted' | 'needed';
  /** The findings that it reads, beside leaks and gaps. */
  readonly findings?: Wanted;
  /** The games that it would like evals of, most wanted first. */
  readonly wantsEvals?: (sample: Sample) => readonly Game[];
  readonly make: (context: ReportContext) => T | Promise<T>;
}

async function listFor({ findings, scan }: Report<unknown>, player: CoachedPlayer): Promise<FindingList> {
  const list = findings ? await inSteps(findingSteps(player, findings)) : NO_FINDINGS;
  // Any other report has the engine search only for what it shows.
  if (scan !== 'needed') player.judge.forgetLacking();
  return list;
}

/** What can be said at once, without the engine. */
export async function draftOf<T>(
  report: Report<T>,
  analysis: Analysis,
  sample: Sample,
  options: ReportOptions,
): Promise<T> {
  const player = coach(analysis, sample);
  requireGames(sample);
  return report.make({
    analysis,
    player,
    options,
    list: await listFor(report, player),
    engine: engineState(analysis),
  });
}

/** Told often while the engine works. `draft` makes what can be said meanwhile, which takes a moment. */
export type OnWork<T> = (draft: () => Promise<T>, progress: ScanProgress | undefined) => unknown;

/** Past this many askers, a report that can do without the engine does. Each would hold its games in memory for a long wait. */
const MAX_WAITING = 8;

/** Only with `onWork` does it wait for the engine's longer tasks: whole games, and the scan. */
export async function runReport<T>(
  report: Report<T>,
  analysis: Analysis,
  sample: Sample,
  options: ReportOptions,
  { onWork, store }: { readonly onWork?: OnWork<T>; readonly store?: FindingStore } = {},
): Promise<T> {
  if (report.findings) requireGames(sample);
  let player = coach(analysis, sample);
  const stored = report.findings && store?.get(player);
  const isNeeded = report.scan === 'needed';
  const scans = report.scan !== undefined && !(isNeeded && stored);
  let list = NO_FINDINGS;
  const make = async (engine: EngineState = engineState(analysis)): Promise<T> => {
    if (scans) await inSteps(scanSteps(player.scans, sample.games));
    list = stored ?? (await listFor(report, player));
    return report.make({ analysis, player, options, list, engine });
  };
  if (!isNeeded && analysis.evaluator.waiting >= MAX_WAITING) return make();
  const tell = (progress?: ScanProgress): unknown => onWork?.(() => make('working'), progress);
  if (onWork) await analyseGames(analysis, report.wantsEvals?.(sample) ?? [], tell);
  if (onWork && scans) {
    // Figures need no more than a game's record may have.
    const unscanned = sample.games.filter(({ game }) => isNeeded || !game.scan);
    await scanOpenings(analysis, player, unscanned, tell);
    // The scan may have given the player other peers.
    if (player.peerGroup.basis === 'level') player = coach(analysis, sample);
  }
  const games = sample.games.length;
  const confirming = { budgetMs: CONFIRMING_MS, onRound: (): unknown => tell({ scanned: games, games }) };
  const values = await judged(analysis, player, make, onWork && isNeeded ? confirming : {});
  if (isNeeded) store?.put(player, list, !stored);
  return values;
}

const ANALYSED_GAMES = 40;

export const REPERTOIRE: Report<RepertoireReport> = {
  name: 'repertoire',
  description: 'How strong the openings are, how each one scores, and what to repair',
  showsGoal: true,
  scan: 'wanted',
  findings: {},
  make: ({ player, list, engine }) => repertoireReport(player, list.findings, engine),
};

export const MISTAKES: Report<MistakesReport> = {
  name: 'mistakes',
  description: 'What goes wrong in the opening, why, and what to play',
  isPrivate: true,
  scan: 'needed',
  findings: EVERY_KIND,
  make: ({ player, list, engine }) => mistakesReport(player, withoutSlight(list), engine),
};

export const SUGGEST: Report<SuggestReport> = {
  name: 'suggest',
  description: 'Which opening to learn next, and why',
  hasStyle: true,
  findings: { position: EVERY_KIND.position },
  make: ({ player, list, options }) => suggestReport(player, list.findings, options.style),
};

export const TIME_PROFILE: Report<TimeProfile> = {
  name: 'timeprofile',
  description: 'How the clock is used, beside players of the same rating',
  wantsEvals: ({ games }) =>
    mainTimeControl(games)
      .slice(0, ANALYSED_GAMES)
      .map(({ game }) => game),
  make: ({ analysis, player, engine }) =>
    inSteps(timeProfileSteps(player, engine, (game) => withEvals(analysis, game))),
};

/** What `present` lacks. A last pass fills the places of positions that the engine has left unanswered. */
export async function builtFor(
  analysis: Analysis,
  player: CoachedPlayer,
  present: Book,
  size: number,
): Promise<Built> {
  await judged(analysis, player, () => buildBook(player, present, size, !engineState(analysis)), {
    budgetMs: CONFIRMING_MS,
  });
  return buildBook(player, present, size, false);
}
