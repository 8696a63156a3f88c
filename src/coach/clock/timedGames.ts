import { opposite } from '../../chess/colour.js';
import { makeTimeControl, type TimeControl } from '../../games/timeControl.js';
import type { RatingRange } from '../../model/bands.js';
import { clockGroupFor, clockScale } from '../../model/clock/clock.js';
import type { OutcomeModel } from '../../model/clock/outcome.js';
import { type PaceProfile, PaceTally } from '../../model/clock/pace.js';
import { hasClocks, isTimed, type Side, sidesOf } from '../../model/clock/side.js';
import type { Model } from '../../model/model.js';
import { Failure } from '../../problem.js';
import { median } from '../../stats/describe.js';
import { groupBy, rankBy } from '../../stats/group.js';
import { hasLichessRating } from '../footing.js';
import {
  countsOf,
  type GameCounts,
  MIN_REPORT_GAMES,
  type Played,
  requireGames,
  type Sample,
} from '../sample.js';

/** Both halves of one of the player's games. */
export interface Duel {
  readonly played: Played;
  readonly own: Side;
  readonly other: Side;
}

export type ClockPeers =
  | ({ kind: 'band' } & RatingRange & { games: number })
  | { kind: 'opponents'; games: number; hasOtherRatings: boolean };

/** A player's games in one time control, and whom to compare them with. */
export interface ClockSample {
  readonly timeControl: TimeControl;
  /** Newest first. */
  readonly duels: readonly Duel[];
  readonly counts: GameCounts;
  readonly peers: ClockPeers;
  readonly peerPace: PaceProfile;
  readonly outcome: OutcomeModel | undefined;
}

export function paceOfSides(sides: readonly Side[], timeControl: TimeControl): PaceProfile {
  const tally = new PaceTally(clockScale(timeControl));
  for (const side of sides) tally.add(side);
  return tally.profile();
}

/** The games in the time control that the player uses most: time controls are never pooled. */
export function mainTimeControl(played: readonly Played[]): Played[] {
  const timed = played.flatMap((each) =>
    isTimed(each.game) ? { each, name: makeTimeControl(each.game.timeControl) } : [],
  );
  const [main = []] = rankBy(groupBy(timed, ({ name }) => name).values(), ({ length }) => length);
  return main.map(({ each }) => each);
}

export function clockSampleOf(model: Model, sample: Sample): ClockSample {
  requireGames(sample);
  const played = mainTimeControl(sample.played);
  const timeControl = played.at(0)?.game.timeControl;
  if (!timeControl || played.length < MIN_REPORT_GAMES) {
    throw new Failure({
      kind: 'tooFewClocks',
      name: sample.name,
      usable: played.length,
      needed: MIN_REPORT_GAMES,
    });
  }
  const duels = played.map((each): Duel => {
    const sides = sidesOf(each.game);
    return { played: each, own: sides[each.colour], other: sides[opposite(each.colour)] };
  });

  const [clocked, timed] = [hasClocks, isTimed].map(
    (test) => sample.played.filter(({ game }) => test(game)).length,
  );
  const skips = {
    'no clocks': sample.played.length - clocked,
    berserk: clocked - timed,
    'other time control': timed - played.length,
  };
  const skipped = {
    ...sample.skipped,
    ...Object.fromEntries(Object.entries(skips).filter(([, count]) => count > 0)),
  };

  const ratings = played.filter(hasLichessRating).flatMap(({ rating }) => rating ?? []);
  const group =
    ratings.length > 0
      ? clockGroupFor(model.clock, makeTimeControl(timeControl), median(ratings))
      : undefined;
  // The top band has no ceiling, so a player far inside it is better served by their opponents.
  const band =
    group && group.pace.games >= played.length && median(ratings) < (group.to ?? (group.from ?? 0) + 300)
      ? group
      : undefined;
  return {
    timeControl,
    duels,
    counts: { ...countsOf(sample), used: played.length, skipped },
    peers: band
      ? { kind: 'band', from: band.from, to: band.to, games: band.pace.games }
      : { kind: 'opponents', games: played.length, hasOtherRatings: ratings.length === 0 },
    peerPace:
      band?.pace ??
      paceOfSides(
        duels.map(({ other }) => other),
        timeControl,
      ),
    outcome: model.outcome,
  };
}
