import { mainTimeControl } from '../../coach/clock/timedGames.js';
import { type TimeProfile, timeProfileSteps } from '../../coach/clock/timeProfile.js';
import { type MistakesReport, mistakesSteps } from '../../coach/findings/findings.js';
import { type RepertoireReport, repertoireReport } from '../../coach/openings/repertoireReport.js';
import type { Advice, CoachedPlayer } from '../../coach/player/coachedPlayer.js';
import { type EngineState, requireGames, type Sample } from '../../coach/player/sample.js';
import { scanSteps } from '../../coach/player/scan.js';
import type { Window } from '../../coach/player/window.js';
import type { Style } from '../../coach/suggest/merit.js';
import { type SuggestReport, suggestReport } from '../../coach/suggest/suggest.js';
import type { Game } from '../../games/game.js';
import { inSteps } from '../runtime/eventLoop.js';
import {
  type Analysis,
  analyseGames,
  coach,
  engineState,
  judged,
  scanOpenings,
  withEvals,
} from './analysis.js';

/** What the asker chose, beside the player. */
export interface ReportOptions extends Window {
  readonly style?: Style;
}

interface Making {
  readonly analysis: Analysis;
  readonly player: CoachedPlayer;
  readonly choices: ReportOptions;
  readonly engine: EngineState;
}

/** A report on one player, which Discord and the terminal both offer. */
export interface Report<T extends Advice> {
  readonly name: string;
  readonly description: string;
  readonly hasStyle?: boolean;
  readonly showsGoal?: boolean;
  readonly isPrivate?: boolean;
  /** How much it depends on the engine's scan of the openings. One that needs it also takes a linked player's older games. */
  readonly scan?: 'wanted' | 'needed';
  /** The games that it would like evals of, most wanted first. */
  readonly wantsEvals?: (sample: Sample) => readonly Game[];
  readonly make: (making: Making) => T | Promise<T>;
}

/** What can be said at once, without the engine. */
export async function draftOf<T extends Advice>(
  report: Report<T>,
  analysis: Analysis,
  sample: Sample,
  choices: ReportOptions,
): Promise<T> {
  return report.make({ analysis, player: coach(analysis, sample), choices, engine: engineState(analysis) });
}

/** How far the engine has come with the games' openings. Once all are scanned, it confirms what it has found. */
export interface ScanProgress {
  readonly scanned: number;
  readonly games: number;
}

/** Told often while the engine works. `draft` makes what can be said meanwhile, which takes a moment. */
export type OnWork<T> = (draft: () => Promise<T>, progress: ScanProgress | undefined) => unknown;

/** Past this many askers, a report that can do without the engine does. Each would hold its games in memory for a long wait. */
const MAX_WAITING = 8;
const CONFIRMING_MS = 5 * 60_000;

/** Only with `onWork` does it wait for the engine's longer tasks: whole games, and the scan. */
export async function runReport<T extends Advice>(
  report: Report<T>,
  analysis: Analysis,
  sample: Sample,
  choices: ReportOptions,
  onWork?: OnWork<T>,
): Promise<T> {
  let player = coach(analysis, sample);
  const make = async (engine: EngineState): Promise<T> => {
    if (report.scan) await inSteps(scanSteps(player.scans, sample.played));
    return report.make({ analysis, player, choices, engine });
  };
  const final = (): Promise<T> => make(engineState(analysis));
  if (report.scan !== 'needed' && analysis.evaluator.waiting >= MAX_WAITING) return final();
  if (!onWork) return judged(analysis, final);

  if (report.scan) requireGames(sample);
  const draft = (): Promise<T> => make('working');
  const games = sample.played.length;
  await analyseGames(analysis, report.wantsEvals?.(sample) ?? [], () => onWork(draft, undefined));
  if (report.scan)
    await scanOpenings(analysis, player, sample.played, (scanned) => onWork(draft, { scanned, games }));
  // The scan may have given the player other peers.
  if (report.scan && player.peerGroup.basis === 'level') player = coach(analysis, sample);
  const confirming = {
    budgetMs: CONFIRMING_MS,
    onRound: (): unknown => onWork(draft, { scanned: games, games }),
  };
  return judged(analysis, final, report.scan === 'needed' ? confirming : {});
}

const ANALYSED_GAMES = 40;

export const REPERTOIRE: Report<RepertoireReport> = {
  name: 'repertoire',
  description: 'How strong the openings are, how each one scores, and what to repair',
  showsGoal: true,
  scan: 'wanted',
  make: ({ player, engine }) => repertoireReport(player, engine),
};

export const MISTAKES: Report<MistakesReport> = {
  name: 'mistakes',
  description: 'What goes wrong in the opening, why, and what to play',
  isPrivate: true,
  scan: 'needed',
  make: ({ player, engine }) => inSteps(mistakesSteps(player, engine)),
};

export const SUGGEST: Report<SuggestReport> = {
  name: 'suggest',
  description: 'Which opening to learn next, and why',
  hasStyle: true,
  make: ({ player, choices }) => suggestReport(player, choices.style),
};

export const TIME_PROFILE: Report<TimeProfile> = {
  name: 'timeprofile',
  description: 'How the clock is used, beside players of the same rating',
  wantsEvals: ({ played }) =>
    mainTimeControl(played)
      .slice(0, ANALYSED_GAMES)
      .map(({ game }) => game),
  make: ({ analysis, player, engine }) =>
    inSteps(timeProfileSteps(player, engine, (game) => withEvals(analysis, game))),
};
