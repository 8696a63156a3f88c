import type { SyncProgress } from '../../sites/sync.js';
import { type Line, line, strong } from '../reply.js';

export function progressLine(name: string, progress: SyncProgress): Line {
  return progress.stage === 'waiting'
    ? line`Waiting for a turn at Lichess, which serves one download at a time…`
    : line`Fetching the games of ${strong(name)} from Lichess: ${progress.games} of up to ${progress.wanted}…`;
}
