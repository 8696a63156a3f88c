import type { Source } from '../model/corpus/source.js';
import type { ModelScore, Scorecard } from '../model/eval/scorecard.js';
import type { Model } from '../model/model.js';
import type { Refresh } from '../model/refresh/store.js';
import { printable } from './plain.js';
import { counted } from './words.js';

export function estimateText({ value, low, high }: ModelScore['entries'][number]): string {
  const isRating = Math.abs(value) >= 20;
  const forInterval = high - low < 0.01 ? 4 : 3;
  const decimals = isRating ? 0 : forInterval;
  return `${value.toFixed(decimals)} (${low.toFixed(decimals)} to ${high.toFixed(decimals)})`;
}

export function scorecardRows({ method, scores }: Scorecard): string[] {
  if (scores.length === 0) return ['No scores: fewer than ten players have 20 games or more.'];
  return [
    `${method}; 95% bootstrap intervals.`,
    ...scores.flatMap(({ what, players, unit, entries }) => [
      `${what}, ${counted(players, unit ?? 'player')}`,
      ...entries.map((entry) => `  ${entry.by.padEnd(24)}${estimateText(entry)}`),
    ]),
  ];
}

export function sourceText({ name, games, repeated, firstDay, lastDay }: Source): string {
  return printable(
    `${name}: ${counted(games, 'game')}${repeated > 0 ? ` and ${counted(repeated, 'repeat')}` : ''}${firstDay ? `, ${firstDay} to ${lastDay}` : ''}`,
  );
}

export function refreshRows({ at, dump, bytes, verdicts }: Refresh): string[] {
  return [
    `Refreshed on ${at.slice(0, 10)} from ${Math.round(bytes / 1e6)} MB of ${dump}${verdicts.length > 0 ? ':' : ', but the fit did not finish.'}`,
    ...verdicts.map(({ part, outcome, measure, active, candidate }) => {
      const scores =
        candidate === undefined ? '' : ` (${measure}: ${candidate}, against ${active ?? 'none'} before)`;
      return `  ${part.padEnd(10)}${outcome === 'replaced' ? outcome : `kept, candidate: ${outcome}`}${scores}`;
    }),
  ];
}

export function statusRows(path: string, model: Model, lastRefresh: Refresh | undefined): string[] {
  return [
    `Active model: ${path}`,
    `Built with the ${model.filters.preset} filters from:`,
    ...model.sources.map((source) => `  ${sourceText(source)}`),
    ...Object.entries(model.refreshed ?? {}).flatMap(([part, sources]) => [
      `Its ${part} part has been replaced by one from:`,
      ...sources.map((source) => `  ${sourceText(source)}`),
    ]),
    ...(lastRefresh ? refreshRows(lastRefresh) : ['No refresh has run.']),
    '',
    ...(model.evaluation ? scorecardRows(model.evaluation) : ['It was built without scores.']),
  ];
}
