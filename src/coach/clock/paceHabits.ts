import { COLOURS, type Colour } from '../../chess/colour.js';
import { makeSans } from '../../chess/notation.js';
import { classify } from '../../chess/replay.js';
import { PHASES, type Side } from '../../model/clock/side.js';
import { pearson } from '../../stats/correlation.js';
import { mean, round, sum, variance } from '../../stats/describe.js';
import { rankBy } from '../../stats/group.js';
import { turnsOf } from '../turns.js';
import { isClearlyPositive, movesOf, type Pacing, pacingOver, paired, worthOf } from './evidence.js';
import type { ClockSample } from './timedGames.js';

/** A familiar position in which the player thinks every time. */
export interface Stall {
  readonly colour: Colour;
  /** Up to the position; the player is to move. */
  readonly moves: readonly string[];
  readonly name: string;
  readonly games: number;
  readonly seconds: number;
  readonly peerSeconds: number;
}

export type PaceHabit =
  | ({ kind: 'slowOpening'; stall: Stall | undefined } & Pacing)
  | ({ kind: 'rushedMiddlegame' | 'slowMiddlegame' } & Pacing)
  | { kind: 'evenPace'; games: number; longest: number; otherLongest: number }
  | { kind: 'copiedPace'; games: number; correlation: number; otherCorrelation: number };

export type Costed<T> = T & {
  /** Points in 100 games; a rough figure, for ranking. */ readonly cost: number;
};

const [OPENING, MIDDLEGAME] = PHASES;
/** A smaller difference is not worth a change of habit, however certain it is. */
const NOTABLE_RATIO = 1.25;
const MIN_STALL_GAMES = 4;

/** The familiar position that takes the most time in all, beyond what peers take at that move. */
function stallOf({ duels, peerPace }: ClockSample): Stall | undefined {
  const sides = new Map(duels.map(({ played, own }) => [played, own]));
  const stalls = COLOURS.flatMap((colour) => turnsOf([...sides.keys()], colour, MIN_STALL_GAMES)).flatMap(
    ({ colour, path, played }) => {
      const move = Math.floor(path.length / 2) + 1;
      const times = played.flatMap((each) => sides.get(each)?.seconds[move] ?? []);
      const stall = {
        colour,
        path,
        games: times.length,
        seconds: round(mean(times), 1),
        peerSeconds: round(peerPace.seconds.mean[move], 1),
      };
      return stall.games >= MIN_STALL_GAMES && stall.seconds > NOTABLE_RATIO * stall.peerSeconds ? stall : [];
    },
  );
  const worst = rankBy(stalls, ({ games, seconds, peerSeconds }) => games * (seconds - peerSeconds)).at(0);
  if (!worst) return undefined;
  const { path, ...stall } = worst;
  return { ...stall, moves: makeSans(path), name: classify(path)?.name ?? '' };
}

function phaseHabits(sample: ClockSample): Costed<PaceHabit>[] {
  return [OPENING, MIDDLEGAME].flatMap((phase): Costed<PaceHabit> | [] => {
    const measured = pacingOver(sample, movesOf(phase));
    if (!measured) return [];
    const { excess, ...pacing } = measured;
    const cost = worthOf(sample, Math.abs(mean(excess)));
    if (pacing.seconds > NOTABLE_RATIO * pacing.peerSeconds && isClearlyPositive(excess)) {
      return phase === OPENING
        ? { kind: 'slowOpening', ...pacing, stall: stallOf(sample), cost }
        : { kind: 'slowMiddlegame', ...pacing, cost };
    }
    const isRushed =
      NOTABLE_RATIO * pacing.seconds < pacing.peerSeconds &&
      isClearlyPositive(excess.map((seconds) => -seconds));
    return phase === MIDDLEGAME && isRushed ? { kind: 'rushedMiddlegame', ...pacing, cost } : [];
  });
}

const MIN_MIDDLEGAME_MOVES = 12;
const LONGEST_THINKS = 3;

function middlegameTimes({ seconds }: Side): number[] {
  const times = movesOf(MIDDLEGAME).flatMap((move) => seconds[move] ?? []);
  return times.length >= MIN_MIDDLEGAME_MOVES ? times : [];
}

/** Strong players vary their time more (Sigman et al., Fig. 1F). */
function evenPace(sample: ClockSample): Costed<PaceHabit>[] {
  const spread = paired(
    sample.duels,
    (side) => Math.sqrt(variance(middlegameTimes(side))) / mean(middlegameTimes(side)),
  );
  if (!spread.isBelow || spread.own > 0.85 * spread.other) return [];
  const longest = paired(
    sample.duels,
    (side) =>
      sum(rankBy(middlegameTimes(side), Number).slice(0, LONGEST_THINKS)) / sum(middlegameTimes(side)),
  );
  const misplaced =
    (longest.other - longest.own) * mean(sample.duels.map(({ own }) => sum(middlegameTimes(own))));
  return [
    {
      kind: 'evenPace',
      games: spread.games,
      longest: round(longest.own, 2),
      otherLongest: round(longest.other, 2),
      cost: worthOf(sample, misplaced),
    },
  ];
}

/** A hard position slows both players, so the test is whether the player follows the opponent more than the reverse. */
function copiedPace(sample: ClockSample): Costed<PaceHabit>[] {
  const following = paired(sample.duels, (side, rival, { played, own }) => {
    const isWhite = (side === own) === (played.colour === 'white');
    const pairs = movesOf(MIDDLEGAME).flatMap((move) => {
      const [before, reply] = [rival.seconds[isWhite ? move - 1 : move] ?? null, side.seconds[move] ?? null];
      return before === null || reply === null ? [] : [[Math.log1p(before), Math.log1p(reply)]];
    });
    return pairs.length < MIN_MIDDLEGAME_MOVES
      ? Number.NaN
      : pearson(
          pairs.map(([before]) => before),
          pairs.map(([, reply]) => reply),
        );
  });
  if (!following.isAbove || following.own < Math.max(0.15, following.other + 0.1)) return [];
  const borrowed =
    (following.own ** 2 - Math.max(0, following.other) ** 2) *
    mean(sample.duels.map(({ own }) => sum(middlegameTimes(own))));
  const [correlation, otherCorrelation] = [round(following.own, 2), round(following.other, 2)];
  return [
    {
      kind: 'copiedPace',
      games: following.games,
      correlation,
      otherCorrelation,
      cost: worthOf(sample, borrowed),
    },
  ];
}

export function paceHabits(sample: ClockSample): Costed<PaceHabit>[] {
  return [...phaseHabits(sample), ...evenPace(sample), ...copiedPace(sample)];
}
