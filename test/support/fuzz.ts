import assert from 'node:assert/strict';
import { gzipSync } from 'node:zlib';
import { Chess } from 'chess.js';
import fc from 'fast-check';
import { makeUci } from '../../src/chess/move.js';
import { moveSeconds } from '../../src/games/moveTimes.js';
import { readGames, readNamed } from '../../src/games/read.js';
import { chesscomJson } from './chesscom.js';
import { collect, lichessJson, ndjson, pgn, read } from './games.js';
import { zstdDump } from './zstd.js';

const TIMED = lichessJson({ clocks: [18_000, 18_000, 17_000, 16_000], analysis: [{ eval: 1 }, { mate: 2 }] });
const SEEDS = [
  pgn(
    '1. d4 { [%eval 0.17] [%clk 0:03:00] } Nf6?! $6 (1... d5 { solid } (1... f5)) 2. c4 { [%clk 0:02:00] }',
    {
      White: 'Grünfeld, E',
      Date: '1922.04.??',
      TimeControl: '40/7200:3600',
    },
  ) + pgn('1.e4 e5 2.♘f3 b8c6 3.Bf1-c4 Bc5 4.0-0 --', { Result: '1/2-1/2' }),
  ndjson([TIMED, lichessJson({}, 1)]),
  JSON.stringify({ games: [chesscomJson(TIMED, 1), chesscomJson(TIMED, 2)] }),
];
const PIECES = [
  ...'{}()[]"\\\n\r;%*.$-½♔\0 ',
  '',
  '1-0',
  '1.',
  'e.p.',
  '\n[Event "x"]',
  '{"',
  '"games":[',
  '1e999',
  'null',
];

const edits = fc.array(
  fc.tuple(
    fc.nat(1600),
    fc.nat(8),
    fc.oneof(fc.constantFrom(...PIECES), fc.string({ unit: 'binary', maxLength: 3 })),
  ),
  { maxLength: 6 },
);
const edited = fc
  .tuple(fc.constantFrom(...SEEDS), edits)
  .map(([seed, changes]) =>
    changes.reduce(
      (text, [at, length, insert]) => text.slice(0, at) + insert + text.slice(at + length),
      seed.repeat(2),
    ),
  );
const soup = fc
  .array(fc.constantFrom(...PIECES, 'e4', 'e5', 'Nf3', 'O-O', 'White'), { maxLength: 80, size: 'max' })
  .map((parts) => parts.join(''));

/** No text throws, reads otherwise in chunks, or yields a move that chess.js finds illegal. */
export const anyText = fc.asyncProperty(
  fc.oneof(edited, soup),
  fc.integer({ min: 1, max: 90 }),
  async (text, chunkBytes) => {
    const padded = text.startsWith('{') ? text : `${'.'.repeat(1024)}${text}`;
    const games = await read(padded);
    assert.deepEqual(await read(padded, chunkBytes), games);
    for (const game of games) {
      const chess = new Chess();
      for (const uci of game.moves.map(makeUci))
        chess.move({ from: uci.slice(0, 2), to: uci.slice(2, 4), promotion: uci[4] });
      assert.ok(moveSeconds(game).every((seconds) => seconds === null || seconds >= 0));
    }
  },
);

/** Damaged bytes give games or a failure that has a sentence. */
export const anyBytes = fc.asyncProperty(
  fc.constantFrom(gzipSync(SEEDS[0]), zstdDump(SEEDS[0], 200), Buffer.from(SEEDS[0], 'utf16le')),
  fc.array(fc.tuple(fc.nat(300), fc.nat(255)), { maxLength: 4 }),
  fc.nat(700),
  async (seed, changes, length) => {
    const bytes = Buffer.from(seed.subarray(0, length));
    for (const [at, value] of changes) bytes[at] = value;
    async function* source() {
      yield bytes;
    }
    await collect(readNamed('fuzz', () => readGames(source()))).catch((error) =>
      assert.equal(error.problem?.kind, 'unreadableFile'),
    );
  },
);
