import { expect } from 'vitest';
import { range } from '../../src/stats/group.js';
import { expectNoRepeat } from './clubNight.js';
import { evening, newsIn, WEEKS, weeklyPosts } from './clubWeeks.js';
import { member } from './discord.js';

/** What must hold after `replayWeeks`. Returns those who were named. */
export function expectGoodWeeks({ discord }, careers, lessons) {
  const [posts, { directs }] = [weeklyPosts(discord), discord];
  const hourOf = (atMs) => Math.floor(atMs / 3_600_000);
  const mondays = range(WEEKS).map((n) => hourOf(evening(7 * n + 7)));
  const sentTo = (n) => directs.filter(({ user }) => user === member(n).user);
  expect(posts.map(({ atMs }) => hourOf(atMs))).toEqual(mondays);
  expect(sentTo(1).map(({ atMs }) => hourOf(atMs))).toEqual(mondays);
  expect([sentTo(2).length, directs.length, discord.refusedDirects]).toEqual([1, WEEKS + 1, 1]);

  for (const { embeds } of posts)
    expect(embeds.slice(0, 2).map(({ title }) => title)).toEqual([
      'This week',
      "This week's opening fitness",
    ]);
  const news = posts.map(newsIn);
  expect(new Set(news.filter(Boolean)).size).toBe(WEEKS);
  const named = careers.filter(({ name }) => news.some((words) => new RegExp(`\\b${name}\\b`).test(words)));
  expect(named.length).toBeGreaterThanOrEqual(careers.length / 2);

  expectNoRepeat(lessons, WEEKS);
  return named;
}
