import { mainTimeControl } from '../coach/clock/timedGames.js';
import { timeProfile } from '../coach/clock/timeProfile.js';
import { repertoireReport } from '../coach/repertoire.js';
import type { Sample } from '../coach/sample.js';
import type { Style } from '../coach/suggest/merit.js';
import { suggestReport } from '../coach/suggest/suggest.js';
import type { Window } from '../coach/window.js';
import type { Game } from '../games/game.js';
import type { Model } from '../model/model.js';
import { repertoirePages } from '../view/replies/repertoire.js';
import { suggestPages } from '../view/replies/suggest.js';
import { timeProfilePages } from '../view/replies/timeProfile.js';
import type { Page } from '../view/reply.js';
import type { Analysis } from './analyst.js';

/** What the asker chose, beside the player. */
export interface Choices extends Window {
  readonly style?: Style;
}

/** A report on one player, which Discord and the terminal both offer. */
export interface Report {
  readonly name: string;
  readonly description: string;
  readonly hasStyle?: boolean;
  readonly showsGoal?: boolean;
  /** The games that it would like evals for, most wanted first. */
  readonly wantsEvals?: (sample: Sample) => readonly Game[];
  readonly run: (model: Model, sample: Sample, choices: Choices) => Result;
}

export interface Result {
  /** What `--json` prints. */
  readonly values: object;
  /** The first is the reply, and buttons open the others. */
  readonly pages: readonly Page[];
}

/** `onDraft` gets what can be said at once, if the engine has to work first. */
export async function runReport(
  report: Report,
  model: Model,
  { analyst, signal }: Analysis,
  sample: Sample,
  choices: Choices,
  onDraft: (draft: Result) => void,
): Promise<Result> {
  const wanted = report.wantsEvals?.(sample) ?? [];
  if (analyst.hasWork(wanted)) {
    onDraft(report.run(model, analyst.sampleWithEvals(sample, 'working'), choices));
    await analyst.analyse(wanted, signal);
  }
  return report.run(model, report.wantsEvals ? analyst.sampleWithEvals(sample) : sample, choices);
}

const ANALYSED_GAMES = 40;

export const REPERTOIRE: Report = {
  name: 'repertoire',
  description: 'How strong the openings are, how each one scores, and what to repair',
  showsGoal: true,
  run(model, sample) {
    const values = repertoireReport(model, sample);
    return { values, pages: repertoirePages(values, model, sample) };
  },
};

export const SUGGEST: Report = {
  name: 'suggest',
  description: 'Which opening to learn next, and why',
  hasStyle: true,
  run(model, sample, { style }) {
    const values = suggestReport(model, sample, style);
    return { values, pages: suggestPages(values) };
  },
};

export const TIME_PROFILE: Report = {
  name: 'timeprofile',
  description: 'How the clock is used, beside players of the same rating',
  wantsEvals: ({ played }) =>
    mainTimeControl(played)
      .slice(0, ANALYSED_GAMES)
      .map(({ game }) => game),
  run(model, sample) {
    const values = timeProfile(model, sample);
    return { values, pages: timeProfilePages(values) };
  },
};

export const REPORTS: readonly Report[] = [REPERTOIRE, SUGGEST, TIME_PROFILE];
