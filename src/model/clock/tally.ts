import { z } from 'zod';
import { COLOURS, opposite } from '../../chess/colour.js';
import { makeTimeControl, parseTimeControl, type TimeControl } from '../../games/timeControl.js';
import type { UsableGame } from '../../games/usable.js';
import { bandOf, bandRange, isWithin, type RatingRange } from '../players/bands.js';
import { ChoiceTally, moveTypesOf } from './choices.js';
import { type ClockGroup, type ClockModel, clockScale } from './clock.js';
import { ErrorTally } from './errors.js';
import { type EvaluatedGame, scoredGameOf, scoredGameSchema } from './outcome.js';
import { PaceTally } from './pace.js';
import { isTimed, playerClocksOf, type TimedGame } from './playerClock.js';
import { RhythmTally } from './rhythm.js';

/** What is new about a game, as bits. */
export const NEW_TIMES = 1;
export const NEW_EVALS = 2;

/** Every sum is a whole number, so tallies add up to the same bits in any order. */
export const clockSumsSchema = z.object({
  /** By group, for its pace, rhythm, choices and errors: flat pairs of an index and a sum that is not zero. */
  groups: z.record(z.string().regex(/^\d+\+\d+ (\d+|weak|strong)$/), z.array(z.array(z.number())).length(4)),
  scoredGames: z.array(scoredGameSchema),
});

export type ClockSums = z.infer<typeof clockSumsSchema>;

/** A tally takes a megabyte, so only these are kept. In any other, a player's opponents are their peers. */
const TIME_CONTROLS = new Set(
  '15+0 30+0 60+0 60+1 120+0 120+1 180+0 180+1 180+2 300+0 300+2 300+3 300+5 600+0 600+5 900+0 900+10 1800+0 1800+20'.split(
    ' ',
  ),
);
const MIN_CLOCK_GROUP_GAMES = 200;
const MAX_SCORED_GAMES = 12_000;

const PAPER_CONTROL = '180+0';
const PAPER_RANGES: Record<string, RatingRange> = { weak: { to: 1400 }, strong: { from: 1901 } };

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

  get sums(): (Float64Array | Uint32Array)[] {
    return [this.pace.sums, this.rhythm.sums, this.choices.sums, this.errors.sums];
  }

  group(): ClockGroup | undefined {
    if (this.pace.games < MIN_CLOCK_GROUP_GAMES) return undefined;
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

function sparse(sums: ArrayLike<number>): number[] {
  const pairs: number[] = [];
  for (let index = 0; index < sums.length; index++) if (sums[index] !== 0) pairs.push(index, sums[index]);
  return pairs;
}

export class ClockTally {
  /** By time control and band, as `180+2 4`. */
  private readonly tallies: Map<string, GroupTally> = new Map();
  private scored: EvaluatedGame[] = [];

  /** What the expected score is fitted and tested on: those with the least fingerprints, which is a fair sample. */
  get scoredGames(): EvaluatedGame[] {
    return this.scored.toSorted((a, b) => a.print - b.print).slice(0, MAX_SCORED_GAMES);
  }

  add(games: readonly UsableGame[], prints: Float64Array, news: Uint8Array): void {
    for (const [row, game] of games.entries()) {
      if (news[row] === 0 || !isTimed(game)) continue;
      if (news[row] & NEW_EVALS) this.keepScored([scoredGameOf(game, prints[row])]);
      if (!game.isOverTheBoard && TIME_CONTROLS.has(makeTimeControl(game.timeControl)))
        this.addGame(game, news[row]);
    }
  }

  sums(): ClockSums {
    return {
      groups: Object.fromEntries(this.sorted().map(([key, tally]) => [key, tally.sums.map(sparse)])),
      scoredGames: this.scoredGames,
    };
  }

  merge({ groups, scoredGames }: ClockSums): void {
    for (const [key, parts] of Object.entries(groups)) {
      for (const [part, sums] of this.tallyOf(key).sums.entries()) {
        const pairs = parts[part];
        for (let i = 0; i < pairs.length; i += 2) sums[pairs[i]] += pairs[i + 1];
      }
    }
    this.keepScored(scoredGames);
  }

  model(): ClockModel {
    const paper = (band: string): ClockGroup | undefined =>
      this.tallies.get(`${PAPER_CONTROL} ${band}`)?.group();
    return {
      groups: this.sorted().flatMap(([key, tally]) => (/\d$/.test(key) && tally.group()) || []),
      paper: { weak: paper('weak'), strong: paper('strong') },
    };
  }

  private sorted(): [string, GroupTally][] {
    return [...this.tallies].sort(([a], [b]) => a.localeCompare(b, 'en', { numeric: true }));
  }

  private keepScored(games: readonly EvaluatedGame[]): void {
    for (const game of games) this.scored.push(game);
    if (this.scored.length > 1.25 * MAX_SCORED_GAMES) this.scored = this.scoredGames;
  }

  private addGame(game: TimedGame<UsableGame>, news: number): void {
    const sides = playerClocksOf(game);
    const types = moveTypesOf(game.moves);
    for (const colour of COLOURS) {
      for (const tally of this.talliesFor(game, game.players[colour].rating)) {
        if (news & NEW_EVALS) tally.errors.add(sides[colour].scoreChanges ?? []);
        if (!(news & NEW_TIMES)) continue;
        tally.pace.add(sides[colour]);
        tally.rhythm.add(sides[colour], sides[opposite(colour)]);
        tally.choices.add(types[colour]);
      }
    }
  }

  private talliesFor({ timeControl, moves }: TimedGame, rating: number | undefined): GroupTally[] {
    if (rating === undefined) return [];
    const control = makeTimeControl(timeControl);
    const isPapers = control === PAPER_CONTROL && moves.length > 20 && moves.length <= 198;
    const paperBands = isPapers
      ? Object.keys(PAPER_RANGES).filter((band) => isWithin(PAPER_RANGES[band], rating))
      : [];
    return [bandOf(rating), ...paperBands].map((band) => this.tallyOf(`${control} ${band}`));
  }

  private tallyOf(key: string): GroupTally {
    const known = this.tallies.get(key);
    if (known) return known;
    const [control, band] = key.split(' ');
    const timeControl = parseTimeControl(control) ?? { baseSeconds: 0, incrementSeconds: 0 };
    const tally = new GroupTally(timeControl, PAPER_RANGES[band] ?? bandRange(Number(band)));
    this.tallies.set(key, tally);
    return tally;
  }
}
