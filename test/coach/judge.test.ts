import { expect, test } from 'vitest';
import { parseLine } from '../../src/chess/line.js';
import { creditFunction } from '../../src/coach/club/leaderboard/score.js';
import { correctionOf } from '../../src/coach/repertoire/correction.js';
import { defaultModel } from '../support/games.js';
import { lastPly, player } from '../support/players.js';

const { judge } = player([]);

function verdictOn(sans, by = judge) {
  return by.judge(lastPly(sans)).verdict;
}

const lackedBy = ({ lacking }) => lacking.map((board) => board.key());
const keysOf = (...plies) => plies.flatMap(({ before, after }) => [before.key(), after.key()]);

const BENKO = 'd4 Nf6 c4 c5 d5 b5 cxb5 a6 bxa6 Bxa6 Nc3 d6';

test.each([
  ['Pirc', 'e4 d6 d4 Nf6 Nc3 g6 f4 Bg7 Nf3 O-O'],
  ['Pirc, Classical', 'e4 d6 d4 Nf6 Nc3 g6 Nf3 Bg7 Be2 O-O O-O'],
  ['Modern', 'e4 g6 d4 Bg7 Nc3 d6 Be3 a6'],
  ['Benko', BENKO],
  ["King's Indian", 'd4 Nf6 c4 g6 Nc3 Bg7 e4 d6 Nf3 O-O Be2 e5 O-O Nc6'],
  ['Scandinavian', 'e4 d5 exd5 Qxd5 Nc3 Qa5 d4 Nf6 Nf3 c6'],
  ['Scandinavian, Modern', 'e4 d5 exd5 Nf6 d4 Nxd5'],
])('every move of the %s is sound', (_, sans) => {
  const line = parseLine(sans);
  expect(line.map((ply) => `${ply.san} ${judge.judge(ply).verdict}`)).toEqual(
    sans.split(' ').map((san) => `${san} sound`),
  );
});

test.each([
  ['e4 c5 Bc4', 'sound'],
  ['e4 e5 f4', 'dubious'],
  ['e4 e5 Nf3 f6', 'mistake'],
  ['f3', 'mistake'],
  ['g4 g5', 'mistake'],
  ['e4 e5 Nf3 Nc6 Bc4 Bc5 b4 Bxb4 c3 Bf8', 'mistake'],
  ['e4 e5 Ke2', 'mistake'],
  ['e4 e5 Nf3 Nc6 Bc4 Nf6 Ng5 d5 exd5 Nxd5', 'mistake'],
  ['a3 h5 h4 a5', 'unknown'],
])('the last move of %s is %s', (sans, verdict) => {
  expect(verdictOn(sans)).toBe(verdict);
});

test('a defence that is recommended against 1. c4 is no mistake against 1. b3', () => {
  expect([verdictOn('c4 f5'), verdictOn('b3 f5')]).toEqual(['sound', 'sound']);
});

test('the answer is a sound habit, and otherwise the main move', () => {
  const answer = (batches) => player(batches).repertoire.plyAfter(parseLine('e4 e5 Nf3')).san;
  expect([
    answer([]),
    answer([['black', 'e4 e5 Nf3 Nf6', 1]]),
    answer([['black', 'e4 e5 Nf3 Nf6', 2]]),
    answer([['black', 'e4 e5 Nf3 f6', 9]]),
    answer([
      ['black', 'e4 e5 Nf3 f6', 9],
      ['black', 'e4 e5 Nf3 Nf6', 2],
    ]),
  ]).toEqual(['Nc6', 'Nc6', 'Nf6', 'Nc6', 'Nf6']);
});

const OFF_BOOK = 'a3 h5 h4';
const [best, other] = ['d5', 'a5'].map((san) => parseLine(`${OFF_BOOK} ${san}`).at(-1));

