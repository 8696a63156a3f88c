import { expect, test } from 'vitest';
import { RequestQueue } from '../../src/base/queue.js';

/**
 * Each asker makes one request after another, of `ms` on a clock of the test's own, from `fromMs` until
 * `endMs`. Returns each one's share of the last half of the time.
 */
async function sharesOf(askers, endMs = 200_000) {
  let nowMs = 0;
  const queue = new RequestQueue(Number.POSITIVE_INFINITY, () => nowMs);
  const used = askers.map(() => 0);
  const late = new Set(askers.filter(({ fromMs }) => fromMs));
  const ask = async (asker) => {
    const { ms, priority = 'command', owner, isEverNew } = asker;
    while (nowMs < endMs) {
      await queue.run({ priority, owner: isEverNew ? String(nowMs) : owner }, async () => {
        nowMs += ms;
        if (nowMs > endMs / 2) used[askers.indexOf(asker)] += ms;
        for (const each of late) if (nowMs >= each.fromMs && late.delete(each)) void ask(each);
      });
    }
  };
  await Promise.all(askers.filter((asker) => !late.has(asker)).map(ask));
  return used.map((ms) => ms / (endMs / 2));
}

const about = (...shares) => shares.map((share) => expect.closeTo(share, 1.5));

test("three commands of one member get one member's share", async () => {
  const shares = await sharesOf(['a', 'a', 'a', 'b'].map((owner) => ({ owner, ms: 100 })));
  expect(shares).toEqual(about(1 / 6, 1 / 6, 1 / 6, 1 / 2));
});

test('slow requests get no more time than quick ones', async () => {
  expect(
    await sharesOf([
      { owner: 'a', ms: 500 },
      { owner: 'b', ms: 10 },
    ]),
  ).toEqual(about(0.5, 0.5));
});

test('whoever was there first is neither in credit nor in debt', async () => {
  expect(
    await sharesOf([
      { owner: 'a', ms: 100 },
      { owner: 'b', ms: 100, fromMs: 100_000 },
    ]),
  ).toEqual(about(0.5, 0.5));
});

test('a stream of newcomers does not keep a member waiting for ever', async () => {
  const newcomers = [1, 2].map(() => ({ isEverNew: true, ms: 100 }));
  expect((await sharesOf([{ owner: 'a', ms: 100 }, ...newcomers]))[0]).toBeGreaterThan(0.25);
});

test.each([10, 100, 1000])(
  'background requests of %i ms get a fifth, however many commands wait',
  async (ms) => {
    const commands = [...'aaabcdef'].map((owner) => ({ owner, ms: 100 }));
    expect((await sharesOf([{ priority: 'background', ms }, ...commands]))[0]).toBeCloseTo(0.2, 1.5);
  },
);

test("background work for a member shares that fifth with the bot's own", async () => {
  const background = [undefined, undefined, 'b'].map((owner) => ({ priority: 'background', owner, ms: 100 }));
  expect(await sharesOf([...background, { owner: 'a', ms: 100 }])).toEqual(about(0.05, 0.05, 0.1, 0.8));
});

test("a member's first request goes before another's second, and is told so", async () => {
  const queue = new RequestQueue();
  const [order, places] = [[], []];
  const run = (owner, onPlace) =>
    queue.run({ priority: 'command', owner, onPlace }, async () => order.push(owner));
  await Promise.all([run('a'), run('a'), run('a'), run('a'), run('b', (place) => places.push(place))]);
  expect([order.join(''), Math.max(...places)]).toEqual(['abaaa', 2]);
});
