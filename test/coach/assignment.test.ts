import { expect, test } from 'vitest';
import { HOUR_MS } from '../../src/base/time.js';
import { parseLine } from '../../src/chess/line.js';
import { contentOf, movesChosenBy, progressOf, unlearntCards } from '../../src/coach/training/assignment.js';
import { answerTo } from '../../src/coach/training/cards.js';
import { homeworkClashes, lineHomework } from '../../src/coach/training/homework.js';
import { withHomework } from '../../src/coach/training/week/plan.js';
import { recapOf, taskProgress } from '../../src/coach/training/week/progress.js';
import { EPOCH_MS } from '../support/games.js';
import { choosing, lastPly, player, sansOf } from '../support/players.js';

const SET_AT_MS = EPOCH_MS + HOUR_MS;
const ITALIAN = ['e4', 'e4 e5 Nf3', 'e4 e5 Nf3 Nc6 Bc4'];

const subjectOf = (colour, sans) => ({ colour, line: parseLine(sans), branchPly: 0 });
const assigned = (kind, sans, setAtMs = SET_AT_MS) => ({
  kind,
  ...contentOf(subjectOf('white', sans)),
  setAtMs,
});

/** `found` has when the last move of each line was found in a drill. The first game is from before it was set. */
function activityOn(assignment, found, games = []) {
  const learner = player(
    games.map((sans) => ['white', sans, 1]),
    { chosen: movesChosenBy([assignment]) },
  );
  const times = new Map(
    Object.entries(found).map(([sans, atMs]) => [
      `${lastPly(sans).before.key()} ${lastPly(sans).move}`,
      atMs,
    ]),
  );
  return {
    games: learner.sample.games,
    foundAtMs: (position, move) => times.get(`${position} ${move}`) ?? 0,
    answerTo: (card) => answerTo(learner, card),
    mended: [],
  };
}

test('part of a task is credited, and the whole of it is done', () => {
  const task = assigned('task', ITALIAN[2]);
  const after = (count) =>
    taskProgress(
      task,
      activityOn(task, Object.fromEntries(ITALIAN.slice(0, count).map((sans) => [sans, SET_AT_MS]))),
    );
  expect([0, 2, 3].map(after)).toMatchObject([
    { learnt: 0, isDone: false },
    { learnt: 2, isDone: false },
    { learnt: 3, isDone: true },
  ]);
});

test('neither an answer from before it was set, nor another move, counts as learnt', () => {
  const goal = assigned('goal', ITALIAN[2]);
  const activity = activityOn(goal, {
    e4: SET_AT_MS,
    'e4 e5 Nf3': SET_AT_MS - 1,
    'e4 e5 Nf3 Nc6 Bb5': SET_AT_MS,
  });
  expect(unlearntCards(goal, activity)).toEqual(goal.cards.slice(1));
});

test('homework counts the later games that reach its last position, by any move order', () => {
  const homework = { kind: 'homework', ...lineHomework(subjectOf('white', ITALIAN[2])), setAtMs: SET_AT_MS };
  const games = ['e4 e5 Nf3 Nc6 Bc4', 'Nf3 Nc6 e4 e5 Bc4', 'e4 e5 Nf3 Nc6 Bb5', 'e4 c5 Nf3'];
  expect(progressOf(homework, activityOn(homework, {}, games)).visits).toEqual({ came: 2, played: 1 });
});

test('of two assignments of a kind the later has the say, and a preparation has none', () => {
  const all = [
    assigned('lesson', 'e4 e5 Bc4', 2),
    assigned('lesson', 'e4 e5 Nf3', 1),
    assigned('prep', 'd4', 3),
  ];
  expect(movesChosenBy(all)).toEqual({
    homework: new Map(),
    goal: new Map(),
    task: new Map(),
    lesson: choosing('e4', 'e4 e5 Bc4'),
  });
});

test('homework clashes with other homework only where a student has both', () => {
  const homework = (san, userId) => ({
    ...lineHomework(subjectOf('black', `e4 e5 Nf3 Nc6 Bc4 ${san}`)),
    userId,
  });
  const clashes = (userId, otherId) =>
    homeworkClashes(homework('Bc5', userId), [homework('Nf6', otherId)]).map(({ added, present }) =>
      sansOf([added, ...present]),
    );
  expect([
    clashes('ada', undefined),
    clashes(undefined, 'ada'),
    clashes('ada', 'ada'),
    clashes('ada', 'ben'),
  ]).toEqual([['Bc5 Nf6'], ['Bc5 Nf6'], ['Bc5 Nf6'], []]);
});

test('a recap leaves out the tasks that homework displaced, unless they were done', () => {
  const tasks = [false, false, true].map((isDone, id) => ({ id, isDone }));
  const open = { isPast: false, learnt: 0, cards: [{}] };
  const recap = (homework) => recapOf(tasks, withHomework(homework, tasks).tasks.length).map(({ id }) => id);
  expect([recap([]), recap([open, open])]).toEqual([
    [0, 1, 2],
    [0, 2],
  ]);
});
