import type { CoachedPlayer } from '../coach/player/coachedPlayer.js';
import { NO_GAMES } from '../coach/player/sample.js';
import { type Analysis, coach } from './reports/analysis.js';

/** All that is the same for everybody is made for this player, who has no games, no book and no chosen move. */
export function anybody(analysis: Analysis): CoachedPlayer {
  return coach(analysis, NO_GAMES, { chosen: {} });
}
