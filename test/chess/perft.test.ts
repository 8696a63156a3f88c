import { expect, test } from 'vitest';
import { boardAfter, parseFen } from '../../src/chess/fen.js';
import { countGames } from '../../src/chess/perft.js';
import { estimateGames } from '../../src/chess/perftEstimate.js';
import { readFen } from '../../src/chess/typedFen.js';
import { mean } from '../../src/stats/describe.js';
import { range } from '../../src/stats/group.js';
import { seededRandom } from '../../src/stats/random.js';
import { tabiya } from '../support/program.js';

test.each([
  [0, { nodes: 1, checks: 0 }],
  [4, { nodes: 197_281, captures: 1576, checks: 469, discoveredChecks: 0, doubleChecks: 0, checkmates: 8 }],
  [
    5,
    {
      nodes: 4_865_609,
      enPassant: 258,
      checks: 27_351,
      discoveredChecks: 6,
      doubleChecks: 0,
      checkmates: 347,
    },
  ],
])('the published counts at ply %i', async (plies, counts) => {
  expect((await tabiya(['perft', String(plies), '--json'])).json()).toMatchObject(counts);
});

test.each([
  [
    'a castling rook checks directly',
    '5k2/8/8/8/8/8/7P/4K2R w K -',
    { directChecks: 2, discoveredChecks: 0, castles: 1 },
  ],
  [
    'en passant discovers through the pawn taken',
    '6k1/8/8/3pP3/8/8/B7/K7 w - d6',
    { discoveredChecks: 1, doubleChecks: 0 },
  ],
  [
    'en passant discovers twice',
    '8/8/4k3/3pP3/8/8/B7/K3R3 w - d6',
    { doubleDiscoveredChecks: 1, directAndDiscoveredChecks: 0 },
  ],
  [
    'a knight checks and uncovers',
    '4k3/8/8/8/4N3/8/8/K3R3 w - -',
    { discoveredChecks: 6, directAndDiscoveredChecks: 2, doubleChecks: 2 },
  ],
  [
    'a promotion checks through its own square',
    '8/4P3/8/8/8/8/8/K3k3 w - -',
    { directChecks: 2, promotions: 4 },
  ],
])('%s', (_, fen, counts) => {
  expect(countGames(parseFen(fen), 1)).toMatchObject(counts);
});

test('estimates are exact while the tree fits, and then unbiased with an honest error', () => {
  const estimates = range(60).map((seed) =>
    estimateGames(boardAfter(), 6, seededRandom(seed), { runs: 15, width: 20 }),
  );
  expect(estimates[0].slice(0, 2)).toEqual([
    { ply: 1, nodes: 20, standardError: 0, ratio: 20 },
    { ply: 2, nodes: 400, standardError: 0, ratio: 20 },
  ]);
  const misses = estimates.map((plies) => (plies[5].nodes - 119_060_324) / plies[5].standardError);
  expect(Math.abs(mean(misses))).toBeLessThan(0.4);
  expect(mean(misses.map((miss) => miss ** 2))).toSatisfy((spread) => spread > 0.6 && spread < 1.8);
});

test('a game that is over has no continuations', () => {
  const mated = parseFen('R5k1/5ppp/8/8/8/8/8/K7 b - -');
  expect(estimateGames(mated, 2, seededRandom(1), { runs: 2, width: 5 }).at(-1)).toMatchObject({
    nodes: 0,
    ratio: null,
  });
});

test.each([
  ['8/8/8/8/8/8/8/K7 w - -', 'missing black king'],
  ['k7/8/8/8/8/8/8/R6K w - -', 'not to move is in check'],
  ['k7/8/8/8/8/8/8/4K3 w K -', 'not on its square'],
  ['k7/8/8/4P3/8/8/8/4K3 w - d6', 'no pawn has just passed'],
  ['e4', 'it needs the pieces'],
])('the position %s is refused', (fen, cause) => {
  expect(readFen(fen)).toContain(cause);
});
