import { mainTimeControl } from '../../coach/clock/timedGames.js';
import { type TimeProfile, timeProfile } from '../../coach/clock/timeProfile.js';
import { type RepertoireReport, repertoireReport } from '../../coach/openings/repertoire.js';
import type { Advice, CoachedPlayer } from '../../coach/player/coachedPlayer.js';
import type { EngineState, Sample } from '../../coach/player/sample.js';
import type { Window } from '../../coach/player/window.js';
import type { Style } from '../../coach/suggest/merit.js';
import { type SuggestReport, suggestReport } from '../../coach/suggest/suggest.js';
import type { Game } from '../../games/game.js';
import { type Analysis, analyseGames, coach, engineState, judged, withEvals } from './analysis.js';

/** What the asker chose, beside the player. */
export interface Choices extends Window {
  readonly style?: Style;
}

interface Making {
  readonly analysis: Analysis;
  readonly player: CoachedPlayer;
  readonly choices: Choices;
  readonly engine: EngineState;
}

/** A report on one player, which Discord and the terminal both offer. */
export interface Report<T extends Advice> {
  readonly name: string;
  readonly description: string;
  readonly hasStyle?: boolean;
  readonly showsGoal?: boolean;
  /** The games that it would like evals of, most wanted first. */
  readonly wantsEvals?: (sample: Sample) => readonly Game[];
  readonly make: (making: Making) => T;
}

/** What can be said at once, without the engine. */
export function draftOf<T extends Advice>(
  report: Report<T>,
  analysis: Analysis,
  sample: Sample,
  choices: Choices,
): T {
  return report.make({ analysis, player: coach(analysis, sample), choices, engine: engineState(analysis) });
}

/** With `onDraft`, whole games are analysed too, and it gets what can be said meanwhile. */
export async function runReport<T extends Advice>(
  report: Report<T>,
  analysis: Analysis,
  sample: Sample,
  choices: Choices,
  onDraft?: (draft: T) => void,
): Promise<T> {
  const player = coach(analysis, sample);
  const make = (engine: EngineState): T => report.make({ analysis, player, choices, engine });
  if (onDraft)
    await analyseGames(analysis, report.wantsEvals?.(sample) ?? [], () => onDraft(make('working')));
  return judged(analysis, () => make(engineState(analysis)));
}

const ANALYSED_GAMES = 40;

export const REPERTOIRE: Report<RepertoireReport> = {
  name: 'repertoire',
  description: 'How strong the openings are, how each one scores, and what to repair',
  showsGoal: true,
  make: ({ player }) => repertoireReport(player),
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
  make: ({ analysis, player, engine }) => timeProfile(player, engine, (game) => withEvals(analysis, game)),
};
