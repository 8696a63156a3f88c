import { Chess } from 'chess.js';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { boardAfter, makeFen } from '../../src/chess/fen.js';
import { PositionGraph } from '../../src/chess/graph.js';
import { legalMoves } from '../../src/chess/legalMoves.js';
import { endOf, makePly, movesOf, parseLine, pliesFrom } from '../../src/chess/line.js';
import { readFen } from '../../src/chess/typedFen.js';
import { readChapters } from '../../src/games/pgn/readChapters.js';
import { writeChapter } from '../../src/games/pgn/writeChapter.js';
import { sansOf } from '../support/players.js';

const chaptersIn = (text) => [...readChapters('book.pgn', text)];
const pathsFrom = ({ move, next }) =>
  next.length === 0 ? [[move]] : next.flatMap(pathsFrom).map((path) => [move, ...path]);

function linesIn({ tags, next }) {
  const start = tags.FEN ? readFen(tags.FEN) : boardAfter();
  return next.flatMap(pathsFrom).map((moves) => pliesFrom(start, next[0].index, moves));
}

const linesOf = (text) => chaptersIn(text).flatMap(linesIn).map(sansOf);

test.each([
  [
    'nested variations',
    '1. e4 e5 (1... c5 2. Nf3 (2. c3 d5) d6) (1... e6) 2. Nf3 *',
    ['e4 e5 Nf3', 'e4 c5 Nf3 d6', 'e4 c5 c3 d5', 'e4 e6'],
  ],
  ['comments with brackets and blank lines', '1.e4 {a (b\n\n[Event "c"]} {d} e5 ; (e\n2.Nf3', ['e4 e5 Nf3']],
  [
    'castling with noughts, and needless letters',
    '1.e4 e5 2.Ngf3 Nf6 3.Bc4 Bc5 4.0-0 +- 0-0 1-0',
    ['e4 e5 Nf3 Nf6 Bc4 Bc5 O-O O-O'],
  ],
  ['a variation that repeats its move', '1. e4 (1. e4 c5) e5', ['e4 c5', 'e4 e5']],
  ['two chapters without a result', '[Event "a"]\n1. e4\n[Event "b"]\n1. d4', ['e4', 'd4']],
  ['a set position', '[FEN "4k3/8/8/8/8/8/4P3/4K3 b - - 0 30"]\n30... Kd7 31. e4', ['Kd7 e4']],
])('%s', (_, text, lines) => {
  expect(linesOf(text)).toEqual(lines);
});

test('a slip costs the rest of its own variation, and is named', () => {
  const text = '1. e4 e5 (1... c5 2. -- d6) 2. Ke3 (2. Nf3 Nc6) Nc6 (2... Nf6) 3. d4 *';
  expect(linesOf(text)).toEqual(['e4 e5 Nf3 Nc6', 'e4 c5']);
  expect(chaptersIn(text)[0].slips).toEqual(['2. -- is a null move', '2. Ke3 cannot be played']);
});

test('comments and signs stay with their moves', () => {
  expect(chaptersIn('{ Start } 1. e4! { Best } { [%cal Gd2d4] } ({ Or } 1. d4 $5) *')).toMatchObject([
    {
      comments: ['Start'],
      next: [
        { comments: ['Best', '[%cal Gd2d4]'], nags: [1] },
        { comments: ['Or'], nags: [5] },
      ],
    },
  ]);
});

const words = fc.stringMatching(/^[\w(\])["\\;%é*$]{1,12}$/);

/** Each pick chooses among the legal moves. */
const picks = fc.letrec((tie) => ({
  node: fc.record({
    pick: fc.nat(),
    comment: fc.option(words, { nil: undefined }),
    next: fc.oneof(
      { maxDepth: 5 },
      fc.constant([]),
      fc.array(tie('node'), { maxLength: 3 }),
      fc.array(tie('node'), { maxLength: 2 }),
    ),
  }),
})).node;

function grow(nodes, board, index) {
  const moves = legalMoves(board);
  return nodes.flatMap(({ pick, comment, next }) =>
    moves.splice(pick % moves.length, 1).map((move) => {
      const ply = makePly(board, index, move);
      return { ply, comment, next: grow(next, ply.after, index + 1) };
    }),
  );
}

const asWritten = ({ ply, comment, next }) => [
  ply.move,
  ply.index,
  comment && [comment],
  next.map(asWritten),
];
const asRead = ({ move, index, comments, next }) => [move, index, comments, next.map(asRead)];

test('what is written is read back the same', () => {
  fc.assert(
    fc.property(words, fc.array(picks, { maxLength: 3 }), (name, nodes) => {
      const variations = grow(nodes, boardAfter(), 0);
      const text = writeChapter({ title: name, player: 'Knight', colour: 'white', variations });
      const read = chaptersIn(text.repeat(2));
      expect(
        read.map(({ tags, next, slips, doubts }) => [tags.Event, next.map(asRead), slips, doubts]),
      ).toEqual([0, 1].map(() => [name, variations.map(asWritten), [], []]));
    }),
    { seed: 1, numRuns: 60 },
  );
});

test("a repertoire's graph merges move orders, and counts a move only where it was played", () => {
  const [chapter] = chaptersIn('1. e4 e5 (1... Nf6 2. Nf3 e5 3. d4) 2. Nf3 Nf6 3. Nxe5 (3. Ng1 Ng8 4. Nf3)');
  const graph = new PositionGraph(linesIn(chapter), movesOf);
  const choicesAfter = (sans) =>
    graph.at(endOf(parseLine(sans))).choices.map(({ sources }) => sources.length);
  expect([choicesAfter('e4 Nf6 Nf3 e5'), choicesAfter('e4 e5'), choicesAfter('e4')]).toEqual([
    [1, 1, 1],
    [2],
    [2, 1],
  ]);
  expect(sansOf(graph.at(endOf(parseLine('e4 Nf6 Nf3 e5'))).line)).toBe('e4 e5 Nf3 Nf6');
});

test('a FEN is as chess.js writes it, but for the counters', () => {
  const chess = new Chess();
  for (const { san, after } of parseLine('e4 a6 e5 d5 Ke2 Ra7 a4 b5 a5 h5')) {
    chess.move(san);
    expect(makeFen(after)).toBe(chess.fen().replace(/\d+ \d+$/, '0 1'));
  }
});
