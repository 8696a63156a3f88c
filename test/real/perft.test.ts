import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { countGames } from '../../src/chess/perft.js';
import { readFen } from '../../src/chess/typedFen.js';
import { dataPath } from './data.js';

/** Set it to Infinity for the whole suite, which takes minutes. */
const MAX_NODES = Number(process.env.TABIYA_PERFT_NODES ?? 1e6);

test('perftsuite.epd', () => {
  const cases = readFileSync(dataPath('perftsuite.epd'), 'utf8')
    .trim()
    .split('\n')
    .flatMap((row) =>
      Array.from(row.matchAll(/;D(\d+) (\d+)/g), ([, plies, nodes]) => [row, Number(plies), Number(nodes)]),
    )
    .filter(([, , nodes]) => nodes <= MAX_NODES);
  for (const [row, plies, nodes] of cases) expect(countGames(readFen(row), plies).nodes, row).toBe(nodes);
  console.info(`perft counts that match: ${cases.length}`);
  expect(cases.length).toBeGreaterThan(600);
});
