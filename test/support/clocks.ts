import { moverAt } from '../../src/chess/colour.js';
import { moveSeconds } from '../../src/games/moveTimes.js';

/**
 * A simulated habit on a game: `retime(seconds, move, opponentSeconds)` gives the player's new time
 * for each move, and the clocks follow from those.
 */
export function withHabit(sampled, retime) {
  const { game, colour } = sampled;
  const times = moveSeconds(game);
  const elapsed = times.map((seconds, ply) =>
    seconds === null || moverAt(ply) !== colour || ply < 2
      ? seconds
      : retime(seconds, Math.floor(ply / 2) + 1, times[ply - 1]),
  );
  return { ...sampled, game: { ...game, elapsed, clocks: undefined } };
}

export const slowOpening = (seconds, move) => (move <= 10 ? 2 * seconds : seconds);
export const rushedMiddlegame = (seconds, move) => (move > 10 && move <= 30 ? seconds / 2 : seconds);
