import { opposite } from '../chess/colour.js';
import { moveSeconds } from '../games/moveTimes.js';
import { makeTimeControl, type TimeControl } from '../games/timeControl.js';
import { bandOf, bandRange, type RatingRange } from '../model/bands.js';
import { FIRST_TIMED_MOVE, isTimed, LAST_TIMED_MOVE, secondsByMove } from '../model/clock/baselines.js';
import type { Model } from '../model/model.js';
import { Failure } from '../problem.js';
import { mean, median, round, sum, variance } from '../stats/describe.js';
import { groupBy, range, rankBy } from '../stats/group.js';
import { Z_95 } from '../stats/normal.js';
import { hasLichessRating } from './footing.js';
import { type GameCounts, MIN_REPORT_GAMES, type Played, requireGames, type Sample } from './sample.js';

export const PHASES = [
  { name: 'opening', firstMove: FIRST_TIMED_MOVE, lastMove: 10 },
  { name: 'middlegame', firstMove: 11, lastMove: 30 },
  { name: 'ending', firstMove: 31, lastMove: LAST_TIMED_MOVE },
] as const;

export type Phase = (typeof PHASES)[number];

/** Mean seconds a move. `margin` is half the 95% interval of the player's mean. */
export interface Pacing {
  readonly games: number;
  readonly seconds: number;
  readonly margin: number;
  readonly peerSeconds: number;
}

export type ClockPeers =
  ({ kind: 'band' } & RatingRange & { games: number }) | { kind: 'opponents'; games: number };

type ClockSkips = Partial<Record<'no clocks' | 'berserk' | 'other time control', number>>;

export interface TimeProfile {
  readonly player: string;
  readonly games: GameCounts & { readonly skipped: ClockSkips };
  readonly timeControl: TimeControl;
  readonly peers: ClockPeers;
  readonly phases: readonly (Phase & Pacing)[];
  readonly moves: readonly ({ move: number } & Pacing)[];
}

type SecondsByMove = readonly (number | null)[];

const MIN_PEER_MOVES = 30;

function meanByMove(games: readonly SecondsByMove[]): (number | null)[] {
  return range(LAST_TIMED_MOVE + 1).map((move) => {
    const seconds = games.flatMap((game) => game[move] ?? []);
    return seconds.length >= MIN_REPORT_GAMES ? mean(seconds) : null;
  });
}

function peersOf(model: Model, played: readonly Played[], control: TimeControl): [ClockPeers, SecondsByMove] {
  const ratings = played.filter(hasLichessRating).flatMap(({ rating }) => rating ?? []);
  const baseline = model.clock.baselines.find(
    ({ timeControl, band }) =>
      ratings.length > 0 && timeControl === makeTimeControl(control) && band === bandOf(median(ratings)),
  );
  if (baseline && baseline.games >= played.length) {
    return [
      { kind: 'band', ...bandRange(baseline.band), games: baseline.games },
      baseline.seconds.map((seconds, move) => (baseline.moves[move] >= MIN_PEER_MOVES ? seconds : null)),
    ];
  }
  const opponents = played.map(({ game, colour }) => secondsByMove(moveSeconds(game), opposite(colour)));
  return [{ kind: 'opponents', games: played.length }, meanByMove(opponents)];
}

/** The peers' mean is over the same move numbers, and the error counts games, since moves in one game go together. */
function pacingOver(
  games: readonly SecondsByMove[],
  peers: SecondsByMove,
  firstMove: number,
  lastMove: number,
): Pacing | undefined {
  const totals = games.flatMap((game) => {
    const moves = range(lastMove + 1).filter(
      (move) => move >= firstMove && game[move] !== null && peers[move] !== null,
    );
    const total = (seconds: SecondsByMove): number => sum(moves.map((move) => seconds[move] ?? 0));
    return moves.length > 0 ? { moves: moves.length, own: total(game), peer: total(peers) } : [];
  });
  if (totals.length < MIN_REPORT_GAMES) return undefined;
  const moves = sum(totals.map((game) => game.moves));
  const seconds = sum(totals.map(({ own }) => own)) / moves;
  const error =
    Math.sqrt(totals.length * variance(totals.map((game) => game.own - seconds * game.moves))) / moves;
  const peerSeconds = sum(totals.map(({ peer }) => peer)) / moves;
  return {
    games: totals.length,
    seconds: round(seconds, 2),
    margin: round(Z_95 * error, 2),
    peerSeconds: round(peerSeconds, 2),
  };
}

/** For the time control that the player uses most: they are never pooled. */
export function timeProfile(model: Model, sample: Sample): TimeProfile {
  requireGames(sample);
  const timed = sample.played.flatMap((played) =>
    isTimed(played.game) ? { played, control: played.game.timeControl } : [],
  );
  const [main = []] = rankBy(
    groupBy(timed, ({ control }) => makeTimeControl(control)).values(),
    ({ length }) => length,
  );
  if (main.length < MIN_REPORT_GAMES) {
    throw new Failure({
      kind: 'tooFewClocks',
      name: sample.name,
      usable: main.length,
      needed: MIN_REPORT_GAMES,
    });
  }
  const played = main.map((each) => each.played);
  const [peers, peerSeconds] = peersOf(model, played, main[0].control);
  const own = played.map(({ game, colour }) => secondsByMove(moveSeconds(game), colour));

  const withClocks = sample.played.filter(
    ({ game }) => game.timeControl && game.speed !== 'correspondence' && (game.clocks ?? game.elapsed),
  );
  const clockSkips: ClockSkips = {
    'no clocks': sample.played.length - withClocks.length,
    berserk: withClocks.length - timed.length,
    'other time control': timed.length - main.length,
  };
  const skipped = {
    ...sample.skipped,
    ...Object.fromEntries(Object.entries(clockSkips).filter(([, count]) => count > 0)),
  };
  return {
    player: sample.name,
    games: { used: played.length, skipped, shortfall: sample.shortfall },
    timeControl: main[0].control,
    peers,
    phases: PHASES.flatMap((phase) => {
      const pacing = pacingOver(own, peerSeconds, phase.firstMove, phase.lastMove);
      return pacing ? { ...phase, ...pacing } : [];
    }),
    moves: range(LAST_TIMED_MOVE + 1).flatMap((move) => {
      const pacing = pacingOver(own, peerSeconds, move, move);
      return pacing ? { move, ...pacing } : [];
    }),
  };
}
