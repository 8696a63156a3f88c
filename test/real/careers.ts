import { readdirSync } from 'node:fs';
import { fileSample } from '../../src/app/player/fileSample.js';
import { DAY_MS } from '../../src/base/time.js';
import { FIRST_MONDAY_MS, WEEKS } from '../support/clubWeeks.js';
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

export function realCareers() {
  const files = readdirSync(dataPath('histories')).filter((file) => playerOf(file) !== REPEATED);
  return Promise.all(files.map(careerIn));
}
