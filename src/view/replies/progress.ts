import { type OnlineSite, SITES, type SyncProgress } from '../../games/sites.js';
import { type Line, line, strong } from '../reply.js';

export function progressLine(
  { site, name }: { site: OnlineSite; name: string },
  progress: SyncProgress,
): Line {
  return progress.stage === 'waiting'
    ? line`You are number ${progress.place} in the queue for ${SITES[site].name}, which serves one download at a time…`
    : line`Fetching the games of ${strong(name)} from ${SITES[site].name}: ${progress.games} of up to ${progress.wanted}…`;
}

/** Without a place, its turn has come. */
export function uploadProgressLine(place?: number): Line {
  return place === undefined
    ? line`Reading your file…`
    : line`Your file is number ${place} in the queue, since files are read one at a time…`;
}
