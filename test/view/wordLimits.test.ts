import { expect, test } from 'vitest';
import { withoutSlight } from '../../src/coach/findings/slight.js';
import { Evaluator } from '../../src/engine/evaluator.js';
import { storeInMemory } from '../../src/engine/store.js';
import { range } from '../../src/stats/group.js';
import { drillTaskButton, weekReply } from '../../src/view/replies/week.js';
import { defaultModel } from '../support/games.js';
import { player } from '../support/players.js';
import { shortScreens, shownWords, tooLong } from '../support/shortScreens.js';

test('each short screen keeps to its words, also with a warning that games are missing', async () => {
  const { sample } = player([
    ...['e4 e5 f4 exf4', 'e4 c5 Nf3 d6', 'e4 e6 d4 d5', 'e4 c6 d4 d5'].map((moves) => ['white', moves, 20]),
    ...['e4 e5 Nf3 f6', 'e4 e5 Nc3 Nf6', 'd4 d5 c4 Nf6', 'd4 d5 Bf4 Nf6', 'c4 e5'].map((moves) => [
      'black',
      moves,
      20,
    ]),
  ]);
  const { screens } = await shortScreens(
    { model: defaultModel, evaluator: new Evaluator([], storeInMemory(), expect.fail) },
    { ...sample, skipped: { variant: 3, bot: 2 }, shortfall: { kind: 'siteBusy', site: 'lichess' } },
  );
  expect(tooLong(screens)).toEqual([]);
  expect(Object.values(screens).map(({ length }) => length)).not.toContain(0);
  for (const [first] of [screens.finding, screens.repertoire])
    expect(shownWords(first)).toMatch(/5 skipped.*some games may be missing/);
  for (const { buttons } of [...screens.week, ...screens.finding, ...screens.repertoire])
    expect(buttons.filter(({ isMain }) => isMain)).toHaveLength(1);
});

test('a week full of homework is cut short, and still says how much of each is learnt', () => {
  const title = 'What to do when they take the pawn and try to keep it';
  const homework = range(3).map((id) => ({
    id,
    title,
    colour: 'white',
    cards: range(9),
    learnt: id,
    dueDay: 20_000,
    visits: {},
  }));
  const reply = weekReply({
    plan: { recap: [{ isDone: true }] },
    homework,
    moreHomework: homework,
    tasks: [],
    months: [],
  });
  expect(tooLong({ week: [reply] })).toEqual([]);
  expect(shownWords(reply).match(/\d of 9/g)).toEqual(['0 of 9', '1 of 9', '2 of 9']);
  expect(shownWords(reply)).toContain('3 more under Details');
});

test("a theme's task leads to Today, and one position's to its drill", () => {
  const labelFor = (kind) =>
    drillTaskButton({ kind: 'task', cards: [{ position: 1 }], finding: { kind } }).label;
  expect(['missedMove', 'position'].map(labelFor)).toEqual(['Today', 'Drill this move']);
});

test('a mistake that costs next to nothing, or a theme with nothing in common, is left for JSON', () => {
  const common = { what: 'threats', games: 3 };
  const findings = [
    { kind: 'position', cost: 0.2, times: 2 },
    { kind: 'position', cost: 0.03, times: 3 },
    { kind: 'missedMove', cost: 0.2, commonSkill: common },
    { kind: 'wrongMove', cost: 0.2, reply: common },
    { kind: 'position', cost: 0.03, times: 2 },
    { kind: 'missedMove', cost: 0.2 },
    { kind: 'wrongMove', cost: 0.2 },
  ].map((finding) => ({ ...finding, examples: [] }));
  expect(withoutSlight({ findings, repeated: [] })).toEqual({
    findings: findings.slice(0, 4),
    repeated: findings.slice(4),
  });
});
