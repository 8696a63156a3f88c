import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Chess } from 'chess.js';
import { expect, test } from 'vitest';
import { previewOf } from '../../src/discord/preview.js';
import { code, link, rich, strong } from '../../src/view/reply.js';
import { expectPng } from '../support/club.js';
import { SHALLOW_ENGINE } from '../support/engine.js';
import { tempDir } from '../support/games.js';
import { tabiya } from '../support/program.js';

const STORY =
  /is simulated.*\/repertoire.*Opening fitness \d.*\/mistakes.*Play \d.*Your plan as.*An exercise.*to move.*\/play.*\/timeprofile.*\/leaderboard.*← you.*demo\.html.*YOUR_NAME.*tabiya play[^#]*#[^#]*$/s;
const PICTURES = ['map', 'mistake', 'plan', 'exercise', 'sparring', 'clock', 'club'];

async function demo(env) {
  const cwd = tempDir();
  const { status, stdout } = await tabiya(['demo', '--out', 'pictures'], { cwd, env });
  expect([status, readdirSync(cwd)]).toEqual([0, ['pictures']]);
  return {
    words: stdout.replace(/\s*\n[\s│]*/g, ' '),
    read: (name) => readFileSync(join(cwd, 'pictures', name)),
  };
}

test('without an engine the demo tells its story, stores nothing, and leaves a page that needs no other file', async () => {
  const { words, read } = await demo({});
  expect(words).toMatch(STORY);
  expect(words).toContain('Stockfish is not running');
  const page = String(read('demo.html'));
  for (const name of PICTURES) {
    expectPng({ bytes: read(`${name}.png`) });
    expect(page.includes(read(`${name}.png`).toString('base64')), name).toBe(true);
  }
  const markup = page.replace(/src="data:[^"]*"/g, '');
  expect(markup).toMatch(/is simulated.*class="button main">Try it<.*<select>.*tabiya play/s);
  expect(markup).not.toMatch(/<script|<link|src=|url\(/);
});

test('with an engine it makes an exercise, and the sparring goes on from the plan in legal moves', async () => {
  const { words } = await demo(SHALLOW_ENGINE);
  expect(words).toMatch(STORY);
  expect(words).toMatch(/Try this one.*(1 of 1 right|The move is)/);
  const [, planned, sparred] =
    /play for after (.*?)\. Your plan.*The game goes (.*?)\. (?:White|Black|Look)/.exec(words);
  const chess = new Chess();
  for (const san of `${planned} ${sparred}`.replace(/\d+(\. |…)/g, '').split(' ')) chess.move(san);
  expect(chess.history().length).toBeGreaterThan(3);
});

test("in a preview, users' text stays text", async () => {
  const name = '<img src=x onerror="alert(1)">';
  const button = { label: name, command: 'help', state: [] };
  const { html } = await previewOf(
    {
      text: rich`${name} ${strong(name)} ${code(name)} ${link(name, `https://example.invalid/${name}`)}`,
      embeds: [{ title: name, paragraphs: [[name]], footer: name }],
      menus: [{ ...button, options: [{ label: name, value: '1' }] }],
      buttons: [button],
    },
    '/help',
  );
  expect(html.xml).not.toContain('<img');
  expect(html.xml.match(/&#60;img/g)).toHaveLength(11);
});
