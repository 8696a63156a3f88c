import { expect, test } from 'vitest';
import { HOUR_MS } from '../../src/base/time.js';
import { expectPng, startClub } from '../support/club.js';
import { ADMIN, buttonsOf, member } from '../support/discord.js';
import { SIMULATED_UNTIL_MS, simulatedJson } from '../support/games.js';

const PRIMARY = 1;
const mainOf = (message) =>
  buttonsOf(message).flatMap(({ label, style }) => (style === PRIMARY ? label : []));
const labelsOf = (message) => buttonsOf(message).map(({ label }) => label);

async function setUp() {
  const club = await startClub();
  club.lichess.add('Knight', simulatedJson({ name: 'Knight', rating: 1500 }, 30));
  club.lichess.add('Bishop', simulatedJson({ name: 'Bishop', rating: 1900 }, 20));
  club.chesscom.add('Rook', simulatedJson({ name: 'Rook', rating: 1200 }, 20));
  await club.start(SIMULATED_UNTIL_MS + HOUR_MS);
  return club;
}

/** [button, what it shows, its main button, what is typed]. */
const SCREENS = [
  ['Mistakes', /30 games used/, /^(Try it|Next|Accuracy|Today)/],
  ['Repertoire', /^The openings of Knight/, /^Weak lines/],
  ['Clock', /Knight: \d+ games used/, /^(By phase|Show me)/],
  ['Review my last game', /Knight.*The opening was/s, /^(Try it|What was the plan)/],
  ['Openings', /^The starting position/, /^Play from here$/],
  ['Suggest a line', /Likely replies/, /^Show me$/],
  ['Book', /no book for White.*no book for Black/s, /^Build one for White$/],
  ['Goal', /no goal/, /^Suggest a line$/],
  ['Prepare as Black', /As Black against Bishop/, /^Drill these lines$/, 'bishop'],
  ['Help', /^Start with \/week/, /^My week$/],
  ['Skills', /skills|costs you most/],
  ['Drill', /to move|^There is nothing to practise yet/],
  ['Play as White', /^White to move/],
  ['Compare', /^Preparing Knight against Bishop/, undefined, 'bishop'],
  ['Leaderboard', /Nobody here is ranked yet/],
  ['Class', /class/],
  ['Reminders', /^Direct messages/],
];

test('a newcomer gets from /week to a board of their own, and to every screen in two taps', async () => {
  const { discord } = await setUp();
  const linked = await discord.press(await discord.run('week'), 'Link my Lichess', {}, 'knight');
  expect(mainOf(linked)).toEqual(['Plan my week']);
  const week = await discord.press(linked, 'Plan my week');
  expect([mainOf(week), week.words]).toEqual([
    ['Today'],
    expect.stringMatching(/From your games|Your last game/),
  ]);
  expectPng(week.files[0]);

  // Each member may send only twenty commands at once, so the second has the same account.
  await discord.run('link', { username: 'Knight' }, member(2));
  const pages = [
    await discord.press(week, 'More'),
    await discord.press(await discord.run('help', {}, member(2)), 'More', member(2)),
  ];
  for (const [i, [label, words, main, typed]] of SCREENS.entries()) {
    const screen = await discord.press(pages[i % 2], label, member(1 + (i % 2)), typed);
    expect([screen.isPrivate, screen.isInPlace, screen.words], label).toEqual([
      true,
      false,
      expect.stringMatching(words),
    ]);
    if (main) expect(mainOf(screen), label).toEqual([expect.stringMatching(main)]);
  }
  expect(labelsOf(await discord.press(week, 'More', { isDirect: true }))).not.toContain('Class');
  expect((await discord.press(await discord.press(week, 'More', ADMIN), 'Class', ADMIN)).words).toMatch(
    /student/,
  );
});

test('a name that only the other site has is one tap away', async () => {
  const { discord } = await setUp();
  const onChesscom = async (name, values, caller) => {
    const unknown = await discord.run(name, values, caller);
    expect([unknown.words, mainOf(unknown)]).toEqual([
      expect.stringMatching(/^Lichess has no player/),
      ['Look on Chess.com'],
    ]);
    return discord.press(unknown, 'Look on', caller);
  };
  await discord.run('link', { username: 'Knight' });
  const report = await onChesscom('repertoire', { username: 'rook', colour: 'black' });
  expect([report.words.includes('The openings of Rook'), report.words.includes('**As White**')]).toEqual([
    true,
    false,
  ]);
  expect((await onChesscom('review', { username: 'rook' })).words).toContain('The opening was');
  expect((await onChesscom('prep', { opponent: 'rook', colour: 'black' })).words).toContain(
    'As Black against Rook',
  );
  expect((await onChesscom('compare', { opponent: 'rook' })).words).toContain('Knight against Rook');
  expect((await onChesscom('link', { username: 'rook' }, member(2))).words).toContain('Rook on Chess.com');
  const nowhere = await onChesscom('suggest', { username: 'Nobody' }, member(2));
  expect([nowhere.words, labelsOf(nowhere)]).toEqual([expect.stringMatching(/^Chess.com has no player/), []]);
});

test('a colour that /book lacks is asked for with buttons', async () => {
  const { discord, query } = await setUp();
  const books = () => query('SELECT DISTINCT colour FROM book_positions');
  await discord.run('link', { username: 'Knight' });
  await discord.press(await discord.run('book', { build: 25 }), 'For Black');
  expect(books()).toEqual(['black']);
  await discord.press(await discord.run('book', { remove: 'all' }), 'Empty my book for Black');
  expect(books()).toEqual([]);
  for (const colour of ['white', 'black']) await discord.run('book', { add: '1. e4 e5 2. Nf3 Nc6', colour });
  await discord.press(await discord.run('book', { remove: '1. e4' }), 'For White');
  expect(books()).toEqual(['black']);
});
