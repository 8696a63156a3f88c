import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { QueueFull, RequestQueue } from '../../src/base/queue.js';
import { Cooldowns } from '../../src/discord/cooldowns.js';

test('a burst is allowed, then one command every three seconds, for each user apart', () => {
  let nowMs = 0;
  const cooldowns = new Cooldowns(() => nowMs);
  const use = (user) => cooldowns.enter(user) ?? cooldowns.leave(user);
  for (let i = 0; i < 20; i++) expect(use('a')).toBeUndefined();
  expect([use('a'), use('b')]).toEqual([{ kind: 'cooldown', waitMs: 3000 }, undefined]);
  nowMs = 3000;
  expect([use('a'), use('a')?.kind]).toEqual([undefined, 'cooldown']);
});

test('one user cannot fill the queue, nor everybody the bot', () => {
  const cooldowns = new Cooldowns();
  expect([1, 2, 3, 4].map(() => cooldowns.enter('a')?.kind)).toEqual([
    undefined,
    undefined,
    undefined,
    'stillWorking',
  ]);
  const others = Array.from({ length: 398 }, (_, i) => cooldowns.enter(String(i))?.kind);
  expect(others.filter(Boolean)).toEqual(['botBusy']);
});

test('waiting commands are told their places, and one too many is refused', async () => {
  const queue = new RequestQueue(2);
  const places = [[], [], [], []];
  const outcomes = await Promise.allSettled(
    places.map((seen) =>
      queue.run({ priority: 'command', onPlace: (place) => seen.push(place) }, () => sleep(1)),
    ),
  );
  expect(places.map((seen) => [...new Set(seen)])).toEqual([[], [1], [2, 1], []]);
  expect(outcomes.map(({ reason }) => reason instanceof QueueFull)).toEqual([false, false, false, true]);
});

test('a command whose signal is aborted gives up its place at once', async () => {
  const queue = new RequestQueue();
  const leaving = new AbortController();
  const events = [];
  const run = (name, ticket) =>
    queue.run({ priority: 'command', ...ticket }, () => sleep(20).then(() => events.push(name)));
  const all = [
    run('first'),
    run('second', { signal: leaving.signal }).catch((reason) => events.push(reason)),
    run('third', { onPlace: (place) => events.push(place) }),
  ];
  leaving.abort('left');
  await Promise.all(all);
  expect(events).toEqual([2, 1, 'left', 'first', 'third']);
});
