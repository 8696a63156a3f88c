import { clockTime } from '../../src/view/words.js';
import { pgn } from './games.js';

/** A Queen's Gambit in which every kind of piece moves. */
export const SANS = 'd4 d5 c4 e6 Nc3 Nf6 Bg5 Be7 e3 O-O Nf3 h6 Bh4 b6 Rc1 Bb7 Qc2 Nbd7 Bd3 Kh8 O-O c5'.split(
  ' ',
);

export const CLUB = { Site: 'Town Hall', Date: '2026.01.08', White: 'Lind, Sara', Black: 'Roos, Timo' };

export function hms(seconds) {
  return `${Math.floor(seconds / 3600)}:${clockTime(seconds % 3600).padStart(5, '0')}`;
}

/** `think(move)` is each side's time for a move, and `comment` writes what is left and what was spent. */
export function timedPgn(
  tags,
  { base, increment = 0, think, added = () => 0, sans = SANS, comment = (left) => `[%clk ${hms(left)}]` },
) {
  const left = [base, base];
  const moves = sans.map((san, ply) => {
    const move = 1 + (ply >> 1);
    left[ply % 2] += increment + added(move) - think(move);
    return `${san} {${comment(left[ply % 2], think(move))}}`;
  });
  return pgn(moves, { ...CLUB, ...tags });
}
