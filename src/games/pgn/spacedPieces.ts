import type { Token } from './tokens.js';

const FIGURINE = /^[♔-♟]\ufe0f?$/u;
const LETTER = /^[KQRBN]$/;
const REST_OF_MOVE = /^[a-h1-8]?x?[a-h][1-8]/;

/**
 * Text from a web page or a PDF has a space after the piece, and `♘ f3` must not become a pawn's move.
 * A lone `N` may also mark a novelty, so letters count only once one has stood straight after a move's number.
 */
export function* withPiecesJoined(tokens: Iterable<Token>): Generator<Token> {
  let piece: string | undefined;
  let followsNumber = false;
  let hasSpacedLetters = false;
  for (const token of tokens) {
    const text = token.kind === 'word' ? token.text : '';
    const isJoined = piece !== undefined && REST_OF_MOVE.test(text);
    if (piece !== undefined) {
      hasSpacedLetters ||= isJoined && LETTER.test(piece);
      yield { kind: 'word', text: isJoined ? piece + text : piece };
    }
    const isPiece = FIGURINE.test(text) || ((followsNumber || hasSpacedLetters) && LETTER.test(text));
    piece = isPiece ? text : undefined;
    followsNumber = token.kind === 'number';
    if (!isJoined && !isPiece) yield token;
  }
  if (piece !== undefined) yield { kind: 'word', text: piece };
}
