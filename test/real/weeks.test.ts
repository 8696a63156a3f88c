import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { test } from 'vitest';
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

test('eight weeks of twelve real histories', async () => {
  const files = readdirSync(dataPath('histories')).filter((file) => playerOf(file) !== REPEATED);
  const careers = await Promise.all(files.map(careerIn));
  const club = await startClub();
  const evals = process.env.TABIYA_REAL_EVALS;
  if (evals)
    new Sqlite(join(evals, 'evals.sqlite')).exec(`VACUUM INTO '${join(club.cwd, 'tabiya.sqlite')}'`).close();
  const read = await replayWeeks(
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
  console.info({ named: expectGoodWeeks(club, careers).length });
});
