import { accountsTyped, type SiteChoice } from '../app/player/accounts.js';
import { fileSample } from '../app/player/fileSample.js';
import type { Analysis } from '../app/reports/analysis.js';
import { openEvaluator } from '../app/runtime/engine.js';
import type { Services } from '../app/runtime/services.js';
import { loadSettings } from '../app/runtime/settings.js';
import type { Sample } from '../coach/player/sample.js';
import type { Window } from '../coach/player/window.js';
import type { Model } from '../model/model.js';
import { plainText } from '../view/plain.js';
import { ENGINE_PROGRESS, progressText } from '../view/replies/progress.js';
import { note, showProgress, TERMINAL_LOG } from './output.js';

/** Where a terminal command gets its games and evals. */
export interface Sources {
  readonly sample: (name: string, window: Window) => Promise<Sample>;
  readonly analysis: Analysis;
  /** Absent when the games come from files, which leave nothing stored. */
  readonly services?: Services;
}

export function noteEngine(): void {
  note('Stockfish is analysing, for up to 20 s; STOCKFISH_PATH=off skips this.');
}

export async function withSources(
  { file: files, site }: { readonly file?: readonly string[]; readonly site?: SiteChoice },
  model: Model,
  work: (sources: Sources) => Promise<void>,
): Promise<void> {
  const settings = loadSettings();
  const onEngineWait = (): void => showProgress(plainText(ENGINE_PROGRESS));
  if (files) {
    const evaluator = openEvaluator(settings, new Map(), TERMINAL_LOG);
    const analysis = { model: (): Model => model, evaluator, onEngineWait };
    return work({ analysis, sample: (name, window) => fileSample(files, name, window) }).finally(() =>
      evaluator.close(),
    );
  }
  // Loaded late, so that a report on a file does not wait for SQLite and HTTP.
  const { closeServices, openServices } = await import('../app/runtime/services.js');
  const { syncedSample } = await import('../app/player/siteSample.js');
  const services = openServices(settings, () => model, TERMINAL_LOG);
  const sample: Sources['sample'] = (name, window) =>
    syncedSample(services, {
      accounts: accountsTyped(name, site),
      window,
      onProgress: (account, progress) => showProgress(plainText(progressText(account, progress))),
    });
  return work({ services, sample, analysis: { ...services, onEngineWait } }).finally(() =>
    closeServices(services),
  );
}
