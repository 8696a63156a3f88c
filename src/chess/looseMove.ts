import type { Board } from './board.js';
import { legalMoves } from './legalMoves.js';
import { type Move, origin, promotionOf, target } from './move.js';
import { EMPTY, KING, PAWN, PIECE_LETTERS, roleOf } from './piece.js';
import { withLatinFiles } from './pieceLetters.js';
import { castlingMove } from './rules.js';
import { makeSquare, parseSquare } from './square.js';

const FIGURINES = '♔♕♖♗♘♙♚♛♜♝♞♟';
const PARTS = /^([KQRBNP])?([a-h])?([1-8])?[-x]?([a-h][1-8])(?:[=/]?([QRBNqrbn]))?$/;
/** A pawn's capture by its two files, as older books print it. */
const SHORT_CAPTURE = /^([a-h])x?(?!\1)([a-h])$/;
const MAX_MOVE_LENGTH = 24;
const CASTLING = /^[O0]-?[O0](-?[O0])?$/i;

/** In letters and plain dashes, without `e.p.` or the signs that judge it. */
function tidy(word: string): string {
  return withLatinFiles(word)
    .replace(/[♔-♟]\ufe0f?/g, (figurine) => 'KQRBNP'[FIGURINES.indexOf(figurine[0]) % 6])
    .replace(/\(([QRBN])\)/, '=$1')
    .replace(/[\p{Pd}−]/gu, '-')
    .replace(/(?<=.)[×:X](?=[a-h])/, 'x')
    .replace(/(?<=\d)\+?e\.?p.*$|(?<=[\dO])[!?]+T?N$/, '')
    .replace(/(?<=[\dA-Za-z])[^\dA-Za-z]{1,8}$/, '');
}

function movesSpelt(board: Board, text: string): Move[] {
  const castling = CASTLING.exec(text);
  if (castling) return [castlingMove(board, castling[1] ? 'queenside' : 'kingside') ?? []].flat();
  const short = SHORT_CAPTURE.exec(text);
  if (short) return [...'234567'].flatMap((rank) => movesSpelt(board, `${short[1]}x${short[2]}${rank}`));
  const [, letter, file = '', rank = '', to, promoted] = PARTS.exec(text) ?? [];
  // `Cc6` is a French knight's move, and no pawn's.
  if (to === undefined || (!letter && !rank && file === to[0])) return [];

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

export function capitalised(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1).toLowerCase();
}

/**
 * The legal moves that a word could mean: SAN with figurines or odd signs, long algebraic, or UCI. Its letter
 * case counts only where it tells a pawn's `bxc3` from a bishop's. It is the slow way, for what `parseSan` does not take.
 */
export function movesMeantBy(board: Board, word: string): Move[] {
  if (word.length > MAX_MOVE_LENGTH) return [];
  // No pawn's move starts so.
  const text = tidy(word).replace(/^bb(?=[1-8](?![-x]?[a-h]))/, 'Bb');
  const lower = text.toLowerCase();
  for (const spelling of new Set([text, text.charAt(0) + lower.slice(1), lower, capitalised(text)])) {
    const moves = movesSpelt(board, spelling);
    if (moves.length > 0) return moves;
  }
  return [];
}
