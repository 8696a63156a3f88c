import { Chess } from 'chess.js';
import { expect, test } from 'vitest';
import { endingOf } from '../../src/chess/ending.js';
import { parseFen } from '../../src/chess/fen.js';
import { legalMoves } from '../../src/chess/legalMoves.js';
import { endOf, nextPly, parseLine } from '../../src/chess/line.js';
import { coachedPlayer } from '../../src/coach/player/coachedPlayer.js';
import { NO_GAMES } from '../../src/coach/player/sample.js';
import { newGame } from '../../src/coach/sparring/game.js';
import { opponentMove } from '../../src/coach/sparring/opponent.js';
import { range } from '../../src/stats/group.js';
import { seededRandom } from '../../src/stats/random.js';
import { moveMenus } from '../../src/view/replies/moveMenus.js';
import { defaultModel } from '../support/games.js';

const valuesOf = (board) =>
  moveMenus(board, { command: 'play', state: [] }).flatMap(({ options }) =>
    options.map(({ value }) => Number(value)),
  );

test('random games end where chess.js ends them, and the menus hold every move until then', () => {
  const random = seededRandom(1);
  const endings = range(8).map(() => {
    const [chess, line] = [new Chess(), []];
    while (!endingOf(line)) {
      const moves = legalMoves(endOf(line));
      if (line.length % 10 === 0) expect(valuesOf(endOf(line)).sort()).toEqual(moves.toSorted());
      line.push(nextPly(line, moves[Math.floor(random() * moves.length)]));
      chess.move(line.at(-1).san);
    }
    expect([chess.isGameOver(), chess.isCheckmate()]).toEqual([true, endingOf(line) === 'mate']);
    return endingOf(line);
  });
  expect(new Set(endings).size).toBeGreaterThan(1);
});

test('three queens’ moves still fit in four menus', () => {
  const board = parseFen('7k/6pp/2Q5/4Q3/1Q6/8/P7/KN6 w - -');
  expect(moveMenus(board, { command: 'play', state: [] }).length).toBeLessThanOrEqual(4);
  expect(valuesOf(board).sort()).toEqual(legalMoves(board).sort());
});

test('the opponent mostly steers into a usual position, and otherwise varies', () => {
  const player = coachedPlayer(defaultModel(), NO_GAMES);
  const [d4] = parseLine('d4');
  const shareOfD4 = (usual) =>
    range(200).filter(
      (seed) =>
        opponentMove(player, { ...newGame(player, { colour: 'black', line: [], seed }), usual }) === d4.move,
    ).length / 200;
  expect(shareOfD4([])).toBeLessThan(0.4);
  expect(shareOfD4([d4.after.key()])).toBeGreaterThan(0.8);
  expect(shareOfD4([d4.after.key()])).toBeLessThan(1);
});
