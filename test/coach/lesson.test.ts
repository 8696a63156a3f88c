import { afterAll, expect, test } from 'vitest';
import { coach, judged } from '../../src/app/reports/analysis.js';
import { lessonFor } from '../../src/app/training/assignments.js';
import { endOf, movesOf, parseLine } from '../../src/chess/line.js';
import { materialLead } from '../../src/chess/material.js';
import { openingReport } from '../../src/coach/explorer/opening.js';
import { chosenGambit } from '../../src/coach/repertoire/gambits.js';
import { lessonOn, linesOf } from '../../src/coach/training/lesson.js';
import { afterMarking, NEW_ROUND } from '../../src/coach/training/round.js';
import { Evaluator } from '../../src/engine/evaluator.js';
import { findEngine } from '../../src/engine/find.js';
import { storeInMemory } from '../../src/engine/store.js';
import { Engine } from '../../src/engine/uci.js';
import { plainEmbed, plainText } from '../../src/view/plain.js';
import { lessonReply } from '../../src/view/replies/lesson.js';
import { bookIn } from '../support/books.js';
import { defaultModel } from '../support/games.js';
import { booksWith, choosing, lastPly, player, sansOf } from '../support/players.js';

const evaluator = new Evaluator([new Engine(findEngine('npm'), 120_000)], storeInMemory(), (failure) => {
  throw failure;
});
const analysis = { model: defaultModel, evaluator };
afterAll(() => evaluator.close());

const TWO_KNIGHTS = 'e4 e5 Nf3 Nc6 Bc4 Nf6 Ng5';
const FRIED_LIVER = `${TWO_KNIGHTS} d5 exd5 Nxd5 Nxf7`;

function subjectOf(colour, sans) {
  const line = parseLine(sans);
  return { colour, line, branchPly: line.length - Number(line.at(-1).before.colourToMove === colour) };
}

const taught = (colour, sans, batches = []) =>
  lessonFor(analysis, coach(analysis, player(batches).sample), subjectOf(colour, sans));
const wordsOf = (lesson) =>
  lesson.steps.map((_, i) => plainEmbed(lessonReply(lesson, i).embeds[0])).join('\n');
const mainOf = ({ steps }) => steps.at(-1).line;
const mainLineAfter = (sans) => openingReport(defaultModel(), { moves: movesOf(parseLine(sans)) }).mainLine;

test('the Fried Liver is sound after a deeper search, and keeps its first verdict without one', async () => {
  const learner = coach(analysis, player([]).sample);
  const verdict = ({ judge }) => judge.judge(lastPly(FRIED_LIVER)).verdict;
  expect([
    await judged(analysis, learner, () => verdict(learner), { budgetMs: 100_000 }),
    verdict(player([])),
  ]).toEqual(['sound', 'dubious']);
  expect(sansOf(mainOf(await taught('black', FRIED_LIVER)))).toContain('Nxf7 Kxf7 Qf3+ Ke6');
});

test('a sound move and a plain blunder get no deeper search', () => {
  const { judge } = player([], { deeperEvals: () => undefined });
  for (const sans of ['e4 c5', 'e4 e5 Ke2', 'e4 e5 Nf3 f6']) judge.judge(lastPly(sans));
  expect(judge.lackingDeeper).toEqual([]);
});

test.each([
  ['absent', true],
  ['failed', false],
  ['working', false],
  [undefined, false],
])('whether an engine that is %s is said to be off: %s', (engine, isSaid) => {
  const lesson = lessonOn(player([]), subjectOf('black', 'a3 h5 h4'));
  expect(plainText(lessonReply({ ...lesson, engine }, 0).text).includes('is off')).toBe(isSaid);
});

test.each([0, 2, 6])('2. Qh5 is met by 2…Nc6, after %i games with 2…Nf6', async (games) => {
  const lesson = await taught('black', 'e4 e5 Qh5', [['black', 'e4 e5 Qh5 Nf6', games]]);
  expect(sansOf(mainOf(lesson))).toContain('Qh5 Nc6 Bc4 g6 Qf3 Nf6');
});

