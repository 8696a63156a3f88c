import { z } from 'zod';
import { COLOURS, opposite } from '../../chess/colour.js';
import { makeTimeControl, type TimeControl } from '../../games/timeControl.js';
import type { UsableGame } from '../../games/usable.js';
import { round, sum } from '../../stats/describe.js';
import { dot } from '../../stats/linear.js';
import { bandOf, bandRange, type RatingRange } from '../bands.js';
import { ChoiceTally, choicesSchema, moveTypesOf } from './choices.js';
import { ErrorTally, errorsSchema } from './errors.js';
import { type ScoredGame, scoredGameOf } from './outcome.js';
import { PaceTally, paceSchema } from './pace.js';
import { RhythmTally, rhythmSchema } from './rhythm.js';
import { isTimed, sidesOf, type TimedGame } from './side.js';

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

/** A tally takes a megabyte, so only these are kept. In any other, a player's opponents are their peers. */
const TIME_CONTROLS = new Set(
  '15+0 30+0 60+0 60+1 120+0 120+1 180+0 180+1 180+2 300+0 300+2 300+3 300+5 600+0 600+5 900+0 900+10 1800+0 1800+20'.split(
    ' ',
  ),
);
const MIN_GAMES = 200;
const MAX_SCORED_GAMES = 12_000;

const PAPER_RANGES = { weak: { to: 1400 }, strong: { from: 1901 } };

/** The most that a clock usually shows. */
export function clockScale({ baseSeconds, incrementSeconds }: TimeControl): number {
  return Math.max(3, baseSeconds + 10 * incrementSeconds);
}

class GroupTally {
  readonly pace: PaceTally;
  readonly rhythm: RhythmTally = new RhythmTally();
  readonly choices: ChoiceTally = new ChoiceTally();
  readonly errors: ErrorTally = new ErrorTally();

  constructor(
    private readonly control: TimeControl,
    private readonly ratings: RatingRange,
  ) {
    this.pace = new PaceTally(clockScale(control));
  }

  group(): ClockGroup | undefined {
    if (this.pace.games < MIN_GAMES) return undefined;
    const { control, ratings, pace, rhythm, choices, errors } = this;
    return {
      timeControl: makeTimeControl(control),
      ...ratings,
      pace: pace.profile(),
      rhythm: rhythm.rhythm(),
      choices: choices.choices(),
      errors: errors.errors(),
    };
  }
}

export class ClockTally {
  /** What the expected score is fitted and tested on. */
  readonly scoredGames: ScoredGame[] = [];
  private readonly tallies: Map<string, GroupTally> = new Map();

  addTimes(game: UsableGame): void {
    if (!isTimed(game) || !TIME_CONTROLS.has(makeTimeControl(game.timeControl))) return;
    const [sides, types] = [sidesOf(game), moveTypesOf(game.moves)];
    for (const colour of COLOURS) {
      for (const tally of this.talliesFor(game, game.players[colour].rating)) {
        tally.pace.add(sides[colour]);
        tally.rhythm.add(sides[colour], sides[opposite(colour)]);
        tally.choices.add(types[colour]);
      }
    }
  }

  /** Apart from the times, because a game's evals may come in a later file than the game. */
  addEvals(game: UsableGame, print: number): void {
    if (!isTimed(game)) return;
    if (this.scoredGames.length < MAX_SCORED_GAMES) this.scoredGames.push(scoredGameOf(game, print));
    const sides = sidesOf(game);
    for (const colour of COLOURS) {
      for (const tally of this.talliesFor(game, game.players[colour].rating))
        tally.errors.add(sides[colour].scoreChanges ?? []);
    }
  }

  model(): ClockModel {
    const bands = [...this.tallies]
      .filter(([key]) => !(key in PAPER_RANGES))
      .sort(([a], [b]) => a.localeCompare(b, 'en', { numeric: true }));
    return {
      groups: bands.flatMap(([, tally]) => tally.group() ?? []),
      paper: { weak: this.tallies.get('weak')?.group(), strong: this.tallies.get('strong')?.group() },
    };
  }

  private talliesFor({ timeControl, moves }: TimedGame, rating: number | undefined): GroupTally[] {
    const name = makeTimeControl(timeControl);
    if (rating === undefined || !TIME_CONTROLS.has(name)) return [];
    const wanted: [key: string, RatingRange][] = [[`${name} ${bandOf(rating)}`, bandRange(bandOf(rating))]];
    if (name === '180+0' && moves.length > 20 && moves.length <= 198) {
      wanted.push(...Object.entries(PAPER_RANGES).filter(([, ratings]) => isWithin(ratings, rating)));
    }
    return wanted.map(([key, ratings]) => {
      const tally = this.tallies.get(key) ?? new GroupTally(timeControl, ratings);
      this.tallies.set(key, tally);
      return tally;
    });
  }
}

function isWithin({ from = 0, to = Number.POSITIVE_INFINITY }: RatingRange, rating: number): boolean {
  return rating >= from && rating < to;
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
  let [miss, total] = [0, 0];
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
