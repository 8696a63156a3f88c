import type { Speed } from '../../games/timeControl.js';
import type { Model } from '../../model/model.js';
import { DAY_MS } from '../../time.js';
import type { SampledGame } from '../player/sample.js';
import { creditFunction, type Score, scoreOf } from './score.js';

export const WINDOW_DAYS = 30;
export const MIN_RANKED_GAMES = 20;
const WEEK_DAYS = 7;
const MIN_WEEK_GAMES = 10;

/** How far back a leaderboard looks. */
export const LEADERBOARD_SPAN_MS: number = (WINDOW_DAYS + WEEK_DAYS) * DAY_MS;

/** A member's scores, each absent with too few games. All are by one model, whichever was active last week. */
export interface Form {
  readonly now?: Score;
  /** The window as it stood a week ago: the baseline. */
  readonly lastWeek?: Score;
  /** The games since then, none of which is in the baseline. */
  readonly week?: Score;
}

const creditors = new WeakMap<Model, ReturnType<typeof creditFunction>>();

export function formOf(model: Model, played: readonly SampledGame[], nowMs: number, speed?: Speed): Form {
  const credit = creditors.get(model) ?? creditFunction(model);
  creditors.set(model, credit);
  const games = played
    .filter(({ game }) => game.rated === true && game.speed === (speed ?? game.speed))
    .map((each) => ({ daysAgo: (nowMs - (each.game.playedAtMs ?? 0)) / DAY_MS, credited: credit(each) }));
  const between = (fromDays: number, toDays: number, minGames: number): Score | undefined => {
    const inside = games.filter(({ daysAgo }) => daysAgo >= fromDays && daysAgo < toDays);
    return inside.length < minGames
      ? undefined
      : scoreOf(
          model,
          inside.map(({ credited }) => credited),
        );
  };
  return {
    now: between(0, WINDOW_DAYS, MIN_RANKED_GAMES),
    lastWeek: between(WEEK_DAYS, WEEK_DAYS + WINDOW_DAYS, MIN_RANKED_GAMES),
    week: between(0, WEEK_DAYS, MIN_WEEK_GAMES),
  };
}
