import { readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileSample } from '../../src/app/player/fileSample.js';
import { sampleOf } from '../../src/coach/player/sample.js';
import { readGameFile } from '../../src/games/files.js';
import { countEach } from '../../src/stats/group.js';
import { hashText } from '../../src/stats/random.js';
import { collect } from '../support/games.js';

/** Real games, which are not part of the project. */
export function dataPath(...parts) {
  return join(resolve(process.env.TABIYA_REAL_DATA ?? '../shared/data'), ...parts);
}

export const LICHESS_EXPORTS = [
  'Blitz_1250.ndjson',
  'Blitz_1250.pgn',
  'Blitz_1900.pgn',
  'Bullet_1900.ndjson',
  'Bullet_2850.pgn',
  'NoClocks_1900.pgn',
  'Rapid_1550.pgn',
];

export const WITHOUT_CLOCKS = ['Bullet_2850.pgn', 'NoClocks_1900.pgn'];

export const playerOf = (file) => file.split('.')[0];

export const DAY_FILES = [1, 2, 3, 4].map((part) => dataPath(`lichess-day-${part}.pgn.zst`));

const WINDOW = { maxGames: 300 };

export function exportedPlayers() {
  return Promise.all(
    readdirSync(dataPath('players')).map((file) =>
      fileSample([dataPath('players', file)], playerOf(file), WINDOW),
    ),
  );
}

let day = null;

export function dayGames() {
  day ??= Promise.all(DAY_FILES.map((file) => collect(readGameFile(file)))).then((parts) => parts.flat());
  return day;
}

/** Those with 20 games or more, in the order of a hash of the name. */
export function regularsIn(games, count = undefined) {
  const namesOf = ({ players }) => [players.white.name, players.black.name];
  const regulars = [...countEach(games.flatMap(namesOf))]
    .filter(([name, played]) => name && played >= 20)
    .map(([name]) => name);
  const own = new Map(
    regulars
      .sort((a, b) => hashText(a) - hashText(b))
      .slice(0, count)
      .map((name) => [name, []]),
  );
  for (const game of games) for (const name of namesOf(game)) own.get(name)?.push(game);
  return Array.from(own, ([name, list]) => sampleOf(name, list, WINDOW));
}

export async function dayPlayers(count) {
  return regularsIn(await dayGames(), count);
}
