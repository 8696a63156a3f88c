import type { Board } from './board.js';
import { legalMoves } from './legalMoves.js';
import { type Move, origin, promotionOf, target } from './move.js';
import { EMPTY, KING, PAWN, PIECE_LETTERS, roleOf } from './piece.js';
import { castlingMove } from './rules.js';
import { makeSquare, parseSquare } from './square.js';

const FIGURINES = '♔♕♖♗♘♙♚♛♜♝♞♟';
const PARTS = /^([KQRBNP])?([a-h])?([1-8])?[-x]?([a-h][1-8])(?:[=/]?([QRBNqrbn]))?$/;
const CASTLING = /^[O0]-?[O0](-?[O0])?$/i;

/** In letters and plain dashes, without `e.p.` or the signs that judge it. */
function tidy(word: string): string {
  return word
    .replace(/[♔-♟]\ufe0f?/g, (figurine) => 'KQRBNP'[FIGURINES.indexOf(figurine[0]) % 6])
    .replace(/\(([QRBN])\)/, '=$1')
    .replace(/[\p{Pd}−]/gu, '-')
    .replace(/(?<=.)[×:X](?=[a-h])/, 'x')
    .replace(/(?<=\d)\+?e\.?p.*$|(?<=[\dO])[!?]+T?N$/, '')
    .replace(/(?<=[\dA-Za-z])[^\dA-Za-z]{1,8}$/, '');
}

/**
 * The legal moves that a word could mean: SAN with figurines or odd signs, long algebraic, or UCI.
 * It is the slow way, for what `parseSan` does not take.
 */
export function movesMeantBy(board: Board, word: string): Move[] {
  const text = word.length <= 24 ? tidy(word) : '';
  const castling = CASTLING.exec(text);
  if (castling) return [castlingMove(board, castling[1] ? 'queenside' : 'kingside') ?? []].flat();
  const [, letter, file = '', rank = '', to, promoted] = PARTS.exec(text) ?? [];
  if (to === undefined) return [];

  // With both of its squares given, a move needs no piece's letter.
  const unlettered = file && rank ? undefined : PAWN;
  const role = letter ? PIECE_LETTERS.indexOf(letter) : unlettered;
  const promotion = promoted ? PIECE_LETTERS.indexOf(promoted.toUpperCase()) : EMPTY;
  // Some programs write castling as the king taking its rook.
  const king = board.kingOf(board.turn);
  if (file + rank === makeSquare(king) && /^e([18])[ah]\1$/.test(file + rank + to) && (role ?? KING) === KING)
    return [castlingMove(board, to[0] === 'a' ? 'queenside' : 'kingside') ?? []].flat();
  return legalMoves(board).filter((move) => {
    const from = makeSquare(origin(move));
    // A pawn that captures always names its file.
    const wantedFile = file || (role === PAWN ? to[0] : '');
    return (
      target(move) === parseSquare(to) &&
      promotionOf(move) === promotion &&
      (role ?? roleOf(board.squares[origin(move)])) === roleOf(board.squares[origin(move)]) &&
      from.startsWith(wantedFile) &&
      from.endsWith(rank)
    );
  });
}
