import { spawn } from 'node:child_process';
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import Sqlite from 'better-sqlite3';
import { Chess } from 'chess.js';
import { expect, onTestFinished, test } from 'vitest';
import { fileSample } from '../../src/app/player/fileSample.js';
import { DAY_MS } from '../../src/base/time.js';
import { findEngine } from '../../src/engine/find.js';
import { startClub } from '../support/club.js';
import { FIRST_MONDAY_MS, replayWeeks, WEEKS } from '../support/clubWeeks.js';
import { buttonsOf } from '../support/discord.js';
import { expectGoodWeeks } from '../support/expectWeeks.js';
import { exportedAs } from '../support/games.js';
import { dataPath, playerOf } from './data.js';

const GAMES = { earlier: 280, aWeek: 15 };
/** In winning chance: where a dubious move begins. */
const LEAST_LOSS = 0.03;
/** The same person as another file. */
const REPEATED = 'Lichess_1880_a';

/** Real games in their real order. The histories are of different years, so their dates are made up. */
async function careerIn(file, n) {
  const name = playerOf(file);
  const { games: played } = await fileSample([dataPath('histories', file)], name, {
    maxGames: GAMES.earlier + WEEKS * GAMES.aWeek,
  });
  const games = played.toReversed().map((side, i) => ({
    ...exportedAs(name, side),
    id: `r${String(n * 1000 + i).padStart(7, '0')}`,
    createdAt: FIRST_MONDAY_MS + Math.round(((i - GAMES.earlier) * 7 * DAY_MS) / GAMES.aWeek),
  }));
  return { name, games };
}

/** From a Stockfish of its own: the winning chance of whoever made the last of those moves. */
function secondOpinion() {
  const { path, isPackaged } = findEngine(process.env.STOCKFISH_PATH);
  const engine = isPackaged ? spawn(process.execPath, [path]) : spawn(path);
  onTestFinished(() => engine.kill());
  const lines = createInterface({ input: engine.stdout })[Symbol.asyncIterator]();
  return async (sans, depth) => {
    const chess = new Chess();
    for (const san of sans) chess.move(san);
    engine.stdin.write(`ucinewgame\nposition fen ${chess.fen()}\ngo depth ${depth}\n`);
    let centipawns = 0;
    for (let line = ''; !line.startsWith('bestmove'); line = (await lines.next()).value) {
      const [, unit, value] = /score (cp|mate) (-?\d+)/.exec(line) ?? [];
      if (unit) centipawns = unit === 'cp' ? Number(value) : (Number(value) > 0 ? 1 : -1) * 10_000;
    }
    // Lichess's curve.
    return 1 / (1 + Math.exp(0.00368208 * centipawns));
  };
}

test('eight weeks of twelve real histories', async () => {
  const files = readdirSync(dataPath('histories')).filter((file) => playerOf(file) !== REPEATED);
  const careers = await Promise.all(files.map(careerIn));
  const club = await startClub();
  const evals = process.env.TABIYA_REAL_EVALS;
  if (evals)
    new Sqlite(join(evals, 'evals.sqlite')).exec(`VACUUM INTO '${join(club.cwd, 'tabiya.sqlite')}'`).close();
  const { read, lessons, claims } = await replayWeeks(
    club,
    careers,
    { STOCKFISH_PATH: findEngine(process.env.STOCKFISH_PATH).path },
    1_200_000,
  );

  const folder = process.env.TABIYA_TRANSCRIPT;
  if (folder) {
    mkdirSync(folder, { recursive: true });
    const texts = read.map((message, i) => {
      for (const { name, bytes } of message.files) writeFileSync(join(folder, `${i}-${name}`), bytes);
      return `## ${i}, for ${message.reader}\n${message.words}\n[${buttonsOf(message)
        .map(({ label }) => label)
        .join('] [')}]\n`;
    });
    writeFileSync(join(folder, 'transcript.md'), texts.join('\n'));
  }
  const named = expectGoodWeeks(club, careers, lessons).length;
  for (const { words, examples } of lessons) {
    expect(examples.length, words).toBeGreaterThanOrEqual(2);
    expect(Math.abs(Number(/^(\d+) minutes/m.exec(words)[1]) - 30), words).toBeLessThanOrEqual(5);
  }

  const chanceAfter = secondOpinion();
  const losses = { examples: [], slips: [] };
  for (const { examples, slips } of lessons) {
    for (const { line, wrong, better } of examples)
      losses.examples.push(
        (await chanceAfter([...line, better], 16)) - (await chanceAfter([...line, wrong], 16)),
      );
    for (const line of slips.filter((_, i) => i % 4 === 0))
      losses.slips.push(1 - (await chanceAfter(line.slice(0, -1), 12)) - (await chanceAfter(line, 12)));
  }
  const [examples, slips] = [losses.examples, losses.slips].map((all) => ({
    all: all.length,
    borneOut: all.filter((loss) => loss >= LEAST_LOSS).length,
  }));
  console.info({ named, lessons: lessons.map(({ title }) => title), claims, examples, slips });
  expect(examples.borneOut).toBe(examples.all);
  // The screen says that these counts are by a quick search.
  expect(slips.borneOut / slips.all).toBeGreaterThan(0.8);
});
