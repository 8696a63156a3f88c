import { expect, test } from 'vitest';
import { parseLine } from '../../src/chess/line.js';
import { accuracyOf } from '../../src/coach/player/accuracy.js';
import { toMessage } from '../../src/discord/message.js';
import { accuracyText } from '../../src/view/accuracyWords.js';
import { plainText } from '../../src/view/plain.js';
import { lessonButtons } from '../../src/view/replies/lineButtons.js';
import { prepReply } from '../../src/view/replies/prep.js';
import { player } from '../support/players.js';

async function labelsOf(buttons) {
  const { components } = await toMessage({ buttons }, '1');
  return components.flatMap((row) => row.components.map(({ data }) => data.label));
}

test('buttons for one move are told apart by the moves before it', async () => {
  const buttons = ['e4 e6 d4', 'e4 c6 d4', 'e4 e5 Nf3']
    .map(parseLine)
    .flatMap((line) => lessonButtons(line, line.at(-1)));
  expect(await labelsOf(buttons)).toEqual([
    'Show me 2. d4 after 1…e6',
    'Show me 2. d4 after 1…c6',
    'Show me 2. Nf3',
  ]);
});

test('other buttons with one label are numbered, also if shortening makes them alike', async () => {
  const labels = ['Anna', 'Anna', `${'x'.repeat(90)}a`, `${'x'.repeat(90)}b`];
  const shown = await labelsOf(labels.map((label, i) => ({ label, command: 'class', state: [String(i)] })));
  expect([shown.slice(0, 2), new Set(shown).size]).toEqual([['Anna (1)', 'Anna (2)'], 4]);
});

test('an opponent without games has none, and not "only 0"', () => {
  const [lines, targets, dangers] = [[], [], []];
  const games = { used: 0, skipped: {} };
  const { embeds } = prepReply({
    colour: 'white',
    opponent: 'Rival',
    games,
    lines,
    targets,
    dangers,
    isThin: true,
    colourGames: 0,
  });
  expect(plainText(embeds[0].paragraphs[1])).toMatch(/^There are no games of theirs as Black/);
});

test.each([
  [0.002, /better than.*4\.3%.*4\.6%: a difference of 0\.3 ± 0\.2/],
  [0.0028, /level with.*a difference of 0\.3 ± 0\.3/],
])('the margin that is shown, %d, bears out the words on accuracy', (margin, words) => {
  const [loss, peerLoss] = [0.043, 0.046].map((value) => ({ value, margin: 0.003 }));
  expect(plainText(accuracyText({ games: 300, loss, peerLoss, excess: { value: -0.003, margin } }))).toMatch(
    words,
  );
});

test("the two periods' games add up to those of the report", () => {
  const learner = player([['white', 'e4 e5', 80]], { hoursApart: 24, window: { maxGames: 60 } });
  const scans = (games) => games.map((sampled) => ({ sampled, losses: [0.01, 0.02] }));
  const { games, change } = accuracyOf({ ...learner, scans });
  expect([games, change.recentGames, change.earlierGames]).toEqual([60, 30, 30]);
});
