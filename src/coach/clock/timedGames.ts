import { Failure } from '../../base/problem.js';
import { atOnce, flatMapSteps, type Steps } from '../../base/steps.js';
import { opposite } from '../../chess/colour.js';
import { makeTimeControl, type TimeControl } from '../../games/timeControl.js';
import type { UsableGame } from '../../games/usable.js';
import { clockGroupFor, clockScale } from '../../model/clock/clock.js';
import type { OutcomeModel } from '../../model/clock/outcome.js';
import { type PaceProfile, PaceTally } from '../../model/clock/pace.js';
import { hasClocks, isTimed, type PlayerClock, playerClocksOf } from '../../model/clock/playerClock.js';
import type { RatingRange } from '../../model/players/bands.js';
import { median } from '../../stats/describe.js';
import { byFrequency, groupBy, rankBy } from '../../stats/group.js';
import type { CoachedPlayer } from '../player/coachedPlayer.js';
import { hasLichessRating } from '../player/peerGroup.js';
import {
  countsOf,
  type GameCounts,
  MIN_REPORT_GAMES,
  requireGames,
  type SampledGame,
} from '../player/sample.js';

/** Both halves of one of the player's games. */
export interface GameClocks {
  readonly sampled: SampledGame;
  readonly own: PlayerClock;
  readonly other: PlayerClock;
}

export type ClockPeers =
  | ({ kind: 'band' } & RatingRange & { games: number })
  | { kind: 'opponents'; games: number; hasOtherRatings: boolean };

/** A player's games in one time control, and whom to compare them with. */
export interface ClockSample {
  readonly player: CoachedPlayer;
  readonly timeControl: TimeControl;
  /** Newest first. */
  readonly gameClocks: readonly GameClocks[];
  readonly counts: GameCounts;
  readonly peers: ClockPeers;
  readonly peerPace: PaceProfile;
  readonly outcome: OutcomeModel | undefined;
}

const BAND_WIDTH = 300;

export function paceOf(sides: readonly PlayerClock[], timeControl: TimeControl): PaceProfile {
  const tally = new PaceTally(clockScale(timeControl));
  for (const side of sides) tally.add(side);
  return tally.profile();
}

/** The games in the time control that the player uses most: time controls are never pooled. */
export function mainTimeControl(games: readonly SampledGame[]): SampledGame[] {
  const timed = games.flatMap((each) =>
    isTimed(each.game) ? { each, name: makeTimeControl(each.game.timeControl) } : [],
  );
  const [main = []] = rankBy(groupBy(timed, ({ name }) => name).values(), ({ length }) => length);
  return main.map(({ each }) => each);
}

export function* clockSampleSteps(
  player: CoachedPlayer,
  withEvals: (game: UsableGame) => UsableGame,
): Steps<ClockSample> {
  const { model, sample } = player;
  requireGames(sample);
  const mainGames = yield* flatMapSteps(mainTimeControl(sample.games), (each) => ({
    ...each,
    game: withEvals(each.game),
  }));
  const timeControl = mainGames.at(0)?.game.timeControl;
  const doubts = sample.games.flatMap(({ game }) => (!game.timeControl && game.controlNote) || []);
  if (!timeControl || mainGames.length < MIN_REPORT_GAMES) {
    throw new Failure({
      kind: 'tooFewClocks',
      name: sample.name,
      usable: mainGames.length,
      needed: MIN_REPORT_GAMES,
      unknown: doubts.length > 0 ? { games: doubts.length, cause: byFrequency(doubts)[0] } : undefined,
    });
  }
  const gameClocks = yield* flatMapSteps(mainGames, (each): GameClocks => {
    const sides = playerClocksOf(each.game);
    return { sampled: each, own: sides[each.colour], other: sides[opposite(each.colour)] };
  });

  const clocked = sample.games.filter(({ game }) => hasClocks(game)).length;
  const timed = sample.games.filter(({ game }) => isTimed(game)).length;
  const skips = {
    'no clocks': sample.games.length - clocked - doubts.length,
    'unknown time control': doubts.length,
    berserk: clocked - timed,
    'other time control': timed - mainGames.length,
  };
  const skipped = {
    ...sample.skipped,
    ...Object.fromEntries(Object.entries(skips).filter(([, count]) => count > 0)),
  };

  const ratings = mainGames.filter(hasLichessRating).flatMap(({ rating }) => rating ?? []);
  const group =
    ratings.length > 0
      ? clockGroupFor(model.clock, makeTimeControl(timeControl), median(ratings))
      : undefined;
  // The top band has no ceiling, so a player far inside it is better served by their opponents.
  const band =
    group &&
    group.pace.games >= mainGames.length &&
    median(ratings) < (group.to ?? (group.from ?? 0) + BAND_WIDTH)
      ? group
      : undefined;
  return {
    player,
    timeControl,
    gameClocks,
    counts: { ...countsOf(sample), used: mainGames.length, skipped },
    peers: band
      ? { kind: 'band', from: band.from, to: band.to, games: band.pace.games }
      : { kind: 'opponents', games: mainGames.length, hasOtherRatings: ratings.length === 0 },
    peerPace:
      band?.pace ??
      paceOf(
        gameClocks.map(({ other }) => other),
        timeControl,
      ),
    outcome: model.outcome,
  };
}

export function clockSampleOf(
  player: CoachedPlayer,
  withEvals: (game: UsableGame) => UsableGame,
): ClockSample {
  return atOnce(clockSampleSteps(player, withEvals));
}
