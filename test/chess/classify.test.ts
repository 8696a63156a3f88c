import { expect, test } from 'vitest';
import { parseFen } from '../../src/chess/fen.js';
import { classify, replay } from '../../src/chess/replay.js';

const openingOf = (moves) => replay(moves.split(' ')).opening;

test('an opening is named by position, not by move order', () => {
  expect(openingOf('c4 d5 d4')).toEqual({ eco: 'D06', name: "Queen's Gambit" });
  expect(openingOf('d4 d5 c4')).toEqual(openingOf('c4 d5 d4'));
});

test('the same men with the other side to move are another opening', () => {
  expect(openingOf('e4 c6 d4 d5 e5 c5 dxc5 e6').eco).toBe('B12');
  expect(openingOf('e4 e6 d4 d5 e5 c5 dxc5').eco).toBe('C02');
});

test('an en passant square counts only if the capture is legal', () => {
  const key = (fen) => parseFen(fen).key();
  expect(key('4k3/8/8/K2pP2r/8/8/8/8 w - d6')).toBe(key('4k3/8/8/K2pP2r/8/8/8/8 w - -'));
  expect(key('4k3/8/8/K2pP3/8/8/8/8 w - d6')).not.toBe(key('4k3/8/8/K2pP3/8/8/8/8 w - -'));
});

test('a game may leave the book and come back, but only within 40 plies', () => {
  const dance = (times) => 'Nc3 Nc6 Nb1 Nb8 '.repeat(times);
  expect(openingOf(`${dance(9)}e4 c5`).eco).toBe('B20');
  expect(openingOf(`${dance(10)}e4 c5`).eco).toBe('A00');
});

test('classify says where the book ended', () => {
  expect(classify(replay('e4 c5 c3 h5 h4'.split(' ')).moves)).toMatchObject({ eco: 'B22', plies: 3 });
});
