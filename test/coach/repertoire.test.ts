import { expect, test } from 'vitest';
import { endOf, nextPly, parseLine } from '../../src/chess/line.js';
import { CHOSEN_SOURCES, clashesWith } from '../../src/coach/repertoire/chosenMoves.js';
import { correctionOf } from '../../src/coach/repertoire/correction.js';
import { likelyLines } from '../../src/coach/repertoire/likelyLines.js';
import { inRepertoire } from '../../src/coach/repertoire/lineToLearn.js';
import { mark } from '../../src/coach/training/question.js';
import { bookIn } from '../support/books.js';
import { booksWith, choosing, lastPly, player, sansOf } from '../support/players.js';

const OPEN_GAME = parseLine('e4 e5');
const [SOUND, DUBIOUS, MISTAKE, UNKNOWN] = ['Bc4', 'f4', 'Ke2', 'Ba6'];

/** White's second move after 1. e4 e5, by its source. */
function chosenBy({ book, ...others }) {
  return {
    ...Object.fromEntries(Object.entries(others).map(([source, san]) => [source, choosing(`e4 e5 ${san}`)])),
    books: book && booksWith(bookIn(`1. e4 e5 2. ${book}`, 'white')),
  };
}

const playerWith = (sources, batches = []) => player(batches, { chosen: chosenBy(sources) });

function answerWith(sources, batches = []) {
  const { source, moves } = playerWith(sources, batches).repertoire.answerAt(endOf(OPEN_GAME));
  return `${source} ${sansOf(moves.map((move) => nextPly(OPEN_GAME, move)))}`;
}

test('each source has the say over those after it, a habit over theory', () => {
  const sources = Object.entries({
    homework: 'Nf3',
    deliberate: 'Ke2',
    goal: 'Nc3',
    book: 'Bc4',
    lesson: 'Nf3',
    task: 'Bc4',
  });
  const habit = [['white', 'e4 e5 Nc3', 5]];
  expect(sources.map((_, i) => answerWith(Object.fromEntries(sources.slice(i)), habit))).toEqual(
    sources.map((each) => each.join(' ')),
  );
  expect([answerWith({}, habit), answerWith({})]).toEqual(['habit Nc3', 'theory Nf3']);
});

test.each([
  [SOUND, 'sound', CHOSEN_SOURCES],
  [UNKNOWN, 'unknown', CHOSEN_SOURCES],
  [DUBIOUS, 'dubious', ['homework', 'deliberate', 'book', 'lesson']],
  [MISTAKE, 'mistake', ['homework', 'deliberate']],
])('2. %s is %s, and stands on the word of %j', (san, verdict, standing) => {
  expect(player([]).judge.judge(lastPly(`e4 e5 ${san}`)).verdict).toBe(verdict);
  expect(CHOSEN_SOURCES.map((source) => answerWith({ [source]: san }))).toEqual(
    CHOSEN_SOURCES.map((source) => (standing.includes(source) ? `${source} ${san}` : 'theory Nf3')),
  );
});

test('an overruled source gives way to the next, and a book to its own other moves', () => {
  expect([
    answerWith({ goal: MISTAKE, book: SOUND }),
    answerWith({ book: `${MISTAKE} (2. Nc3) (2. Bc4)` }),
  ]).toEqual(['book Bc4', 'book Nc3 Bc4']);
});

test('a move that is played on purpose, or a gambit of their own, is never overruled', () => {
  const gambiteer = [['white', 'e4 e5 f4', 9]];
  expect([
    answerWith({ goal: SOUND, deliberate: MISTAKE }),
    answerWith({ goal: DUBIOUS }, gambiteer),
    answerWith({}, gambiteer),
    answerWith({ task: SOUND }, gambiteer),
  ]).toEqual(['deliberate Ke2', 'goal f4', 'gambit f4', 'task Bc4']);
});

test("a book's mistake is corrected as the book's, and passes its drill", () => {
  const learner = playerWith({ book: MISTAKE });
  const played = lastPly('e4 e5 Ke2');
  expect(correctionOf(learner, OPEN_GAME, played)).toMatchObject({ isInBook: true, better: { san: 'Nf3' } });
  expect([played, lastPly('e4 e5 Nf3')].map(({ move }) => mark(learner, OPEN_GAME, move))).toMatchObject([
    { isRight: false, isPassed: true, isOverruled: true },
    { isRight: true, isPassed: true, isOverruled: false },
  ]);
});

test("a sound move beside the book's is ruled out, but not corrected", () => {
  const learner = playerWith({ book: SOUND });
  const played = lastPly('e4 e5 Nf3');
  expect([learner.repertoire.rulesOut(played), correctionOf(learner, OPEN_GAME, played)]).toEqual([
    true,
    undefined,
  ]);
  const subject = { colour: 'white', line: parseLine('e4 e5 Nf3 Nc6 Bb5'), branchPly: 0 };
  expect(sansOf(inRepertoire(learner, subject).line)).toBe('e4 e5 Bc4');
});

test('a new move clashes with every source that has another, but for a lesson and a task', () => {
  const chosen = chosenBy({
    homework: 'Nc3',
    goal: 'Nf3',
    deliberate: 'f4',
    book: 'Bc4',
    lesson: 'd4',
    task: 'd4',
  });
  expect(
    clashesWith(chosen, [lastPly('e4 e5 Nf3')]).map(({ source, present }) => `${source} ${sansOf(present)}`),
  ).toEqual(['homework Nc3', 'deliberate f4', 'book Bc4']);
});

/** `tree` has the chance of each move, by the line before it. `asked` gets each line that is looked up. */
function linesIn(tree, leastChance, asked = []) {
  return likelyLines((line) => {
    asked.push(sansOf(line));
    return Object.entries(tree[sansOf(line)] ?? {}).map(([san, chance]) => ({
      move: lastPly(`${sansOf(line)} ${san}`.trim()).move,
      chance,
    }));
  }, leastChance);
}

const TREE = { '': { d4: 0.25, e4: 0.75 }, e4: { c5: 0.25, e5: 0.75 }, d4: { d5: 0.5, f5: 0.25 } };

test('likely lines come likeliest first, down to the least chance', () => {
  expect([...linesIn(TREE, 0.125)].map(({ line, chance }) => [sansOf(line), chance])).toEqual([
    ['', 1],
    ['e4', 0.75],
    ['e4 e5', 0.5625],
    ['d4', 0.25],
    ['e4 c5', 0.1875],
    ['d4 d5', 0.125],
  ]);
});

test('lines that are equally likely keep their order, and nothing is looked up past the last that is taken', () => {
  const asked = [];
  const [, first, second] = linesIn({ '': { e4: 0.5, d4: 0.5 } }, 0.1, asked);
  expect([sansOf(first.line), sansOf(second.line), asked]).toEqual(['e4', 'd4', ['', 'e4']]);
});

test('no likely line comes back to a position', () => {
  const shuffle = { '': { Nf3: 1 }, Nf3: { Nf6: 1 }, 'Nf3 Nf6': { Ng1: 1 }, 'Nf3 Nf6 Ng1': { Ng8: 1 } };
  expect(sansOf([...linesIn(shuffle, 0.1)].at(-1).line)).toBe('Nf3 Nf6 Ng1');
});

test('accepting a gambit is not choosing one', () => {
  const isGambit = (sans) => player([['white', sans, 6]]).repertoire.isGambit(parseLine(sans).at(-1));
  expect(['d4 c5 dxc5', 'e4 e5 f4'].map(isGambit)).toEqual([false, true]);
});
