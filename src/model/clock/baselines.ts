import { z } from 'zod';
import { COLOURS, type Colour } from '../../chess/colour.js';
import type { Game } from '../../games/game.js';
import { berserkSides, moveSeconds } from '../../games/moveTimes.js';
import { makeTimeControl, type TimeControl } from '../../games/timeControl.js';
import { round, sum } from '../../stats/describe.js';
import { dot } from '../../stats/linear.js';
import { BAND_COUNT, bandOf } from '../bands.js';

/** The first move is not timed everywhere, and few games get past the last. */
export const FIRST_TIMED_MOVE = 2;
export const LAST_TIMED_MOVE = 60;

const baselineSchema = z.object({
  timeControl: z.string(),
  band: z
    .int()
    .min(0)
    .max(BAND_COUNT - 1),
  games: z.int().positive(),
  /** By move number: how many were timed, and their mean. */
  moves: z.array(z.int().nonnegative()).length(LAST_TIMED_MOVE + 1),
  seconds: z.array(z.number().nonnegative()).length(LAST_TIMED_MOVE + 1),
});

export const clockSchema = z.object({ baselines: z.array(baselineSchema) });

export type Baseline = z.infer<typeof baselineSchema>;
export type ClockModel = z.infer<typeof clockSchema>;

/** One side's seconds by move number, null where unknown or not timed. */
export function secondsByMove(plySeconds: readonly (number | null)[], colour: Colour): (number | null)[] {
  const offset = colour === 'white' ? -2 : -1;
  return Array.from({ length: LAST_TIMED_MOVE + 1 }, (_, move) =>
    move < FIRST_TIMED_MOVE ? null : (plySeconds[2 * move + offset] ?? null),
  );
}

/** Whether the game has times, and both sides played its time control: berserk changes it. */
export function isTimed<T extends Game>(game: T): game is T & { timeControl: TimeControl } {
  if (!game.timeControl || game.speed === 'correspondence' || !(game.clocks ?? game.elapsed)) return false;
  const berserk = berserkSides(game);
  return !berserk.white && !berserk.black;
}

const MIN_GAMES = 200;

export class ClockTally {
  private readonly sums: Map<string, Baseline> = new Map();

  add(game: Game): void {
    if (!isTimed(game)) return;
    const plySeconds = moveSeconds(game);
    for (const colour of COLOURS) {
      const { rating } = game.players[colour];
      if (rating === undefined) continue;
      const sums = this.sumsFor(makeTimeControl(game.timeControl), bandOf(rating));
      sums.games++;
      secondsByMove(plySeconds, colour).forEach((seconds, move) => {
        if (seconds === null) return;
        sums.moves[move]++;
        sums.seconds[move] += seconds;
      });
    }
  }

  model(): ClockModel {
    const baselines = [...this.sums.values()]
      .filter(({ games }) => games >= MIN_GAMES)
      .map((sums) => ({
        ...sums,
        seconds: sums.seconds.map((total, move) => round(total / (sums.moves[move] || 1), 2)),
      }));
    return { baselines };
  }

  private sumsFor(timeControl: string, band: number): Baseline {
    const key = `${timeControl} ${band}`;
    const empty = (): number[] => new Array(LAST_TIMED_MOVE + 1).fill(0);
    const sums = this.sums.get(key) ?? { timeControl, band, games: 0, moves: empty(), seconds: empty() };
    this.sums.set(key, sums);
    return sums;
  }
}

/** How far a model's mean move times are from those observed, as a share of them, where its rival has means too. */
export function clockError(model: ClockModel, rival: ClockModel, observed: ClockModel): number | undefined {
  let [miss, total] = [0, 0];
  for (const { timeControl, band, moves, seconds } of observed.baselines) {
    const [own, other] = [model, rival].map(({ baselines }) =>
      baselines.find((each) => each.timeControl === timeControl && each.band === band),
    );
    if (!own || (!other && rival.baselines.length > 0)) continue;
    // Each move counts alike, however long the time control.
    const typical = dot(moves, seconds) / sum(moves);
    miss +=
      dot(
        moves,
        seconds.map((mean, move) => Math.abs(mean - own.seconds[move])),
      ) / typical;
    total += sum(moves);
  }
  return total > 0 ? round(miss / total, 4) : undefined;
}
