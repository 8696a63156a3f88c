// Sources, counts, scores and a refresh are printed as they are stored, so their formats fix their keys.
import type { Model } from '../../model/model.js';
import type { Refresh } from '../../model/refresh/store.js';

export function statusJson(path: string, model: Model, lastRefresh: Refresh | undefined): object {
  const { version, sources, refreshed, filters, counts, evaluation } = model;
  return {
    path,
    version,
    sources,
    refreshed,
    filters,
    counts,
    lastRefresh,
    scores: evaluation?.scores ?? [],
  };
}

export function refreshJson(refresh: Refresh | undefined): object {
  return refresh ?? { verdicts: [] };
}

export function rollbackJson(path: string): object {
  return { path };
}

export function tallyJson(out: string, sources: Model['sources']): object {
  return { out, sources };
}

export function buildJson(out: string, { counts, sources, evaluation }: Model): object {
  return { out, counts, sources, scores: evaluation?.scores };
}
