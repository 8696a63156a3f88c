import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseLine } from '../../src/chess/line.js';
import { reviewOf } from '../../src/coach/review/review.js';
import { markdownOf } from '../../src/discord/markdown.js';
import { toMessage } from '../../src/discord/message.js';
import { splitFor } from '../../src/discord/visibility.js';
import { analysisUrl } from '../../src/view/links.js';
import { drawableName } from '../../src/view/pictures/names.js';
import { renderPng } from '../../src/view/pictures/png.js';
import { svgDocument, text } from '../../src/view/pictures/svg.js';
import { plainText } from '../../src/view/plain.js';
import { goalButtons, goalsEmbed } from '../../src/view/replies/goal.js';
import { leaderboardReply } from '../../src/view/replies/leaderboard.js';
import { reviewReply } from '../../src/view/replies/review.js';
import { code, link, rich, strong } from '../../src/view/reply.js';
import { messageFaults } from '../support/discordRules.js';
import { account, gameFrom } from '../support/games.js';
import { player } from '../support/players.js';

const LONGEST_ID = String(2n ** 64n - 1n);

const boardOf = (names) => ({
  rows: names.map((name, i) => ({
    id: String(i),
    rank: i + 1,
    name,
    fitness: 80 - i / 10,
    margin: 2,
    games: 300,
  })),
  unranked: [],
});

test.each([
  [rich`${strong('a_b_')} and ${'_c_'}`, '**a\\_b\\_** and \\_c\\_'],
  [rich`${'[a](b)'} ${'<@1>'}`, '\\[a\\](b) \\<@\u200b1\\>'],
  [rich`${'1. e4\n# title'}`, '1\\. e4 \\# title'],
  [rich`${code('1. e4 `x`')}`, "`1. e4 'x'`"],
  [[link('5. Qf7#', 'https://a.invalid/(b)')], '[5. Qf7#](https://a.invalid/(b%29)'],
  [[link('a_b](c) @d', 'https://a.invalid')], '[a＿b］(c) @\u200bd](https://a.invalid)'],
])('text stays text in Discord: %j', (spans, markdown) => {
  expect(markdownOf(spans)).toBe(markdown);
});

test('text stays text in a terminal and in a picture', async () => {
  expect(plainText(rich`${'a\x1b[2Jb'}`)).toBe('a [2Jb');
  const svg = svgDocument(400, 50, [text(0, 30, '</text><image href="x"/>&\0')]);
  expect(svg).not.toContain('<image');
  expect(await renderPng(svg)).not.toEqual(await renderPng(svgDocument(400, 50, [])));
});

test("any reply fits Discord's limits", async () => {
  const words = fc
    .tuple(fc.string({ minLength: 1, unit: 'binary' }), fc.integer({ min: 1, max: 700 }))
    .map(([unit, times]) => unit.repeat(times));
  const span = fc.oneof(words, words.map(strong), words.map(code));
  const embed = fc.record({
    title: words,
    paragraphs: fc.array(fc.array(span, { maxLength: 2 })),
    footer: words,
  });
  const state = fc.array(fc.string({ maxLength: 60 }), { maxLength: 2 });
  const buttons = fc.array(fc.record({ label: words, command: fc.constant('drill'), state }), {
    maxLength: 40,
    size: 'max',
  });
  await fc.assert(
    fc.asyncProperty(words, fc.array(embed, { maxLength: 12 }), buttons, async (content, embeds, buttons) => {
      const message = await toMessage({ text: [content], embeds, buttons }, LONGEST_ID);
      expect(messageFaults(JSON.parse(JSON.stringify(message)), [])).toEqual([]);
    }),
    { seed: 1, numRuns: 60 },
  );
});

