import { z } from 'zod';
import type { TimeControl } from '../../games/timeControl.js';
import { round, sum } from '../../stats/describe.js';
import { dot } from '../../stats/linear.js';
import { isWithin } from '../players/bands.js';
import { choicesSchema } from './choices.js';
import { errorsSchema } from './errors.js';
import { paceSchema } from './pace.js';
import { rhythmSchema } from './rhythm.js';

const groupSchema = z.object({
  timeControl: z.string(),
  from: z.number().optional(),
  to: z.number().optional(),
  pace: paceSchema,
  rhythm: rhythmSchema,
  choices: choicesSchema,
  errors: errorsSchema,
});

export const clockSchema = z.object({
  /** One for each time control and rating band with enough games. */
  groups: z.array(groupSchema),
  /** Sigman et al.'s weak and strong players, in their games: 3+0, with 11 to 99 moves. */
  paper: z.object({ weak: groupSchema.optional(), strong: groupSchema.optional() }),
});

export type ClockGroup = z.infer<typeof groupSchema>;
export type ClockModel = z.infer<typeof clockSchema>;

/** The most that a clock usually shows. */
export function clockScale({ baseSeconds, incrementSeconds }: TimeControl): number {
  return Math.max(3, baseSeconds + 10 * incrementSeconds);
}

export function clockGroupFor(
  { groups }: ClockModel,
  timeControl: string,
  rating: number,
): ClockGroup | undefined {
  return groups.find((group) => group.timeControl === timeControl && isWithin(group, rating));
}

/** How far a model's mean move times are from those observed, as a share of them, where its rival has means too. */
export function clockError(model: ClockModel, rival: ClockModel, observed: ClockModel): number | undefined {
  let miss = 0;
  let total = 0;
  for (const {
    timeControl,
    from = 0,
    pace: { moves, seconds },
  } of observed.groups) {
    const [own, other] = [model, rival].map((each) => clockGroupFor(each, timeControl, from));
    if (!own || (!other && rival.groups.length > 0)) continue;
    // Each move counts alike, however long the time control.
    const typical = dot(moves, seconds.mean) / sum(moves);
    miss +=
      dot(
        moves,
        seconds.mean.map((mean, move) => Math.abs(mean - own.pace.seconds.mean[move])),
      ) / typical;
    total += sum(moves);
  }
  return total > 0 ? round(miss / total, 4) : undefined;
}