test.each([
  ['d4 d5', 'c4'],
  ['e4 e5 Nf3 f6', 'Nxe5'],
  ['e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6', 'O-O'],
])('after %s, %s gives up nothing', (sans, san) => {
  expect(player([]).repertoire.plyAfter(parseLine(sans)).san).toBe(san);
});

test('the Catalan covers 4…dxc4, ends with the pawn back, and comes out the same again', async () => {
  const lesson = await taught('white', 'd4 Nf6 c4 e6 g3');
  expect(linesOf(lesson).map(sansOf).join()).toContain('g3 d5 Bg2 dxc4');
  expect(materialLead(endOf(mainOf(lesson)), 'white')).toBe(0);
  expect(sansOf(mainOf(await taught('white', 'd4 Nf6 c4 e6 g3')))).toBe(sansOf(mainOf(lesson)));
  expect(lessonReply({ ...lesson, engine: 'working' }, 1).embeds[0].footer).toBe('Step 2.');
});

test('a lesson names the Traxler, and covers its main line', async () => {
  const lesson = await taught('white', `${TWO_KNIGHTS} Bc5 Nxf7 Bxf2+ Kf1 Qe7 Nxh8`);
  expect(wordsOf(lesson)).toContain('Traxler Counterattack');
  expect(linesOf(lesson).map(sansOf).join()).toContain('Nxh8 d5');
});

test("a lesson follows the opening's main line", async () => {
  const sveshnikov = 'e4 c5 Nf3 Nc6 d4 cxd4 Nxd4 Nf6 Nc3 e5 Ndb5 d6 Bg5 a6 Na3 b5';
  expect(sansOf(mainOf(await taught('black', sveshnikov)))).toBe(
    `${sveshnikov} ${sansOf(mainLineAfter(sveshnikov))}`,
  );
});

const hasRepetition = (line) => new Set(line.map(({ after }) => after.key())).size < line.length;

test('no main line repeats a position', () => {
  const repeating = defaultModel().theory.lines.filter(({ name, moves }) => {
    if (!/Catalan|Queen's Indian/.test(name)) return false;
    const { line, mainLine } = openingReport(defaultModel(), { moves });
    return hasRepetition([...line, ...mainLine]);
  });
  expect(repeating).toEqual([]);
  const catalan = 'd4 Nf6 c4 e6 g3 d5 Bg2 Be7 Nf3 O-O O-O dxc4 Qc2 a6 Qxc4 b5 Qc2 Bb7 Bd2 Be4 Qc1';
  expect(hasRepetition([...parseLine(catalan), ...mainLineAfter(catalan)])).toBe(false);
});

test('a book with a repetition is neither taught nor drilled in a circle', () => {
  const book = bookIn('1. e4 e5 2. Nf3 Nc6 3. Ng1 Nb8 4. Nf3', 'white');
  const learner = player([], {
    chosen: { books: booksWith(book), deliberate: choosing('e4 e5 Nf3 Nc6 Ng1') },
  });
  expect(hasRepetition(mainOf(lessonOn(learner, subjectOf('white', 'e4'))))).toBe(false);

  const card = (sans, dueAtMs) => ({
    sans,
    position: endOf(parseLine(sans)).key(),
    answers: 1,
    dueAtMs,
    resumesAtMs: 0,
  });
  const deck = [card('e4 e5', 9), card('e4 e5 Nf3 Nc6', 9), card('e4 c5', 0)];
  const next = (sans) =>
    afterMarking(learner, [NEW_ROUND, NEW_ROUND], deck, {
      found: lastPly(sans),
      nowMs: 1,
      luck: 0,
      pliesTo: (each) => parseLine(each.sans).length,
    }).next?.reply.san;
  expect([next('e4 e5 Nf3'), next('e4 e5 Nf3 Nc6 Ng1')]).toEqual(['Nc6', undefined]);
});

test.each([
  ['white', 'e3 e5 d4', undefined],
  ['black', 'd4 e5', 'Englund Gambit'],
  ['white', 'e4 e5 f4', "King's Gambit"],
])("%s's own gambit in %s is %s", (colour, sans, name) => {
  expect(chosenGambit(player([[colour, sans, 6]]).graphs, lastPly(sans))).toBe(name);
});
