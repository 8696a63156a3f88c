import { accountsTyped, type SiteChoice } from '../app/accounts.js';
import { Analyst } from '../app/analyst.js';
import { fileSample } from '../app/fileSample.js';
import type { Services } from '../app/services.js';
import { loadSettings } from '../app/settings.js';
import type { Sample } from '../coach/sample.js';
import type { Window } from '../coach/window.js';
import { findStockfish } from '../engine/find.js';
import type { Model } from '../model/model.js';
import { plainLine } from '../view/plain.js';
import { progressLine } from '../view/replies/progress.js';
import { showProgress, TERMINAL_LOG } from './output.js';

/** Where a terminal command gets its games and evals. */
export interface Sources {
  readonly sample: (name: string, window: Window) => Promise<Sample>;
  readonly analyst: Analyst;
  /** Absent when the games come from files, which leave nothing stored. */
  readonly services?: Services;
}

export async function withSources(
  { file: files, site }: { readonly file?: readonly string[]; readonly site?: SiteChoice },
  model: Model,
  work: (sources: Sources) => Promise<void>,
): Promise<void> {
  const settings = loadSettings();
  if (files) {
    const analyst = new Analyst(findStockfish(settings.STOCKFISH_PATH), TERMINAL_LOG);
    return work({ analyst, sample: (name, window) => fileSample(files, name, window) }).finally(() =>
      analyst.close(),
    );
  }
  // Loaded late, so that a report on a file does not wait for SQLite and HTTP.
  const { closeServices, openServices } = await import('../app/services.js');
  const { syncedSample } = await import('../app/siteSample.js');
  const services = openServices(settings, () => model, TERMINAL_LOG);
  const sample: Sources['sample'] = (name, window) =>
    syncedSample(services, {
      accounts: accountsTyped(name, site),
      window,
      onProgress: (account, progress) => showProgress(plainLine(progressLine(account, progress))),
    });
  return work({ services, sample, analyst: services.analyst }).finally(() => closeServices(services));
}
