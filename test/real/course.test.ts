import { readdirSync } from 'node:fs';
import { Chess } from 'chess.js';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { fileSample } from '../../src/app/player/fileSample.js';
import { coach } from '../../src/app/reports/analysis.js';
import { outlineFor } from '../../src/app/training/course.js';
import { moverAt } from '../../src/chess/colour.js';
import { JUDGING_DEPTH } from '../../src/chess/evaluation.js';
import { keysAfter } from '../../src/chess/fen.js';
import { endOf, lineOf, parseLine } from '../../src/chess/line.js';
import { NO_GAMES } from '../../src/coach/player/sample.js';
import { courseLines, courseOf } from '../../src/coach/training/course/course.js';
import { sum } from '../../src/stats/describe.js';
import { plainEmbed } from '../../src/view/plain.js';
import { courseReply } from '../../src/view/replies/course.js';
import { sansOf } from '../support/players.js';
import { dataPath, playerOf } from './data.js';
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
    const make = () => outlineFor(analysis, player, { colour: before.colourToMove, line, branchPly: index });
    let outline = await make();
    // On a busy machine, as a member would press again.
    for (let presses = 1; outline.engine === 'working' && presses < 5; presses++) outline = await make();
    courses.push(outline);
    console.log(`${sans}: ${outline.steps.length} steps, ${courseLines(outline).length} lines`);
  }
}, 2_700_000);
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
    expect(steps.length).toBeLessThanOrEqual(30);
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

test("so do the branches in games that the model was not fitted on, where the peers' commonest reply alone does not", async () => {
  const met = new Map(branches().map(({ line }) => [endOf(line).key(), []]));
  for (const file of readdirSync(dataPath('histories'))) {
    const { games } = await fileSample([dataPath('histories', file)], playerOf(file), { maxGames: 3000 });
    // The opponents' moves, since they are many people.
    for (const { game, colour } of games)
      for (const [i, key] of keysAfter(game.moves.slice(0, 20)).entries())
        if (moverAt(i) === colour && i + 1 < game.moves.length)
          met.get(key)?.push({ move: game.moves[i + 1], rating: game.players[moverAt(i + 1)].rating });
  }
  const counts = branches().map(({ line, taught }) => {
    const { peers, moves } = player.popular.peers(endOf(line));
    const { from = 0, to = Number.POSITIVE_INFINITY } = peers;
    const replies = met.get(endOf(line).key()).filter(({ rating }) => rating >= from && rating <= to);
    const among = (covered) => replies.filter(({ move }) => covered.includes(move)).length;
    return { line, games: replies.length, covered: among(taught), commonest: among([moves[0].move]) };
  });
  const share = (key) => sum(counts.map((each) => each[key])) / sum(counts.map(({ games }) => games));
  const often = counts.filter(({ games }) => games >= 50);
  const short = often.filter(({ games, covered }) => covered < 0.8 * games);
  console.log(
    `${sum(counts.map(({ games }) => games))} replies: ${share('covered').toFixed(3)} covered, ${share('commonest').toFixed(3)} by the commonest`,
    `\n${short.length} of ${often.length} branches with 50 games are under 80%`,
    short.map(({ line, games, covered }) => `${sansOf(line)}: ${covered} of ${games}`),
  );
  expect(share('covered')).toBeGreaterThanOrEqual(0.8);
  expect(share('commonest')).toBeLessThan(0.8);
});

test("courses have both sides' traps, each with its reason on the screen", () => {
  const screens = courses.flatMap((outline) => {
    const course = courseOf(player, { ...outline, id: 1, step: 0 });
    return outline.steps.map((_, at) => plainEmbed(courseReply(course, at).embeds[0]));
  });
  const rows = screens.flatMap((screen) => screen.split('\n'));
  const [theirs, own] = [/^A trap: .* answer /, /^At your level \d+% go wrong here\. ./].map((form) =>
    rows.filter((row) => form.test(row)),
  );
  console.log([...theirs, ...own].join('\n'));
  expect(theirs.length).toBeGreaterThan(0);
  expect(own.length).toBeGreaterThan(0);
  expect(theirs.length + own.length).toBe(
    courses.flatMap(({ steps }) => steps.flatMap(({ traps }) => traps)).length,
  );
});

test('no line ends in the middle of an exchange', () => {
  expect(
    ['e4 d5 exd5', 'e4 e5 Nf3 Nc6 Bb5 a6 Bxc6', 'e4 e5 Nf3 Nc6'].map(parseLine).map(isMidExchange),
  ).toEqual([true, true, false]);
  const lines = courses.flatMap(courseLines);
  console.log(`${lines.length} lines`);
  expect(lines.filter(isMidExchange).map(sansOf)).toEqual([]);
});
