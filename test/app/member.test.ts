import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { saveExercises, unansweredExercises } from '../../db/exercises.js';
import { missesOf } from '../../db/homeworkWork.js';
import { addStudent, studentOf } from '../../db/students.js';
import { setHomework } from '../../src/app/class/homework.js';
import { freshenGames, loadMember } from '../../src/app/member.js';
import { linkAccount } from '../../src/app/player/linking.js';
import { closeServices, openServices } from '../../src/app/runtime/services.js';
import { parseSettings } from '../../src/app/runtime/settings.js';
import { actInGame, startSparring } from '../../src/app/sparring/memberGames.js';
import { homeworkOf, presentGoal } from '../../src/app/training/assignments.js';
import { changeGoal, setGoal, storedGoal } from '../../src/app/training/goal.js';
import { changeReminders, claimReminder, owedReminder } from '../../src/app/training/reminders.js';
import { DAY_MS } from '../../src/base/time.js';
import { legalMoves } from '../../src/chess/legalMoves.js';
import { endOf, movesOf, parseLine } from '../../src/chess/line.js';
import { toLearn } from '../../src/coach/repertoire/lineToLearn.js';
import { isLearnt } from '../../src/coach/training/assignment.js';
import { gameHomework, missesInGames, positionsHomework } from '../../src/coach/training/homework.js';
import { range } from '../../src/stats/group.js';
import { SHALLOW_ENGINE } from '../support/engine.js';
import { defaultModel, EPOCH_MS, manyJson, tempDir } from '../support/games.js';
import { startLichess } from '../support/lichess.js';

const [GUILD, USER] = ['10', '1'];
const EVENING_MS = EPOCH_MS + 5 * DAY_MS + 18 * 3_600_000;
const NOWHERE = 'http://127.0.0.1:9';
const ITALIAN = 'e4 e5 Nf3 Nc6 Bc4 Bc5';

/** A linked member with eight games, and the services without Discord. */
async function setUp(engine = 'off') {
  const lichess = await startLichess();
  lichess.add('RookLift', manyJson(8, { moves: `${ITALIAN} d3 Nf6` }));
  const settings = parseSettings({
    ...{ LICHESS_URL: lichess.url, CHESSCOM_URL: NOWHERE, LICHESS_DATABASE_URL: NOWHERE },
    ...{ TABIYA_DATA_DIR: tempDir(), STOCKFISH_PATH: engine },
  });
  const services = openServices(settings, defaultModel, { warn: (_, message) => expect.fail(message) });
  vi.useFakeTimers({ toFake: ['Date'], now: EVENING_MS });
  onTestFinished(async () => {
    vi.useRealTimers();
    await Promise.all([closeServices(services), lichess.close()]);
  });
  await linkAccount(services, USER, { site: 'lichess', name: 'RookLift' });
  await freshenGames(services, USER, () => {});
  return { services, lichess };
}

function subjectAt(sans) {
  const line = parseLine(sans);
  return toLearn(line, line.at(-1));
}

test('a daily position that is never answered comes for a week, and again once it is switched on again', async () => {
  const { services } = await setUp();
  setGoal(services, USER, subjectAt(`${ITALIAN} c3`), true);
  async function sentInTenDays() {
    for (const wantsToday of [false, true]) changeReminders(services, { userId: USER }, { wantsToday });
    let sent = 0;
    for (const _ of range(10)) {
      vi.setSystemTime(Date.now() + DAY_MS);
      const reminder = await owedReminder(services, USER);
      if (reminder && claimReminder(services, USER, reminder)) sent++;
    }
    return sent;
  }
  expect([await sentInTenDays(), await sentInTenDays()]).toEqual([7, 7]);
});

test('a goal that is dropped during a long wait does not come back', async () => {
  const { services } = await setUp();
  setGoal(services, USER, subjectAt(`${ITALIAN} c3`), true);
  const member = loadMember(services, USER);
  changeGoal(services, USER, 'drop', () => true);
  // Its cards are out of date, as after new evals.
  presentGoal(services, {
    ...member,
    assignments: member.assignments.map((goal) => ({ ...goal, cards: [] })),
  });
  expect(storedGoal(services, USER)).toBeUndefined();
});

test("correcting a link forgets the exercises from the stranger's games", async () => {
  const { services, lichess } = await setUp();
  saveExercises(services.db, USER, [{ moves: movesOf(parseLine(ITALIAN)), isFromGame: true }]);
  expect(unansweredExercises(services.db, USER, [])).toHaveLength(1);
  lichess.add('Rival', manyJson(8));
  await linkAccount(services, USER, { site: 'lichess', name: 'Rival' });
  await freshenGames(services, USER, () => {});
  expect(unansweredExercises(services.db, USER, [])).toEqual([]);
});

test("a coach is not shown another class's move as the one that was missed", async () => {
  const { services } = await setUp();
  const homework = { ...positionsHomework('', [parseLine(`${ITALIAN} c3`)]), setAtMs: 0 };
  const { games } = loadMember(services, USER).sample;
  const missed = (san) =>
    missesInGames(homework, { games, answerTo: () => parseLine(`${ITALIAN} ${san}`).at(-1).move });
  expect([missed('c3').length, missed('b4').length]).toEqual([1, 0]);
});

describe('a game that is homework', () => {
  const START = `${ITALIAN} c3 Nf6`;

  /** White gives up a bishop at once, and then makes any moves. */
  async function playBadly(services) {
    let shown = await startSparring(services, USER, {
      colour: 'white',
      line: parseLine(START),
      isQuiet: true,
    });
    const act = async (action) => {
      shown = await actInGame(services, USER, shown, action);
    };
    await act({ kind: 'move', move: 'Ba6' });
    for (const _ of range(4)) await act({ kind: 'move', move: legalMoves(endOf(shown.screen.line))[0] });
    const last = shown;
    await act({ kind: 'end' });
    return last;
  }

  async function startClass() {
    const { services } = await setUp(SHALLOW_ENGINE.STOCKFISH_PATH);
    addStudent(services.db, GUILD, USER, Date.now(), true);
    const set = () => setHomework(services, GUILD, gameHomework('white', parseLine(START)), {}).homework;
    return { services, set };
  }

  test('is not met by an old button of an earlier game', async () => {
    const { services, set } = await startClass();
    set();
    const old = await playBadly(services);
    const isDone = async () => isLearnt((await homeworkOf(services, USER))[0]);
    expect(await isDone()).toBe(true);
    set();
    await actInGame(services, USER, old, { kind: 'end' });
    expect(await isDone()).toBe(false);
  });

  test("shows the coach no move of the student's private goal", async () => {
    const { services, set } = await startClass();
    const goal = subjectAt(`${START} Qe2`);
    setGoal(services, USER, goal, true);
    const { id } = set();
    await playBadly(services);
    const misses = missesOf(services.db, id, studentOf(services.db, GUILD, USER).id);
    expect(misses.map(({ moves }) => moves.length)).toEqual([goal.line.length]);
    expect(misses[0].moves).not.toEqual(movesOf(goal.line));
  });
});
