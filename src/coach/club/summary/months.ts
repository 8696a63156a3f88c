import { fitnessOf } from '../../../model/fitness/fitness.js';
import { openingCountsOf } from '../../../model/players/playerGame.js';
import { round } from '../../../stats/describe.js';
import { distinctBy, groupBy, rankBy } from '../../../stats/group.js';
import { meanWithMargin, type WithMargin } from '../../../stats/margin.js';
import { ownLoss } from '../../player/accuracy.js';
import { MIN_PERIOD_GAMES } from '../../player/change.js';
import type { CoachedPlayer } from '../../player/coachedPlayer.js';
import type { SampledGame } from '../../player/sample.js';

export interface Month {
  /** Since January 1970. */
  readonly month: number;
  readonly games: number;
  readonly fitness: WithMargin;
  /** Winning chance given up a move. Absent without an engine. */
  readonly loss: WithMargin | undefined;
}

const SHOWN_MONTHS = 12;

function monthOf({ game }: SampledGame): number {
  const date = new Date(game.playedAtMs ?? 0);
  return 12 * (date.getUTCFullYear() - 1970) + date.getUTCMonth();
}

/** Those with enough games, oldest first. */
export function monthsOf(player: CoachedPlayer): Month[] {
  const { games: latest, earlier } = player.sample;
  return [
    ...groupBy(
      distinctBy([...latest, ...earlier], ({ game }) => game),
      monthOf,
    ),
  ]
    .filter(([, games]) => games.length >= MIN_PERIOD_GAMES)
    .map(([month, games]) => {
      const { value, interval } = fitnessOf(player.model.fitness, openingCountsOf(games));
      const losses = player.scans(games).map(ownLoss);
      return {
        month,
        games: games.length,
        fitness: { value: round(value, 1), margin: round(interval[1] - value, 1) },
        loss: losses.length >= MIN_PERIOD_GAMES ? meanWithMargin(losses, 4) : undefined,
      };
    })
    .reverse();
}

/** A busy player's games soon leave the window, so each month stays as it was when it had the most. */
export function withEarlierMonths(months: readonly Month[], earlier: readonly Month[]): Month[] {
  const fullest = [...groupBy([...months, ...earlier], ({ month }) => month).values()].map(
    (same) => rankBy(same, ({ games }) => games)[0],
  );
  const latest = Math.max(...fullest.map(({ month }) => month));
  return rankBy(fullest, ({ month }) => -month).filter(({ month }) => month > latest - SHOWN_MONTHS);
}
