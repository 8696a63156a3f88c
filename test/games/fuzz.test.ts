import { Chess } from 'chess.js';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { boardAfter } from '../../src/chess/fen.js';
import { movesMeantBy } from '../../src/chess/looseMove.js';
import { parseSan } from '../../src/chess/san.js';
import { anyBytes, anyText } from '../support/fuzz.js';
import { makeSans, read } from '../support/games.js';

test('text that is edited at random never throws, and reads alike in any chunks', () =>
  fc.assert(anyText, { seed: 1, numRuns: 500 }));

test.each(['1-0 ', '* '])('a line of 100,000 times "%s" is no hang, and costs no game', async (flood) => {
  const games = await read(`${flood.repeat(1e5)}\n\n${flood.repeat(1e5)}1. e4 e5 0-1`);
  expect(games).toMatchObject([{ result: 'black', opening: { eco: 'C20' } }]);
});

test('damaged archives fail with a sentence', () => fc.assert(anyBytes, { seed: 1, numRuns: 300 }));

test('the quick and the tolerant way to read a move agree, in SAN and in UCI, and SAN is written as chess.js writes it', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(), { minLength: 120, maxLength: 120 }), (picks) => {
      const [chess, board, moves] = [new Chess(), boardAfter(), []];
      for (const pick of picks) {
        const legal = chess.moves();
        if (legal.length === 0) break;
        const { san, lan } = chess.move(legal[pick % legal.length]);
        const move = parseSan(board, san);
        expect([movesMeantBy(board, san), movesMeantBy(board, lan)]).toEqual([[move], [move]]);
        expect(parseSan(board, lan) ?? move).toBe(move);
        board.play(move);
        moves.push(move);
      }
      expect(makeSans(moves)).toEqual(chess.history());
    }),
    { seed: 1, numRuns: 20 },
  );
});
