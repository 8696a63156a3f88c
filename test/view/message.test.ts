import fc from 'fast-check';
import { expect, test } from 'vitest';
import { lineMarkdown } from '../../src/discord/markdown.js';
import { toMessage } from '../../src/discord/message.js';
import { analysisUrl } from '../../src/view/links.js';
import { renderPng } from '../../src/view/pictures/png.js';
import { svgDocument, text } from '../../src/view/pictures/svg.js';
import { plainLine } from '../../src/view/plain.js';
import { leaderboardReply } from '../../src/view/replies/leaderboard.js';
import { code, line, strong } from '../../src/view/reply.js';
import { messageFaults } from '../support/discordRules.js';

test.each([
  [line`${strong('a_b_')} and ${'_c_'}`, '**a\\_b\\_** and \\_c\\_'],
  [line`${'[a](b)'} ${'<@1>'}`, '\\[a\\](b) \\<@\u200b1\\>'],
  [line`${'1. e4\n# title'}`, '1\\. e4 \\# title'],
  [line`${code('1. e4 `x`')}`, "`1. e4 'x'`"],
])('text stays text in Discord: %j', (spans, markdown) => {
  expect(lineMarkdown(spans)).toBe(markdown);
});

test('text stays text in a terminal and in a picture', async () => {
  expect(plainLine(line`${'a\x1b[2Jb'}`)).toBe('a [2Jb');
  const svg = svgDocument(400, 50, [text(0, 30, '</text><image href="x"/>&\0')]);
  expect(svg).not.toContain('<image');
  expect(await renderPng(svg)).not.toEqual(await renderPng(svgDocument(400, 50, [])));
});

test("any reply fits Discord's limits", async () => {
  const words = fc
    .tuple(fc.string({ minLength: 1, unit: 'binary' }), fc.integer({ min: 1, max: 700 }))
    .map(([unit, times]) => unit.repeat(times));
  const card = fc.record({ title: words, lines: fc.array(fc.array(words, { maxLength: 2 })), footer: words });
  await fc.assert(
    fc.asyncProperty(words, fc.array(card, { maxLength: 12 }), async (content, cards) => {
      expect(messageFaults(await toMessage({ text: [content], cards }), [])).toEqual([]);
    }),
    { seed: 1, numRuns: 60 },
  );
});

test("a board of 100 shows the top and the caller's own row", async () => {
  const rows = Array.from({ length: 100 }, (_, i) => ({
    rank: i + 1,
    name: `Long_name_of_member_${i}`,
    fitness: 80 - i / 2,
    margin: 2,
    games: 300,
  }));
  const { embeds } = await toMessage(
    leaderboardReply({ rows, unranked: 0 }, 'Board', 'long_name_of_member_86'),
  );
  expect(embeds[0].description.match(/^`\d+/gm).slice(-2)).toEqual(['`15', '`87']);
});

test('a link carries the whole line, without the signs that would break it', () => {
  expect(analysisUrl(['e4', 'f6', 'Qh5+'], 'black')).toBe(
    'https://lichess.org/analysis/pgn/e4_f6_Qh5?color=black',
  );
});
