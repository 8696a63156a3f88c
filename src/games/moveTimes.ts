import { type ByColour, byColour, moverAt } from '../chess/colour.js';
import type { Game, SecondsByPly } from './game.js';
import { gainAt, incrementAt, type TimeControl } from './timeControl.js';

/** Rounded clocks can put an instant move this far below zero. The least gift of time is 5 s. */
const ROUNDING_SECONDS = 1;

/** Berserk halves the first clock. At 1+2 and the like it only drops the increment, and cannot be seen. */
export function berserkSides(game: Game): ByColour<boolean> {
  const base = game.site === 'chesscom' || game.isOverTheBoard ? 0 : (game.timeControl?.baseSeconds ?? 0);
  return byColour((colour) => {
    const first = game.clocks?.[colour === 'white' ? 0 : 1] ?? null;
    return base > 2 && first !== null && Math.abs(first - base / 2) <= 0.5;
  });
}

/** Anything further below zero than rounding means that time was given. */
function spentOrNull(seconds: number): number | null {
  return seconds < -ROUNDING_SECONDS ? null : Math.max(0, Math.round(seconds * 100) / 100);
}

/** A first move takes 0 s except on Chess.com, because no clock runs yet: statistics start at the second. */
function onServer(game: Game, clocks: SecondsByPly, control: TimeControl): SecondsByPly {
  const berserk = berserkSides(game);
  const isChesscom = game.site === 'chesscom';
  return game.moves.map((_, ply) => {
    const before = ply < 2 ? control.baseSeconds : (clocks[ply - 2] ?? null);
    const after = clocks[ply] ?? null;
    if (before === null || after === null) return null;
    if (ply < 2 && !isChesscom) return 0;

    let increment = berserk[moverAt(ply)] ? 0 : gainAt(control, 1 + (ply >> 1));
    if (ply === game.moves.length - 1 && increment > 0 && !isChesscom) {
      if (game.endedByMove === undefined) return null;
      if (game.endedByMove) increment = 0;
    }
    return spentOrNull(before - after + increment);
  });
}

/** A real clock adds the next period at its move, or only once the first has run out: it is where the clock jumps. */
function overTheBoard(
  { moves, endedByMove }: Game,
  clocks: SecondsByPly,
  control: TimeControl,
): SecondsByPly {
  const { baseSeconds, incrementSeconds, delaySeconds = 0, stages = [] } = control;
  // Some add the increment before each move, the first included.
  const startsAhead = clocks
    .slice(0, 2)
    .some((clock) => clock !== null && clock > baseSeconds + incrementSeconds);
  const start = baseSeconds + (startsAhead ? incrementSeconds : 0);
  const owed = byColour(() => [...stages]);
  return moves.map((_, ply) => {
    const move = 1 + (ply >> 1);
    const before = ply < 2 ? start : (clocks[ply - 2] ?? null);
    const after = clocks[ply] ?? null;
    const increment = incrementAt(control, move);
    // Nobody need press the clock after a mate.
    if (before === null || after === null || (endedByMove && increment > 0 && ply === moves.length - 1))
      return null;

    // The clock was started only after this move.
    if (ply < 2 && after === baseSeconds) return 0;
    const fall = before - after + increment;
    const periods = owed[moverAt(ply)];
    const isJump = fall < -increment - ROUNDING_SECONDS && periods.length > 0 && periods[0].afterMove <= move;
    const spent = fall + (isJump ? (periods.shift()?.addedSeconds ?? 0) : 0);
    // Of a move within the delay, the clock shows nothing.
    return delaySeconds > 0 && spent === 0 ? null : spentOrNull(spent + delaySeconds);
  });
}

/** The time that each ply took: as stated, or else by the clocks. A DGT board states none for an instant move. */
export function moveSeconds(game: Game): SecondsByPly {
  const { clocks, elapsed, timeControl, moves } = game;
  if (game.speed === 'correspondence') return moves.map(() => null);
  const byClock =
    clocks && timeControl && (game.isOverTheBoard ? overTheBoard : onServer)(game, clocks, timeControl);
  return byClock && !elapsed ? byClock : moves.map((_, ply) => elapsed?.[ply] ?? byClock?.[ply] ?? null);
}

/** The mover's time left after each ply. Where only times spent are given, it is rebuilt from the time control. */
export function clocksLeft(game: Game): SecondsByPly {
  const { clocks, elapsed, timeControl } = game;
  if (clocks || !elapsed || !timeControl) return game.moves.map((_, ply) => clocks?.[ply] ?? null);
  // FICS does not time first moves, and gives no increment for them.
  const isFirstTimed = game.isOverTheBoard || elapsed[0] !== 0;
  const left: (number | null)[] = [];
  for (const [ply, spent] of elapsed.entries()) {
    const before = ply < 2 ? timeControl.baseSeconds : left[ply - 2];
    const increment = ply >= 2 || isFirstTimed ? gainAt(timeControl, 1 + (ply >> 1)) : 0;
    left.push(
      before === null || spent === null
        ? null
        : Math.max(0, before - Math.max(0, spent - (timeControl.delaySeconds ?? 0)) + increment),
    );
  }
  return left;
}
