import { type OnlineSite, SITES, type SyncProgress } from '../../games/sites.js';
import { type RichText, rich, strong } from '../reply.js';

export function progressText(
  { site, name }: { site: OnlineSite; name: string },
  progress: SyncProgress,
): RichText {
  return progress.stage === 'waiting'
    ? rich`You are number ${progress.place} in the queue for ${SITES[site].name}, which serves one download at a time…`
    : rich`Fetching the games of ${strong(name)} from ${SITES[site].name}: ${progress.games} of up to ${progress.wanted}…`;
}

/** Without a place, its turn has come. */
export function uploadProgressText(place?: number): RichText {
  return place === undefined
    ? rich`Reading your file…`
    : rich`Your file is number ${place} in the queue, since files are read one at a time…`;
}

export const ENGINE_PROGRESS: RichText = rich`Stockfish is checking a few moves…`;

export function scanProgressText({ scanned, games }: { scanned: number; games: number }): RichText {
  return rich`Stockfish is going through the games, ${scanned} of ${games} so far…`;
}
