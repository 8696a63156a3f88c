import type { OnlineSite } from '../../games/game.js';
import type { SyncProgress } from '../../sites/sync.js';
import { type Line, line, strong } from '../reply.js';
import { SITE_NAMES } from '../words.js';

export function progressLine(
  { site, name }: { site: OnlineSite; name: string },
  progress: SyncProgress,
): Line {
  return progress.stage === 'waiting'
    ? line`You are number ${progress.place} in the queue for ${SITE_NAMES[site]}, which serves one download at a time…`
    : line`Fetching the games of ${strong(name)} from ${SITE_NAMES[site]}: ${progress.games} of up to ${progress.wanted}…`;
}
