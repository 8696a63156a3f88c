import { existsSync, readdirSync } from 'node:fs';
import { fileSample } from '../src/app/player/fileSample.js';
import { dataPath, playerOf } from '../test/real/data.js';
import { exportedAs, simulatedJson } from '../test/support/games.js';

/** The games of `Member<n>`, as Lichess would export them. Without real games they are simulated. */
export async function historyOf(n) {
  const name = `Member${n}`;
  if (!existsSync(dataPath('histories'))) return simulatedJson({ name, rating: 1100 + 80 * n }, 300);
  const file = readdirSync(dataPath('histories'))[n];
  const { games } = await fileSample([dataPath('histories', file)], playerOf(file), { maxGames: 300 });
  return games.map((side, i) => ({
    ...exportedAs(name, side),
    id: `p${String(1000 * n + i).padStart(7, '0')}`,
    createdAt: Date.now() - (i + 1) * 3_600_000,
  }));
}
