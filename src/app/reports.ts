import { repertoireReport } from '../coach/repertoire.js';
import type { Sample, Window } from '../coach/sample.js';
import type { Style } from '../coach/suggest/merit.js';
import { suggestReport } from '../coach/suggest/suggest.js';
import { timeProfile } from '../coach/timeProfile.js';
import type { Model } from '../model/model.js';
import { repertoirePages } from '../view/replies/repertoire.js';
import { suggestPages } from '../view/replies/suggest.js';
import { timeProfilePages } from '../view/replies/timeProfile.js';
import type { Page } from '../view/reply.js';

/** What the asker chose, beside the player. */
export interface Choices extends Window {
  readonly style?: Style;
}

/** A report on one player, which Discord and the terminal both offer. */
export interface Report {
  readonly name: string;
  readonly description: string;
  readonly hasStyle?: boolean;
  /** `values` is what `--json` prints. The first page is the reply, and buttons open the others. */
  readonly run: (
    model: Model,
    sample: Sample,
    choices: Choices,
  ) => { readonly values: object; readonly pages: readonly Page[] };
}

export const REPERTOIRE: Report = {
  name: 'repertoire',
  description: 'How strong the openings are, how each one scores, and what to repair',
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
  run(model, sample) {
    const values = timeProfile(model, sample);
    return { values, pages: timeProfilePages(values) };
  },
};

export const REPORTS: readonly Report[] = [REPERTOIRE, SUGGEST, TIME_PROFILE];
