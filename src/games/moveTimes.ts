import { type ByColour, byColour, moverAt } from '../chess/colour.js';
import type { Game, SecondsByPly } from './game.js';
import { gainAt } from './timeControl.js';

/** Rounded clocks can put an instant move this far below zero. The least gift of time is 5 s. */
const ROUNDING_SECONDS = 1;

/** Berserk halves the first clock. At 1+2 and the like it only drops the increment, and cannot be seen. */
export function berserkSides(game: Game): ByColour<boolean> {
  const base = game.site === 'chesscom' ? 0 : (game.timeControl?.baseSeconds ?? 0);
  return byColour((colour) => {
    const first = game.clocks?.[colour === 'white' ? 0 : 1] ?? null;
    return base > 2 && first !== null && Math.abs(first - base / 2) <= 0.5;
  });
}

/**
 * The clock time that each ply took. A first move takes 0 s except on Chess.com, because no
 * clock runs yet: statistics start at the second.
 */
export function moveSeconds(game: Game): SecondsByPly {
  const { clocks, timeControl, moves } = game;
  if (game.speed === 'correspondence') return moves.map(() => null);
  if (game.elapsed || !clocks || !timeControl) return moves.map((_, ply) => game.elapsed?.[ply] ?? null);
  const berserk = berserkSides(game);
  const isChesscom = game.site === 'chesscom';

  return moves.map((_, ply) => {
    const before = ply < 2 ? timeControl.baseSeconds : (clocks[ply - 2] ?? null);
    const after = clocks[ply] ?? null;
    if (before === null || after === null) return null;
    if (ply < 2 && !isChesscom) return 0;

    let increment = berserk[moverAt(ply)] ? 0 : gainAt(timeControl, 1 + (ply >> 1));
    if (ply === moves.length - 1 && increment > 0 && !isChesscom) {
      if (game.endedByMove === undefined) return null;
      if (game.endedByMove) increment = 0;
    }
    const seconds = before - after + increment;
    // Anything further below zero means that the opponent gave time.
    return seconds < -ROUNDING_SECONDS ? null : Math.max(0, Math.round(seconds * 100) / 100);
  });
}

/** The mover's time left after each ply. Where only times spent are given, it is rebuilt from the time control. */
export function clocksLeft(game: Game): SecondsByPly {
  const { clocks, elapsed, timeControl } = game;
  if (clocks || !elapsed || !timeControl) return game.moves.map((_, ply) => clocks?.[ply] ?? null);
  // FICS does not time first moves, and gives no increment for them.
  const isFirstTimed = elapsed[0] !== 0;
  const left: (number | null)[] = [];
  for (const [ply, spent] of elapsed.entries()) {
    const before = ply < 2 ? timeControl.baseSeconds : left[ply - 2];
    const increment = ply >= 2 || isFirstTimed ? gainAt(timeControl, 1 + (ply >> 1)) : 0;
    left.push(before === null || spent === null ? null : Math.max(0, before - spent + increment));
  }
  return left;
}
