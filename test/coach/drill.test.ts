import { join } from 'node:path';
import { expect, test } from 'vitest';
import { replaceCards } from '../../db/cards.js';
import { drillWithId, moveScheduler, saveAnswer, scheduleOf } from '../../db/drills.js';
import { openDatabase } from '../../db/open.js';
import { DAY_MS } from '../../src/base/time.js';
import { lineOf, movesOf, nextPly, parseLine } from '../../src/chess/line.js';
import { makeLineCode, parseLineCode } from '../../src/chess/lineCode.js';
import { makeSan } from '../../src/chess/notation.js';
import { movesTyped } from '../../src/chess/typedMove.js';
import { withChosen } from '../../src/coach/player/coachedPlayer.js';
import { sampleOf } from '../../src/coach/player/sample.js';
import { contentOf, movesChosenBy } from '../../src/coach/training/assignment.js';
import { cardAfter } from '../../src/coach/training/cards.js';
import { dueAmong } from '../../src/coach/training/deck.js';
import { goalOn, goalProgress } from '../../src/coach/training/goal.js';
import { mark, questionOn } from '../../src/coach/training/question.js';
import { afterAnswer } from '../../src/coach/training/spacing.js';
import { range } from '../../src/stats/group.js';
import { defaultModel, EPOCH_MS, gameFrom, tempDir } from '../support/games.js';
import { choosing, lastPly, player, sansOf } from '../support/players.js';
import { cardsOf, repertoireOf } from '../support/reports.js';

const model = defaultModel();
const playedIn = (games) => sampleOf('RookLift', games.map(gameFrom), { maxGames: 300 }).games;
const ITALIAN = { colour: 'white', line: parseLine('e4 e5 Nf3 Nc6 Bc4 Bc5 c3'), branchPly: 4 };
const NAJDORF = 'e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6';

const shown = ({ line, answer }) => sansOf([...line, answer]);
const moveAfter = (line, san) => parseLine(`${sansOf(line)} ${san}`).at(-1).move;
const optionsFor = (learner, { line, answer }) =>
  questionOn(learner, { line, move: answer.move, answers: 0 }, 1).options;

function withGoal(member, subject) {
  const goal = { kind: 'goal', ...goalOn(member, subject), setAtMs: 0 };
  const learner = withChosen(member, movesChosenBy([goal]));
  const cards = cardsOf(learner, [goal]);
  return { learner, cardsFrom: (wanted) => cards.filter(({ source }) => source === wanted) };
}

test('a goal counts the games since it was set, by any move order', () => {
  const played = playedIn([
    { moves: 'e4 e5 Nf3 Nc6 Bc4 Bc5' },
    { moves: 'e4 e5 Nf3 Nc6 Bc4 Nf6' },
    { moves: 'e4 e5 Bc4 Nc6 Nf3 Bc5', winner: 'black' },
    { moves: 'e4 e5 Nf3 Nc6 Bb5 a6' },
    { moves: 'e4 c5 Nf3 Nc6 Bc4 e6' },
  ]);
  const goal = { ...contentOf(ITALIAN), branchPly: ITALIAN.branchPly, setAtMs: EPOCH_MS + 1 };
  const progress = goalProgress(model.expectation, goal, {
    games: played,
    foundAtMs: () => 0,
    answerTo: () => undefined,
  });
  expect(sansOf(progress.line)).toBe('e4 e5 Nf3 Nc6 Bc4');
  expect(progress).toMatchObject({
    visits: { came: 3, played: 2 },
    results: { games: 2, score: 0.5, expected: expect.closeTo(0.515, 2) },
  });
});

