import { Chess } from 'chess.js';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { coach } from '../../src/app/reports/analysis.js';
import { outlineFor } from '../../src/app/training/course.js';
import { JUDGING_DEPTH } from '../../src/chess/evaluation.js';
import { endOf, lineOf, parseLine } from '../../src/chess/line.js';
import { NO_GAMES } from '../../src/coach/player/sample.js';
import { courseLines } from '../../src/coach/training/course/course.js';
import { sum } from '../../src/stats/describe.js';
import { sansOf } from '../support/players.js';
import { openAnalysis } from './engine.js';

/** Each is for the side that makes its last move. */
const OPENINGS = [
  ...[
    'e4 c5',
    'e4 e6',
    'e4 c6',
    'e4 d5',
    'e4 d6',
    'e4 e5 Nf3 Nf6',
    'e4 e5 Nf3 d6',
    'd4 d5 c4 e6',
    'd4 d5 c4 c6',
  ],
  ...['d4 Nf6 c4 g6', 'e4 e5 Nf3 Nc6 Bc4', 'e4 e5 Nf3 Nc6 Bb5', 'e4 e5 Nf3 Nc6 d4', 'e4 e5 Nc3', 'e4 e5 f4'],
  ...['d4 d5 c4', 'd4 d5 Bf4', 'c4', 'e4 e6 d4 d5 e5', 'e4 c5 c3'],
];
const VALUES = { p: 1, n: 3, b: 3, r: 5, q: 9 };

const analysis = openAnalysis();
const player = coach(analysis, NO_GAMES);
const courses = [];

beforeAll(async () => {
  for (const sans of OPENINGS) {
    const line = parseLine(sans);
    const { before, index } = line.at(-1);
    const startMs = performance.now();
    const outline = await outlineFor(analysis, player, {
      colour: before.colourToMove,
      line,
      branchPly: index,
    });
    courses.push(outline);
    const seconds = ((performance.now() - startMs) / 1000).toFixed(1);
    console.log(`${sans}: ${outline.steps.length} steps, ${courseLines(outline).length} lines, ${seconds} s`);
  }
});
afterAll(() => analysis.close());

const branches = () =>
  courses.flatMap(({ steps }) =>
    steps
      .filter(({ replies }) => replies.length > 0)
      .map(({ moves }) => ({
        line: lineOf(moves),
        // From the lines that are taught, and not from the branch's own list.
        taught: steps
          .filter(
            (step) =>
              step.moves.length > moves.length + 1 && moves.every((move, i) => step.moves[i] === move),
          )
          .map((step) => step.moves[moves.length]),
      })),
  );

/** What the side to move wins by a capture and those that follow on its square. */
function gainBy(chess, { san, to, captured }) {
  chess.move(san);
  const answers = chess.moves({ verbose: true }).filter((move) => move.to === to && move.captured);
  const lost = Math.max(0, ...answers.map((move) => gainBy(chess, move)));
  chess.undo();
  return VALUES[captured] - lost;
}

function isMidExchange(line) {
  const chess = new Chess();
  const last = line.map(({ san }) => chess.move(san)).at(-1);
  if (chess.isCheckmate()) return false;
  const captures = chess.moves({ verbose: true }).filter(({ captured }) => captured);
  return (
    chess.inCheck() ||
    captures.some((move) => gainBy(chess, move) >= (last.captured && move.to === last.to ? 0 : 1))
  );
}

test('every course is finished, branches, and is small', () => {
  for (const { engine, steps } of courses) {
    expect(engine).toBeUndefined();
    expect(steps.some(({ replies }) => replies.length > 1)).toBe(true);
    expect(steps.length).toBeLessThanOrEqual(24);
  }
});

test("each branch covers 80% of the peers' replies, and the engine's best", async () => {
  const shares = [];
  for (const { line, taught } of branches()) {
    const covered = player.popular.peers(endOf(line)).moves.filter(({ move }) => taught.includes(move));
    shares.push(sum(covered.map(({ share }) => share)));
    const { bestLine } = await analysis.evalOf(endOf(line), JUDGING_DEPTH);
    expect(taught, sansOf(line)).toContain(bestLine[0]);
  }
  console.log(`${shares.length} branches, the least covered ${Math.min(...shares).toFixed(3)}`);
  expect(Math.min(...shares)).toBeGreaterThanOrEqual(0.8);
});

test('no line ends in the middle of an exchange', () => {
  expect(
    ['e4 d5 exd5', 'e4 e5 Nf3 Nc6 Bb5 a6 Bxc6', 'e4 e5 Nf3 Nc6'].map(parseLine).map(isMidExchange),
  ).toEqual([true, true, false]);
  const lines = courses.flatMap(courseLines);
  console.log(`${lines.length} lines`);
  expect(lines.filter(isMidExchange).map(sansOf)).toEqual([]);
});
