import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { Chess } from 'chess.js';
import { expect, onTestFinished } from 'vitest';
import { findEngine } from '../../src/engine/find.js';

/** In winning chance: where a dubious move begins. */
const LEAST_LOSS = 0.03;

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

/** Every example, and a quarter of the slips that the lessons count, are searched again. */
export async function expectSoundLessons(lessons, mostOverturned = 0) {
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
  console.info({ lessons: lessons.map(({ title }) => title), examples, slips });
  expect(examples.all - examples.borneOut).toBeLessThanOrEqual(mostOverturned);
  // The screen says that these counts are by a quick search.
  expect(slips.borneOut / slips.all).toBeGreaterThan(0.8);
}
