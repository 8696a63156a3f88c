import { DAY_MS, WEEK_DAYS } from '../../../base/time.js';
import type { Speed } from '../../../games/timeControl.js';
import type { Model } from '../../../model/model.js';
import type { SampledGame } from '../../player/sample.js';
import { type Credited, creditFunction, type Score, scoreOf } from './score.js';

export const WINDOW_DAYS = 90;
export const HALF_LIFE_DAYS = 45;
export const MIN_RANKED_GAMES = 20;
const MIN_WEEK_GAMES = 10;

/** How far back a leaderboard looks. */
export const LEADERBOARD_SPAN_MS: number = (WINDOW_DAYS + WEEK_DAYS) * DAY_MS;

/** A member's scores, each absent with too few games. All are by one model, whichever was active last week. */
export interface Form {
  /** In the window, however few. */
  readonly games: number;
  readonly now?: Score;
  /** The window as it stood a week ago: the baseline. */
  readonly lastWeek?: Score;
  /** The games since then, none of which is in the baseline. */
  readonly week?: Score;
}

const creditors = new WeakMap<Model, ReturnType<typeof creditFunction>>();

export function formOf(
  model: Model,
  sampledGames: readonly SampledGame[],
  nowMs: number,
  speed?: Speed,
): Form {
  const credit = creditors.get(model) ?? creditFunction(model);
  creditors.set(model, credit);
  const games = sampledGames
    .filter(({ game }) => game.rated === true && game.speed === (speed ?? game.speed))
    .map((each) => ({ daysAgo: (nowMs - (each.game.playedAtMs ?? 0)) / DAY_MS, credited: credit(each) }));
  const between = (fromDays: number, toDays: number): Credited[] =>
    games
      .filter(({ daysAgo }) => daysAgo >= fromDays && daysAgo < toDays)
      .map(({ daysAgo, credited: { credit, surplus } }) => ({
        credit,
        surplus,
        weight: 0.5 ** (daysAgo / HALF_LIFE_DAYS),
      }));
  const scored = (inside: readonly Credited[], minGames: number): Score | undefined =>
    inside.length < minGames ? undefined : scoreOf(model, inside);
  const inWindow = between(0, WINDOW_DAYS);
  return {
    games: inWindow.length,
    now: scored(inWindow, MIN_RANKED_GAMES),
    lastWeek: scored(between(WEEK_DAYS, WEEK_DAYS + WINDOW_DAYS), MIN_RANKED_GAMES),
    week: scored(between(0, WEEK_DAYS), MIN_WEEK_GAMES),
  };
}
