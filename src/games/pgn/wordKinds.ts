import { isNullMove } from './words.js';

/** A sign judges a move or a position: `!?`, `+-`, `N`. A dash may be a null move, or only punctuation. */
export type WordKind = 'move' | 'null' | 'dash' | 'sign' | 'prose';

const MOVE_FORMS = [
  /[a-h][1-8]|(?<![а-я]{3})[асе][1-8]|^[O0О]\p{Pd}?[O0О](?!\p{L}{2})/iu,
  // Its square is lost to a typing error, such as `Nf9`, or is left out, as in `NxP` and `ed`.
  /^[KQRBN]x?[a-z]\d\W*$/i,
  /^(?:[KQRBNP]x[KQRBNP]|[a-h][x:][a-h]|ab|b[ac]|c[bd]|d[ce]|e[df]|f[eg]|g[fh]|hg)[+#!?]*$/,
];
/** These have a square in them too: an ECO code, `Line1`, `e4-pawn`, an address. */
const NO_MOVE = /^[A-E]\d\d(?!\d?\.)|[A-Za-z][i-wyz][a-z]{2}|[a-z]{2}[i-wyz][a-z]|^\/\//;
const SIGN = /^(?:[^\p{L}]*|(?:e\.?p|T?N|D|RR|ch|check|inf)\P{L}*)$/u;

export function kindOf(word: string): WordKind {
  if (/^\p{Pd}+[!?]*$/u.test(word)) return 'dash';
  if (isNullMove(word) || /^(?:z0|null|pass|_+)[!?]*$/i.test(word)) return 'null';
  if (MOVE_FORMS.some((form) => form.test(word)) && !NO_MOVE.test(word)) return 'move';
  // Programmers start a remark so.
  return SIGN.test(word) && word !== '//' && word !== '#' ? 'sign' : 'prose';
}

/** One dash may only part two moves, but more stand for a null move. */
export function isDashedPass(word: string): boolean {
  return /^\p{Pd}{2,}[!?]*$/u.test(word);
}
