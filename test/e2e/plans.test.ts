import { expect, test } from 'vitest';
import { expectPng, startClub } from '../support/club.js';
import { buttonsOf } from '../support/discord.js';
import { SHALLOW_ENGINE } from '../support/engine.js';
import { manyJson, tempFile } from '../support/games.js';
import { tabiya } from '../support/program.js';
import { until } from '../support/until.js';

const CARLSBAD = 'd4 d5 c4 e6 Nc3 Nf6 cxd5 exd5 Bg5 c6 e3 Be7 Bd3 O-O Qc2 Nbd7 Nf3 Re8 O-O Nf8';

test('a lesson opens with the idea and ends with the plan, and every report leads to the card', async () => {
  const { discord, lichess, start } = await startClub();
  lichess.add('RookLift', manyJson(20, { moves: CARLSBAD }));
  await start(undefined, SHALLOW_ENGINE);
  const french = await discord.run('opening', { name: 'French Advance' });
  let step = await discord.press(french, "Show me Black's side");
  expect(step.words).toMatch(/French, Advance\..*all attack d4.*Play \*\*3…c5/s);
  while (buttonsOf(step)[0].label === 'Next') step = await discord.press(step, 'Next');
  expect(step.words).toMatch(/^Your plan as Black.*\*\*You:\*\*.*\*\*White:\*\*/s);
  expectPng(step.files[0]);

  const report = await discord.run('repertoire', { username: 'RookLift' });
  expect(report.words).toContain('Your usual pawn structures**: Carlsbad as White');
  const { interaction } = await discord.run('review', { username: 'RookLift' });
  const review = await until(() => interaction.edits.find((edit) => buttonsOf(edit).length > 0));
  const cards = [
    await discord.press(await discord.press(report, 'Pawn structures'), 'Plan: Carlsbad'),
    await discord.press(review, 'What was the plan?'),
  ];
  for (const { words } of cards) expect(words).toMatch(/^Your plan as White after 8…Nbd7\n\*\*Carlsbad\./);
  expect((await discord.run('suggest', { username: 'RookLift' })).words).toMatch(/It often gives an? /);
});

test('tabiya plans prints a line for each game, for either colour and from a FEN alone', async () => {
  const games = [
    `[Event "a"]\n\n${CARLSBAD} *`,
    '[FEN "r1bq1rk1/pp2bppp/2n2n2/3p4/3N4/2N3P1/PP2PPBP/R1BQ1RK1 w - - 0 10"]\n\n*',
    '[Event "b"]\n\n1. e4 e5 2. Ke3 *',
    '[Event "c"]\n\n1. e4 e5 2. Qh5 *',
    '[Event "d"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bc4 Nf6 4. Ng5 d5 5. exd5 Nxd5 6. Nxf7 Kxf7 *',
  ];
  const [carlsbad, isolated, broken, early, sacrifice] = (
    await tabiya(['plans', tempFile('games.pgn', games.join('\n\n')), '--json'])
  ).rows();
  expect([carlsbad.structure, isolated.structure]).toEqual(['Carlsbad', "Isolated queen's pawn"]);
  expect(isolated.note).toMatch(/^Black's d5-pawn/);
  expect(carlsbad.white.map(({ move }) => move)).toContain('b4');
  expect(carlsbad.black.map(({ move }) => move)).toContain('Ne4');
  const shares = carlsbad.white.map(({ share }) => share);
  expect(shares).toEqual(shares.toSorted((a, b) => b - a));
  expect(Object.keys(broken)).toEqual(['error']);
  expect(early.note).toContain('mate on f7');
  expect([sacrifice.structure, sacrifice.note]).toEqual([null, expect.stringContaining('Nxf7')]);
});

test('a move of the card is for now only if the engine has found it sound', async () => {
  const whens = async (env) => {
    const { card } = (await tabiya(['plans', CARLSBAD, '--json', '--check'], { env })).json();
    return new Set([...card.white, ...card.black].map(({ when }) => when));
  };
  expect(await whens({})).toEqual(new Set(['later']));
  expect(await whens(SHALLOW_ENGINE)).toContain('now');
});