test("a deck holds the goal's own moves and the player's leak, and every answer is sound and on offer", () => {
  const member = player([
    ['white', 'e4 e5 Qh5 Nc6 Bc4 g6', 20, 0],
    ['white', 'e4 c5 Nf3 d6', 20, 20],
  ]);
  const { learner, cardsFrom } = withGoal(member, ITALIAN);
  const [goal, leak] = ['goal', 'leak'].map(cardsFrom);
  expect(goal.slice(0, 2).map(shown)).toEqual(['e4 e5 Nf3 Nc6 Bc4', 'e4 e5 Nf3 Nc6 Bc4 Bc5 c3']);
  expect(leak.map(shown)).toEqual(['e4 e5 Nf3']);
  expect(optionsFor(learner, leak[0]).map(({ san }) => san)).toEqual(expect.arrayContaining(['Nf3', 'Qh5']));
  expect(mark(learner, leak[0].line, moveAfter(leak[0].line, 'Qh5'))).toMatchObject({
    isPassed: false,
    isUsual: true,
    given: { judgement: { verdict: 'mistake' } },
  });
  for (const card of [...goal, ...leak]) {
    const { before, move } = card.answer;
    expect([before.colourToMove, learner.judge.judge(card.answer).verdict]).toEqual(['white', 'sound']);
    expect(optionsFor(learner, card).map((option) => option.move)).toContain(move);
  }
});

test('sound, rare and unknown are three things, and a sound move passes in a leak but not in a goal', () => {
  const line = parseLine('e4 c5');
  const marked = (source, san) => {
    const learner = player([], { chosen: source === 'goal' ? { goal: choosing('e4 c5 Nf3') } : {} });
    const marking = mark(learner, line, moveAfter(line, san));
    return { ...marking, lacking: [...new Set(learner.judge.lacking.map((board) => board.key()))] };
  };
  expect([marked('leak', 'Bc4'), marked('goal', 'Bc4'), marked('leak', 'Ba6')]).toMatchObject([
    {
      isPassed: true,
      given: { judgement: { verdict: 'sound' }, strong: { share: expect.closeTo(0, 1) } },
      lacking: [],
    },
    { isPassed: false, given: { judgement: { verdict: 'sound' } } },
    { isPassed: false, given: { judgement: { verdict: 'unknown' } }, lacking: { length: 2 } },
  ]);
});

test.each([
  ['a sound line', ['black', `${NAJDORF} Be3 e5`, 20, 0]],
  ['a mistake', ['black', 'e4 c5 Nf3 Nc6 d4 cxd4 Nxd4 Nxd4 Qxd4 a6', 20, 0]],
  ["the opponent's move", ['white', 'e4 e6 d4 d5', 20, 0]],
])("after twenty losses in %s, the goal ends in the player's move, which the drill passes", (_, losses) => {
  const loser = player([['white', 'e4 e5 Nf3', 30, 25], ['black', 'e4 c5 c3 d5', 30, 25], losses]);
  const [{ subject: goal }] = repertoireOf(loser).leaks;
  const move = goal.line[goal.branchPly];
  expect(move.before.colourToMove).toBe(losses[0]);
  const { learner, cardsFrom } = withGoal(loser, goal);
  expect(mark(learner, cardsFrom('goal')[0].line, move.move)).toMatchObject({
    source: 'goal',
    isRight: true,
    answer: { judgement: { verdict: 'sound' } },
  });
});

test.each([
  ['white', 'e4 e6', 1, 'e4 e6 d4'],
  ['black', 'e4 e5 Nf3 f6', 3, 'e4 e5 Nf3 Nc6'],
  ['white', 'a3 h5 h4 a5', 3, 'a3 h5 h4'],
])('an old goal for %s, %s, gets a move that can be taught', (colour, sans, branchPly, taught) => {
  const goal = goalOn(player([]), { colour, line: parseLine(sans), branchPly });
  expect([sansOf(lineOf(goal.moves)), goal.branchPly]).toEqual([taught, taught.split(' ').length - 1]);
});

test('a position keeps its schedule until its answer changes, and is asked while any source has it', () => {
  const db = openDatabase(join(tempDir(), 'db'));
  const drills = () => scheduleOf(db, '1').map(({ id }) => drillWithId(db, '1', id));
  const deckAfter = (bySource) => {
    const cards = Object.entries(bySource).flatMap(([source, lines]) =>
      lines.map((sans) => ({
        ...cardAfter(parseLine(sans).slice(0, -1)),
        source,
        answer: lastPly(sans).move,
      })),
    );
    replaceCards(db, '1', cards, 0);
    for (const { position, answer } of cards) moveScheduler(db, '1', 0)(position, answer);
    return drills().map(
      ({ source, line, move, streak }) => `${source} ${sansOf([...line, nextPly(line, move)])} ${streak}`,
    );
  };
  expect(deckAfter({ gap: ['e4 c6', 'd4 d5'], goal: ['e4 c6'] })).toEqual(['goal e4 c6 0', 'gap d4 d5 0']);
  for (const drill of drills()) saveAnswer(db, drill, { ...drill, streak: 3, dueAtMs: 0 }, 0, true);
  expect(deckAfter({ gap: ['e4 c6', 'd4 d5'] })).toEqual(['gap e4 c6 3', 'gap d4 d5 3']);
  expect(deckAfter({ gap: ['e4 c6'], leak: ['d4 Nf6'] })).toEqual(['gap e4 c6 3', 'leak d4 Nf6 0']);
  expect(deckAfter({})).toEqual([]);
  expect(deckAfter({ gap: ['e4 c6', 'd4 d5'] })).toEqual(['gap e4 c6 3', 'gap d4 d5 3']);
  db.close();
});

