import { type ByColour, byColour, type Colour } from '../../chess/colour.js';
import type { Game, SecondsByPly } from '../../games/game.js';
import { berserkSides, clocksLeft, moveSeconds } from '../../games/moveTimes.js';
import type { TimeControl } from '../../games/timeControl.js';
import { clamp } from '../../stats/describe.js';

/** The first move is not timed everywhere, and few games get past the last. */
export const FIRST_TIMED_MOVE = 2;
export const LAST_TIMED_MOVE = 60;

export const PHASES = [
  { name: 'opening', firstMove: FIRST_TIMED_MOVE, lastMove: 10 },
  { name: 'middlegame', firstMove: 11, lastMove: 30 },
  { name: 'ending', firstMove: 31, lastMove: LAST_TIMED_MOVE },
] as const;

export type Phase = (typeof PHASES)[number];

/** Sigman et al.'s limits, in pawns: scores saturate at the first, and a fall beyond the second is a blunder. */
const SATURATION = 10;
const BLUNDER = 2;

/** Indexed by move number, to the end of the game; null where unknown. */
export type ByMove = readonly (number | null)[];

/** One player's half of a timed game. */
export interface PlayerClock {
  readonly seconds: ByMove;
  /** Seconds on the clock after the move. */
  readonly left: ByMove;
  /** The paper's ΔS: the pawns that the move gained for its player. Absent without evals. */
  readonly scoreChanges: ByMove | undefined;
}

export type TimedGame<T extends Game = Game> = T & { readonly timeControl: TimeControl };

export function hasClocks<T extends Game>(game: T): game is TimedGame<T> {
  return (
    game.timeControl !== undefined &&
    game.speed !== 'correspondence' &&
    (game.clocks ?? game.elapsed) !== undefined
  );
}

/** Whether the game has times, and both sides played its time control: berserk changes it. */
export function isTimed<T extends Game>(game: T): game is TimedGame<T> {
  const berserk = berserkSides(game);
  return hasClocks(game) && !berserk.white && !berserk.black;
}

/** Whole numbers add up alike in any order, which floats do not. */
export function centiseconds(seconds: number): number {
  return Math.round(100 * seconds);
}

export function isBlunder(scoreChange: number | null | undefined): boolean {
  return (scoreChange ?? 0) < -BLUNDER;
}

function plyOf(move: number, colour: Colour): number {
  return 2 * move - (colour === 'white' ? 2 : 1);
}

function scoreChangesByPly({ evals, moves }: Game): SecondsByPly | undefined {
  const pawns = (centipawns: number): number => clamp(centipawns / 100, -SATURATION, SATURATION);
  return (
    evals &&
    moves.map((_, ply) => {
      const before = evals[ply - 1] ?? null;
      const after = evals[ply] ?? null;
      return before === null || after === null
        ? null
        : (ply % 2 === 0 ? 1 : -1) * (pawns(after) - pawns(before));
    })
  );
}

export function playerClocksOf(game: Game): ByColour<PlayerClock> {
  const seconds = moveSeconds(game);
  const left = clocksLeft(game);
  const changes = scoreChangesByPly(game);
  return byColour((colour) => {
    const byMove = (values: SecondsByPly, firstMove: number): ByMove => {
      const own: (number | null)[] = new Array(firstMove).fill(null);
      for (let ply = plyOf(firstMove, colour); ply < game.moves.length; ply += 2)
        own.push(values[ply] ?? null);
      return own;
    };
    return {
      seconds: byMove(seconds, FIRST_TIMED_MOVE),
      left: byMove(left, 1),
      scoreChanges: changes && byMove(changes, 1),
    };
  });
}
