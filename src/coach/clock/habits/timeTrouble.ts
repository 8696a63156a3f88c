import { scoreFor } from '../../../chess/evaluation.js';
import type { PlayerClock } from '../../../model/clock/playerClock.js';
import { round } from '../../../stats/describe.js';
import { type Costed, hasLost, lastClock, lowClockSeconds, paired } from '../evidence.js';
import type { ClockSample, GameClocks } from '../timedGames.js';

interface TimeTrouble {
  readonly kind: 'timeTrouble';
  readonly games: number;
  readonly lowSeconds: number;
  /** The shares of games in which the clock fell that low. */
  readonly share: number;
  readonly otherShare: number;
  readonly flags: number;
  readonly otherFlags: number;
  /** Of the flags with evals, those in winning positions: a whole point lost each. */
  readonly judgedFlags: number;
  readonly winningFlags: number;
}

const WINNING_CENTIPAWNS = 200;

export function timeTrouble(sample: ClockSample): Costed<TimeTrouble>[] {
  const { gameClocks } = sample;
  const lowSeconds = lowClockSeconds(sample);
  // PGN has one word for a fallen flag and for leaving; those who leave have time left.
  const hasFlagged = (clocks: GameClocks, side: PlayerClock): boolean => {
    const { ending } = clocks.sampled.game;
    return (
      hasLost(clocks, side) &&
      (ending === 'flag' || (ending === 'timeForfeit' && lastClock(side) < 2.5 * lowSeconds))
    );
  };
  const low = paired(gameClocks, ({ left }) =>
    Number(left.some((seconds) => seconds !== null && seconds < lowSeconds)),
  );
  const flags = paired(gameClocks, (side, _, clocks) => Number(hasFlagged(clocks, side)));
  if (!(low.isAbove && low.own > low.other + 0.1) && !(flags.isAbove && flags.own > flags.other + 0.04))
    return [];

  const leads = gameClocks.flatMap((clocks) => {
    const centipawns = hasFlagged(clocks, clocks.own) ? (clocks.sampled.game.evals?.at(-1) ?? null) : null;
    return centipawns === null ? [] : scoreFor(clocks.sampled.colour, centipawns);
  });
  return [
    {
      kind: 'timeTrouble',
      games: gameClocks.length,
      lowSeconds,
      share: round(low.own, 2),
      otherShare: round(low.other, 2),
      flags: round(flags.own * flags.games),
      otherFlags: round(flags.other * flags.games),
      judgedFlags: leads.length,
      winningFlags: leads.filter((centipawns) => centipawns >= WINNING_CENTIPAWNS).length,
      // A game lost on time was worth half a point, as far as can be known for all of them.
      cost: 50 * Math.max(0, flags.own - flags.other),
    },
  ];
}
