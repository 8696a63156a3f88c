import { LatestMap } from '../../base/latestMap.js';
import type { OwnGames } from '../../coach/explorer/browser.js';
import type { ScoredGame } from '../../coach/explorer/records.js';

/** Games that stay in memory, since reading them again would take longer than a step in the browser may. */
export interface ReadGames {
  /** By the accounts and the state of their games. Each takes about 200 kB. */
  readonly ofMembers: Map<string, OwnGames>;
  /** By a preparation's key. Each takes about a megabyte. */
  readonly ofOpponents: Map<string, readonly ScoredGame[]>;
}

export function noReadGames(): ReadGames {
  return { ofMembers: new LatestMap(30), ofOpponents: new LatestMap(12) };
}
