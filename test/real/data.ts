import { join, resolve } from 'node:path';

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