test('a board and its goals keep any name as text, within the limits', async () => {
  const nasty = fc.constantFrom(
    '@everyone',
    '<@1>',
    '**',
    '`',
    '[a](https://b)',
    '\n# ',
    '</text>',
    "';--",
    '||',
  );
  const name = fc
    .array(fc.oneof(nasty, fc.string({ unit: 'binary' })), { maxLength: 60 })
    .map((parts) => parts.join(''));
  const progress = {
    colour: 'white',
    name: 'Italian Game',
    line: parseLine('e4'),
    visits: { came: 1, played: 0 },
  };
  await fc.assert(
    fc.asyncProperty(fc.array(name, { minLength: 1, maxLength: 12 }), async (names) => {
      const { embeds } = leaderboardReply(boardOf(names), { title: 'Board', page: 0 });
      const message = await toMessage({
        embeds: [...embeds, goalsEmbed(names.map((name) => ({ name, progress })))],
      });
      const files = message.files.map(({ name, attachment }) => ({ name, bytes: attachment }));
      expect(messageFaults(message, files)).toEqual([]);
      for (const { description } of message.embeds)
        expect(description).not.toMatch(/@everyone|<@1>|(?<!\\)\[a|^#|(?<!\\)\|/m);
    }),
    { seed: 1, numRuns: 15 },
  );
});

test("a board of 500 pages, and shows the caller's own row", async () => {
  const board = boardOf(Array.from({ length: 500 }, (_, i) => `Long_name_of_member_${i}`));
  const shown = async (page) => {
    const reply = leaderboardReply(board, { title: 'Board', page, callerId: '86' });
    const ranks = (await toMessage(reply)).embeds[0].description.match(/(?<=^`)\d+/gm);
    return [
      ranks.at(0),
      ranks.at(-1),
      ...reply.buttons.filter(({ isInPlace }) => isInPlace).map(({ label }) => label),
    ];
  };
  expect(await shown(0)).toEqual(['1', '87', 'Next']);
  expect(await shown('own')).toEqual(['81', '90', 'Previous', 'Next']);
  expect(await shown(99)).toEqual(['87', '500', 'Previous']);
});

test('the longest goal fits in its button', async () => {
  const sans = Array.from({ length: 30 }, (_, ply) => ['Nf3', 'Nf6', 'Ng1', 'Ng8'][ply % 4]);
  const { components } = await toMessage(
    { buttons: goalButtons('Goal', { colour: 'black', line: parseLine(sans.join(' ')), branchPly: 23 }) },
    LONGEST_ID,
  );
  expect(components).toHaveLength(1);
});

test('a link carries the whole line, without the signs that would break it', () => {
  expect(analysisUrl(parseLine('e4 f6 Qh5+'), 'black')).toBe(
    'https://lichess.org/analysis/pgn/e4_f6_Qh5?color=black',
  );
});

test('a reply that is marked private is withheld from a public message', () => {
  const reply = { text: ['a secret'], buttons: [{ label: 'a secret' }], isPrivate: true };
  const { shown, withheld } = splitFor('public', reply);
  expect([JSON.stringify(shown).includes('secret'), withheld]).toEqual([false, reply]);
});

test.each([
  ['Müller, Hans', 'Müller, Hans'],
  ['Карпов', 'Карпов'],
  ['Anna 🦄', 'Anna'],
  ['丁立人', undefined],
  ['आनंद', undefined],
  ['🦄🦄', undefined],
  ['W'.repeat(500), `${'W'.repeat(10)}…`],
])('the name %j in a picture', (name, drawn) => {
  expect(drawableName(name, 300)).toBe(drawn);
});

test('a review of players whose names cannot be drawn says their colours', () => {
  const game = gameFrom({
    players: { white: account('丁立人'), black: account('Rival') },
    clocks: [18_000, 18_000, 17_000, 16_000],
  });
  const { svg } = reviewReply(reviewOf(player([]), { game, colour: 'white' }, 'absent')).embeds[0].picture;
  expect(svg).toMatch(/>White<.*>Black, Rival</);
});
