import { COLOURS, type Colour } from '../../../chess/colour.js';
import { makeSans } from '../../../chess/notation.js';
import { classify } from '../../../chess/replay.js';
import { PHASES } from '../../../model/clock/side.js';
import { mean, round } from '../../../stats/describe.js';
import { rankBy } from '../../../stats/group.js';
import { turnsOf } from '../../turns.js';
import type { Costed } from '../evidence.js';
import { isClearlyPositive, movesOf, type Pacing, pacingOver, worthOf } from '../evidence.js';
import type { ClockSample } from '../timedGames.js';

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

type PhaseHabit = (
  | { kind: 'slowOpening'; stall: Stall | undefined }
  | { kind: 'rushedMiddlegame' | 'slowMiddlegame' }
) &
  Pacing;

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

export function phaseHabits(sample: ClockSample): Costed<PhaseHabit>[] {
  return [OPENING, MIDDLEGAME].flatMap((phase): Costed<PhaseHabit> | [] => {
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