const UNSEEN = { streak: 0, dueAtMs: 0, stability: null, difficulty: null, reviewedAtMs: 0 };

function waitsFrom(start, answers) {
  let memory = start;
  return answers.map((isRight) => {
    const nowMs = memory.dueAtMs;
    memory = afterAnswer(memory, isRight, nowMs);
    return Math.round((memory.dueAtMs - nowMs) / DAY_MS);
  });
}

test('waits grow with each right answer on time, stand for an early one, and collapse on a slip', () => {
  expect(waitsFrom(UNSEEN, [true, true, true, false, true])).toEqual([2, 11, 46, 0, 3]);
  const memory = afterAnswer(UNSEEN, true, 0);
  expect(afterAnswer(memory, true, memory.dueAtMs - 1)).toEqual(memory);
  expect(afterAnswer(memory, false, 0)).toMatchObject({ streak: 0, dueAtMs: 600_000 });
});

test('a card with only a streak gets the wait that it had earned, and grows from there', () => {
  const [first, second] = waitsFrom({ ...UNSEEN, streak: 3 }, [true, true]);
  expect([first, second > 2 * first]).toEqual([16, true]);
});

test('a day has room for fifteen new cards, from each source in turn, after those that are due', () => {
  const card = (id, answers, dueAtMs, firstAnsweredAtMs = 0) => ({
    id,
    answers,
    dueAtMs,
    firstAnsweredAtMs,
    resumesAtMs: 0,
    queue: id < 119 ? 'book' : 'goal',
  });
  const learntToday = range(13).map((i) => card(i, 1, 9 * DAY_MS, 5 * DAY_MS));
  const deck = [...learntToday, ...range(20).map((i) => card(100 + i, 0, 0)), card(200, 4, DAY_MS)];
  expect(dueAmong(deck, 5 * DAY_MS).map(({ id }) => id)).toEqual([200, 100, 119]);
  expect(dueAmong(deck, 6 * DAY_MS)).toHaveLength(16);
});

test('a card that was missed comes before those that have been due for longer', () => {
  const card = (id, streak, dueAtMs) => ({
    id,
    answers: 2,
    streak,
    dueAtMs,
    firstAnsweredAtMs: 0,
    resumesAtMs: 0,
  });
  const deck = [
    card(1, 2, 2 * DAY_MS),
    card(2, 0, 4 * DAY_MS),
    card(3, 1, DAY_MS),
    card(4, 0, 3 * DAY_MS),
    card(5, 0, 6 * DAY_MS),
  ];
  expect(dueAmong(deck, 5 * DAY_MS).map(({ id }) => id)).toEqual([4, 2, 3, 1]);
});

test.each([
  ['nc3', 'Nc3'],
  [' 4. NC3 ', 'Nc3'],
  ['o-o', 'O-O'],
  ['b3', 'b3'],
  ['B3', 'b3'],
  ['bb3', 'Bb3'],
  ['Ke3', undefined],
])('the typed move %j', (typed, san) => {
  const { before } = ITALIAN.line[6];
  expect(movesTyped(before, typed).map((move) => makeSan(before, move))).toEqual(san ? [san] : []);
});

test('a line survives its code, and an illegal one is refused', () => {
  expect(parseLineCode(makeLineCode(movesOf(ITALIAN.line)))).toEqual(movesOf(ITALIAN.line));
  expect(parseLineCode(makeLineCode(movesOf(ITALIAN.line).slice(1)))).toBeUndefined();
});
