import { gzipSync } from 'node:zlib';
import { range } from '../../src/stats/group.js';
import { pgn } from './games.js';

const repeated = (text, bytes) => text.repeat(Math.floor(bytes / text.length));

function dated(count, moves) {
  return range(count).map((i) => {
    const date = new Date(Date.UTC(2025, 0, 1) + (i * 90 * 86_400_000) / count).toISOString().slice(0, 10);
    return pgn(moves, {
      Date: date.replaceAll('-', '.'),
      Site: `https://lichess.org/${String(i).padStart(8, '0')}`,
    });
  });
}

/** Simulated files of RookLift's that unpack to `bytes`, each as hard on the bot in its own way as the limits allow. */
export const WORST_UPLOADS = {
  'the shortest games': (bytes) => gzipSync(repeated('[White "RookLift"]\n\n1. e4 e5 1-0\n\n', bytes)),
  'ordinary games, oldest first': (bytes) => {
    const moves = range(20).map((i) => `${2 * i + 2}. Nf3 Nf6 ${2 * i + 3}. Ng1 Ng8`);
    const text = `1. e4 e5 ${moves.join(' ')}`.replace(/N\w\d/g, '$& { [%clk 0:03:00] }');
    return gzipSync(dated(Math.floor(bytes / (text.length + 200)), text).join(''));
  },
  'a namesake in every game': (bytes) =>
    gzipSync(
      pgn('1. e4 e5').repeat(10) +
        range(Math.floor(bytes / 60))
          .map((i) => `[White "RookLift ${i}"]\n[Black "${i}"]\n\n1. e4 e5 1-0\n\n`)
          .join(''),
    ),
  'the longest games': (bytes) => {
    const text = `1. e4 e5 ${'Nf3 Nf6 Ng1 Ng8 '.repeat(749)}`;
    return gzipSync(dated(Math.floor(bytes / (text.length + 200)), text).join(''));
  },
};