/** White's score before Black's move, after the best move, and after the other. */
function withEngine([before, afterBest, afterOther], otherEngine = 'one') {
  const evals = new Map([
    [best.before.key(), { centipawns: before, engine: 'one', bestLine: [best.move] }],
    [best.after.key(), { centipawns: afterBest, engine: 'one', bestLine: [] }],
    [other.after.key(), { centipawns: afterOther, engine: otherEngine, bestLine: [] }],
  ]);
  return player([], { engineEvals: (key) => evals.get(key) });
}

test.each([
  ['in a level position', [0, 0, 80], 'mistake'],
  ['in a lost one', [800, 800, 880], 'sound'],
  ['in a won one', [-880, -880, -800], 'sound'],
])('0.8 pawns %s', (_, scores, verdict) => {
  expect(verdictOn(`${OFF_BOOK} a5`, withEngine(scores).judge)).toBe(verdict);
});

test("the engine's best move is the answer where the model has none, and is never called a mistake", () => {
  const [informed, uninformed] = [withEngine([0, 200, 300]), player([])];
  const corrected = (coached) => correctionOf(coached, parseLine(OFF_BOOK), other);
  expect([verdictOn(`${OFF_BOOK} d5`, informed.judge), corrected(informed).better.san]).toEqual([
    'sound',
    'd5',
  ]);
  expect([corrected(uninformed), informed.judge.lacking]).toEqual([undefined, []]);
  expect(new Set(lackedBy(uninformed.judge))).toEqual(new Set(keysOf(other)));
});

test("two engines' evals judge no move", () => {
  expect(verdictOn(`${OFF_BOOK} a5`, withEngine([0, 0, 300], 'another').judge)).toBe('unknown');
});

const UNKNOWN = ['a5', 'b5', 'c5', 'g5'].map((san) => lastPly(`${OFF_BOOK} ${san}`));
const [SOUND, ALSO_SOUND, MISTAKE] = ['e4', 'd4', 'f3'].map(lastPly);

test('the judge notes what it lacked, but not what it was asked tentatively', () => {
  const { judge } = player([]);
  judge.judge(SOUND);
  judge.judge(UNKNOWN[0]);
  expect(judge.tentatively(() => judge.judge(UNKNOWN[1]))).toEqual({ verdict: 'unknown' });
  judge.evalOf(SOUND.after);
  expect(lackedBy(judge)).toEqual([...keysOf(UNKNOWN[0]), SOUND.after.key()]);
  expect([SOUND, UNKNOWN[0]].map((ply) => judge.finality(() => judge.isSound(ply)))).toEqual([
    [true, true],
    [false, false],
  ]);
  judge.forgetLacking();
  expect(judge.lacking).toEqual([]);
});

test.each([
  ['a full list asks no further', [SOUND, ALSO_SOUND, UNKNOWN[0]], [SOUND, ALSO_SOUND], []],
  ['a refuted candidate takes no place', [MISTAKE, ...UNKNOWN], [], UNKNOWN.slice(0, 2)],
  ['a confirmed one takes one', [SOUND, ...UNKNOWN], [SOUND], UNKNOWN.slice(0, 1)],
  ['a known one stands in for those that wait', [...UNKNOWN, SOUND], [SOUND], UNKNOWN.slice(0, 2)],
])('of the first two that are confirmed, %s', (_, candidates, confirmed, searched) => {
  const { judge } = player([]);
  expect(judge.firstConfirmed(candidates, 2, (ply) => (judge.isSound(ply) ? ply : undefined))).toEqual(
    confirmed,
  );
  expect(lackedBy(judge)).toEqual(keysOf(...searched));
});

test('on the leaderboard the Benko is sound, and the Damiano is not', () => {
  const credit = creditFunction(defaultModel());
  const lowest = Math.min(...defaultModel().fitness.credit);
  const isLowest = (sans) => credit(player([['black', sans, 1]]).sample.games[0]).credit === lowest;
  expect([isLowest(BENKO), isLowest('e4 e5 Nf3 f6')]).toEqual([false, true]);
});
