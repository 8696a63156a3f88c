import { Readable } from 'node:stream';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readGames } from '../../src/games/read.js';
import { collect, pgn, tempFile } from '../support/games.js';
import { tabiya } from '../support/program.js';

const ITALIAN = 'e4 e5 Nf3 Nc6 Bc4 Bc5 c3 Nf6 d3 d6 O-O O-O Re1 a6'.split(' ');
const MATE = 'e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#'.split(' ');

function timed(sans, start, fall) {
  const face = (ply) => new Date(1000 * Math.max(0, start - fall * (ply >> 1))).toISOString().slice(11, 19);
  return sans.map((san, ply) => `${san} { [%clk ${face(ply)}] }`);
}

const tags = fc.record(
  {
    Event: fc.constantFrom('Club arena', 'Rated Blitz game', 'FICS rated blitz game'),
    Site: fc.constantFrom('?', 'Leeds ENG', 'https://lichess.org/abcd1234', 'Chess.com', 'lichess.org INT'),
    TimeControl: fc.constantFrom('60+0', '120+0', '180+2', '90+30', '15', '5400+30', 'G/60', '-', '1/86400'),
    Termination: fc.constantFrom('Normal', 'Abandoned', 'Time forfeit', 'forfeit'),
    Result: fc.constantFrom('1-0', '1/2-1/2', '*'),
  },
  { requiredKeys: [] },
);

test('leaving out clocks and evals changes nothing else of a game', async () => {
  const factsOf = async (text, mayOmitAnnotations) =>
    (await collect(readGames(Readable.from([Buffer.from(text)]), { mayOmitAnnotations }))).map(
      ({ clocks, elapsed, evals, ...facts }) => facts,
    );
  const moves = fc
    .tuple(
      fc.constantFrom(ITALIAN, MATE),
      fc.constantFrom(0, 15, 60, 90, 120, 180, 900, 3600, 5400),
      fc.constantFrom(-2, 0, 1, 20),
    )
    .map(([sans, start, fall]) => (start === 0 ? sans : timed(sans, start, fall)));
  await fc.assert(
    fc.asyncProperty(moves, tags, async (played, written) => {
      const text = pgn(played, written);
      expect(await factsOf(text, true)).toEqual(await factsOf(text, false));
    }),
    { numRuns: 1000 },
  );
});

test('players forecasts a bullet game without a site as it does one on Lichess', async () => {
  const [unnamed, online, board] = await Promise.all(
    [{}, { Site: 'https://lichess.org/abcd1234' }, { Site: 'Leeds ENG' }].map(async (site) => {
      const file = tempFile('games.pgn', pgn(timed(ITALIAN, 60, 1), { TimeControl: '60+0', ...site }));
      return (await tabiya(['players', file, '--json'])).rows();
    }),
  );
  expect(unnamed).toEqual(online);
  expect(unnamed).not.toEqual(board);
});

test('players with the same few games share a forecast only if they played in the same place', async () => {
  const games = [
    pgn(ITALIAN, { White: 'Ann', Black: 'Bo', Site: 'Leeds ENG' }),
    pgn(ITALIAN, { White: 'Cy', Black: 'Di', Event: 'Rated Blitz game', TimeControl: '180+2' }),
  ];
  const [together, ...apart] = await Promise.all(
    [games.join(''), ...games].map(async (text) =>
      (await tabiya(['players', tempFile('games.pgn', text), '--json'])).rows(),
    ),
  );
  expect(together).toEqual(apart.flat());
});
