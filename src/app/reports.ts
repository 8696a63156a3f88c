import { repertoireReport } from '../coach/repertoire.js';
import type { Sample } from '../coach/sample.js';
import { suggestReport } from '../coach/suggest/suggest.js';
import { timeProfile } from '../coach/timeProfile.js';
import type { Model } from '../model/model.js';
import { repertoireReply } from '../view/replies/repertoire.js';
import { suggestReply } from '../view/replies/suggest.js';
import { timeProfileReply } from '../view/replies/timeProfile.js';
import type { Reply } from '../view/reply.js';

/** A report on one player, which Discord and the terminal both offer. */
export interface Report {
  readonly name: string;
  readonly description: string;
  /** `values` is what `--json` prints. */
  readonly run: (model: Model, sample: Sample) => { readonly values: object; readonly reply: () => Reply };
}

function report<T extends object>(
  name: string,
  description: string,
  analyse: (model: Model, sample: Sample) => T,
  present: (values: T, model: Model) => Reply,
): Report {
  const run: Report['run'] = (model, sample) => {
    const values = analyse(model, sample);
    return { values, reply: (): Reply => present(values, model) };
  };
  return { name, description, run };
}

export const REPERTOIRE: Report = report(
  'repertoire',
  'How strong the openings are, and how each one scores',
  repertoireReport,
  repertoireReply,
);
export const SUGGEST: Report = report(
  'suggest',
  'Which opening to learn next, and why',
  suggestReport,
  suggestReply,
);
export const TIME_PROFILE: Report = report(
  'timeprofile',
  'How the clock is used, beside players of the same rating',
  timeProfile,
  timeProfileReply,
);

export const REPORTS: readonly Report[] = [REPERTOIRE, SUGGEST, TIME_PROFILE];
